"""The time that each page takes in a project of 100,000 gold tables with made-up predictions."""

import http.client
import random
import time
from statistics import median

from django.contrib.auth.models import User
from django.db import transaction
from django.test import Client

from annotator.judging.rounds import add_to_round, change_round
from annotator.models import Gold, Run, Suggestion
from annotator.projects.members import add_member
from annotator.training.answers import Answer
from annotator.training.holding_out import HeldOut
from annotator.training.methods import USUAL
from annotator.training.runs import store_run
from annotator.training.snapshots import take_snapshot
from annotator.workflows.projects import create_project
from tests.annotator.tables import add_many_tables
from tests.servers import Server, shared_home

TABLES = 100_000
ROLES = "L" * 5 + "V" * 45


def large_project():
    """Each table has gold, the usual runs' predictions, and a place in an assisted round."""
    project, chance = create_project(name="Large"), random.Random(0)
    add_member(project=project, user=User.objects.create_user("timer"), role="owner")
    ids = add_many_tables(project, TABLES, height=10, width=5, sites=5000)
    round = project.rounds.get()
    change_round(round=round, assisted=True)
    add_to_round(round=round, table_ids=ids)

    with transaction.atomic():
        Gold.objects.bulk_create(
            Gold(table_id=pk, project=project, origin="imported", genuine=bool(roles), roles=roles)
            for pk in ids
            for roles in [ROLES * (chance.random() < 0.9)]
        )
        Suggestion.objects.bulk_create(
            Suggestion(table_id=pk, project=project, proposal="layout", look=look, saw_site=False)
            for pk in ids
            for look in [f"{chance.getrandbits(80):020x}"]
        )
    for task, methods in USUAL.items():
        examples = take_snapshot(project, task)
        for method in methods:
            answers = {place: _guess(e.target, chance) for place, e in enumerate(examples)}
            run = Run(project=project, task=task, method=method)
            store_run(run, examples, HeldOut(answers), None)
    return project


def _guess(target, chance):
    wrong = chance.random() < 0.08
    if isinstance(target, bool):
        probability = abs((target != wrong) - chance.random() / 2)
        return Answer(probability > 0.5, probability)
    roles = "L" * 10 + "V" * 40 if wrong else target
    doubt = chance.randrange(128)
    return Answer(None, None, roles, bytes(255 - doubt if r == "L" else doubt for r in roles))


def time_pages(project):
    """The median of five requests over HTTP, after one that warms the process up."""
    first, second = project.runs.filter(task="roles").order_by("pk")[:2]
    pair = f"run={first.pk}&run={second.pk}"
    addresses = [
        *(f"{page}/?task={task}" for page in ("runs", "compare", "suspects") for task in USUAL),
        f"runs/{first.pk}/",
        f"compare/?{pair}&right={first.pk}&wrong={second.pk}&site=site7.example",
        "compare/?show=all",
        "compare/?show=all&view=gallery&page=2000",
        *("runs/new/", "learning/", "sweep/", "try/"),
    ]
    client = Client()
    client.force_login(project.members.get().user)
    headers = {"Cookie": f"sessionid={client.session.session_key}"}

    with Server(shared_home(), "serve", "--no-worker") as server:
        connection = http.client.HTTPConnection("127.0.0.1", server.port)

        def milliseconds(address):
            started = time.perf_counter()
            connection.request("GET", f"/projects/{project.slug}/{address}", headers=headers)
            response = connection.getresponse()
            response.read()
            assert response.status == 200, address
            return 1000 * (time.perf_counter() - started)

        times = {a: round(median([milliseconds(a) for _ in range(6)][1:]), 1) for a in addresses}
    return {"slowest_page_ms": max(times.values()), "page_ms": times}
