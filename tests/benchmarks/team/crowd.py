"""Simulated judges, each making one judgment a second through the calls of the desk."""

import random
import threading
import time
import uuid
from collections import Counter
from contextlib import contextmanager

from tests.benchmarks.team.installation import API, Person

MOST_SECONDS = 900


class Judge(Person):
    def __init__(self, port, session):
        super().__init__(port, session)
        self.acknowledged = []
        self.chance = random.Random(session)

    def work(self, over):
        due = time.monotonic() + self.chance.random()
        for _ in range(MOST_SECONDS):
            if over.wait(max(due - time.monotonic(), 0)):
                return
            due = max(due + 1, time.monotonic())
            self.judge_one(over)

    def judge_one(self, over):
        response = self.call(f"{API}queue/next/", json={"count": 1})
        for offer in response.json()["assignments"] if response else ():
            self.call(offer["frame"])
            answer = {"assignment": offer["id"], "submit_id": str(uuid.uuid4()), "genuine": False}
            if offer["rows"] and offer["rows"][0] and self.chance.random() < 0.95:
                height, width = len(offer["rows"]), len(offer["rows"][0])
                answer |= {"genuine": True, "roles": "L" * width + "V" * width * (height - 1)}
            # As the desk's outbox does, send it again until it is acknowledged.
            while not self.call(f"{API}judgments/", json=answer):
                if over.wait(0.5):
                    return
            self.acknowledged.append(answer["submit_id"])


@contextmanager
def judging(port, sessions):
    judges, over = [Judge(port, session) for session in sessions], threading.Event()
    threads = [threading.Thread(target=judge.work, args=[over]) for judge in judges]
    for thread in threads:
        thread.start()
    try:
        yield judges
    finally:
        over.set()
        for thread in threads:
            thread.join()


def acknowledged(judges):
    return {submit_id for judge in judges for submit_id in list(judge.acknowledged)}


def losses(submit_ids, audit):
    """No simulated judge revises, so a second judgment on an assignment is a duplicate."""
    stored = {submit_id for submit_id, _ in audit["judgments"]}
    per_assignment = Counter(assignment for _, assignment in audit["judgments"])
    return {
        "lost": len(submit_ids - stored),
        "duplicated": per_assignment.total() - len(per_assignment),
    }
