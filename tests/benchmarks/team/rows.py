"""What the benchmark does in an installation's database, in a process of its own.

`python -m tests.benchmarks.team.rows FUNCTION NUMBER...` prints the function's result as JSON.
"""
# ruff: noqa: E402

import json
import sys

from annotator.cli.startup import start_django

start_django()

from django.contrib.auth.models import User
from django.db import connection
from django.db.models import Count, F, Q
from django.test import Client

from annotator.corpus.census import take_census
from annotator.gold.settling import settle
from annotator.judging.answers import Answer, store_answers
from annotator.judging.rounds import add_to_round
from annotator.models import Assignment, Item, Job, Judgment, Project
from annotator.projects.members import add_member
from annotator.workflows.demo import CORPUS
from annotator.workflows.importing import import_paths
from annotator.workflows.projects import create_project
from extraction.labels import Labels
from tests.addresses import address, objects_of, routes
from tests.annotator.tables import add_many_tables


def _session(user):
    client = Client()
    client.force_login(user)
    return client.session.session_key


def build(tables, judges):
    """A project whose tables wait for two judges each, with the demo's gold to train on."""
    owner = User.objects.create_user("owner")
    project = create_project(name="Load", owner=owner)
    import_paths(project=project, paths=[CORPUS / "gold.jsonl"])
    ids = add_many_tables(project, tables - project.tables.count(), height=5, width=4)
    add_to_round(round=project.rounds.get(), table_ids=ids)
    take_census(project)
    if connection.vendor == "postgresql":
        connection.cursor().execute("VACUUM ANALYZE")  # As autovacuum would, a minute later.

    users = [User.objects.create_user(f"simulated-{number}") for number in range(judges)]
    for user in users:
        add_member(project=project, user=user, role="judge")
    return {"owner": _session(owner), "judges": [_session(user) for user in users]}


def judge(tables):
    """Two judges answer this many tables, and differ on every twentieth."""
    project = Project.objects.get()
    round = project.rounds.get()
    ids = list(round.items.order_by("position").values_list("table", flat=True)[:tables])
    header, layout = Labels(True, "horizontal", "L" * 4 + "V" * 16), Labels(False)
    answers = [
        Answer(pk, member.pk, header if pk % 2 or (turn and pk % 20 == 0) else layout)
        for turn, member in enumerate(project.members.filter(role="judge")[:2])
        for pk in ids
    ]
    store_answers(round=round, answers=answers, reason="random")
    settle(project=project, table_ids=ids)


def pages():
    project = Project.objects.get()
    objects = {word: pk or 1 for word, pk in objects_of(project).items()}
    return {name: address(name, route, project.slug, objects) for name, route in routes()}


def audit():
    taken = Q(table__assignments__round=F("round")) & Q(
        table__assignments__state__in=[Assignment.State.LEASED, Assignment.State.JUDGED]
    )
    touched = Item.objects.filter(table__in=Assignment.objects.values("table"))
    counted = touched.annotate(judges=Count("table__assignments", filter=taken))
    return {
        "judgments": [
            [str(submit_id), assignment]
            for submit_id, assignment in Judgment.objects.values_list("submit_id", "assignment")
        ],
        "over_assigned": counted.filter(judges__gt=F("wanted")).count(),
        "jobs": list(Job.objects.filter(parent=None).values("title", "state", "attempt", "error")),
    }


if __name__ == "__main__":
    print(json.dumps(globals()[sys.argv[1]](*map(int, sys.argv[2:]))))
