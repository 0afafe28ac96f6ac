"""A judge's steps, for tests."""

from datetime import timedelta

from django.utils import timezone

from annotator.judging.judgments import Submission
from annotator.judging.queue import next_assignments
from annotator.judging.rounds import change_round
from annotator.models import Assignment, Suggestion
from annotator.workflows.submitting import submit
from extraction.labels import Labels
from tests.annotator.tables import add_tables

HEADED = Labels(True, None, "LLLVVVVVV")
LAYOUT = Labels(False)
GOLD_LINE = {"roles": [["label"] * 3, ["value"] * 3, ["value"] * 3]}


def main_round(project, tables=0, **settings):
    """The project's first round, with this many more 3 x 3 tables."""
    if tables:
        add_tables(project, tables)
    round = project.rounds.get(number=1)
    change_round(round=round, **settings)
    return round


def take(member):
    [assignment] = next_assignments(member=member)
    return assignment


def answer(member, assignment, labels=HEADED, **details):
    [judgment] = submit(member=member, submissions=[Submission(assignment.pk, labels, **details)])
    return judgment


def work_off(member, labels=HEADED, most=1000):
    """Judge until the queue is empty, and give the assignments in their order."""
    done = []
    while len(done) < most and (found := next_assignments(member=member)):
        answer(member, found[0], labels)
        done += found
    return done


def tables_of(assignments):
    return [assignment.table_id for assignment in assignments]


def let_leases_run_out():
    Assignment.objects.filter(state="leased").update(expires=timezone.now() - timedelta(seconds=1))


def suggest(table, genuine=True, roles="LLLVVVVVV", chances=b""):
    return Suggestion.objects.create(
        table=table,
        project=table.project,
        genuine=genuine,
        genuine_probability=0.9 if genuine else 0.1,
        roles=roles,
        label_probabilities=chances,
        saw_site=False,
    )
