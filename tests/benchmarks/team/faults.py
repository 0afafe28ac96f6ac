"""`kill -9` of each part at random moments, and a backup taken meanwhile."""

import random
import signal
import time
from collections import Counter
from contextlib import suppress

import psutil

from tests.benchmarks.team.busy import start_import
from tests.benchmarks.team.crowd import acknowledged, judging, losses
from tests.benchmarks.team.installation import API, Person, installation

KILLS = 5


def kill_web(site, chance):
    site.server.stop(signal.SIGKILL)
    site.server.start()


def kill_worker(site, chance):
    """The busiest one. Its supervisor replaces it."""
    workers = psutil.Process(site.worker.pid).children()
    with suppress(psutil.NoSuchProcess):
        max(workers, key=lambda worker: worker.cpu_percent(0.1) + chance.random()).kill()


def kill_redis(site, chance):
    site.redis.kill()
    time.sleep(chance.uniform(0.5, 2))
    site.redis.start()


def kill_postgres(site, chance):
    children = psutil.Process(site.postgres.process.pid).children()
    site.postgres.kill()
    for child in children:
        with suppress(psutil.NoSuchProcess):
            child.kill()
    site.postgres.start()


def start_a_job(owner, turn):
    if turn % 5 == 0:
        owner.call(f"{API}runs/", json={"methods": ["default"], "folds": 2, "curve": False})
    elif turn % 2:
        owner.call(f"{API}releases/", json={"name": f"r{turn}", "allow_unresolved": True})
    else:
        start_import(owner, 300 * turn, 300)


def faults():
    chance = random.Random(0)
    kills = [kill_web, kill_worker, kill_redis, kill_postgres] * KILLS
    chance.shuffle(kills)

    with installation(services=True, TABLEGOLD_JOB_LEASE_SECONDS="10") as site:
        sessions = site.rows("build", 5000, 10)
        with site.running():
            owner = Person(site.server.port, sessions["owner"])
            with judging(site.server.port, sessions["judges"]) as crowd:
                for turn, kill in enumerate(kills):
                    start_a_job(owner, turn)
                    time.sleep(chance.uniform(0.2, 3))
                    kill(site, chance)
                    time.sleep(2)
                before_backup = acknowledged(crowd)
                site.command("backup", site.home / "backup.zip")
            owner.wait_for_jobs(300)
        audit = site.rows("audit")

        with installation(services=False) as copy:
            copy.command("restore", site.home / "backup.zip")
            restored = losses(before_backup, copy.rows("audit"))

    states = Counter(job["state"] for job in audit["jobs"])
    return {
        "kills": len(kills),
        "judgments": len(acknowledged(crowd)),
        "calls_that_failed": sum(len(judge.errors) for judge in crowd),
        **losses(acknowledged(crowd), audit),
        "over_assigned": audit["over_assigned"],
        "stuck_jobs": states["queued"] + states["running"],
        "jobs": dict(states),
        "jobs_run_again": sum(job["attempt"] > 1 for job in audit["jobs"]),
        "job_errors": [job["error"] for job in audit["jobs"] if job["error"]],
        "lost_in_backup": restored["lost"],
    }
