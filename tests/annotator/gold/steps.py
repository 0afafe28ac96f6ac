"""Short ways to bring a table into any state, through the real use cases."""

from annotator.gold.settling import settle
from annotator.judging.judgments import Submission
from annotator.judging.places import recount
from annotator.judging.rounds import add_to_round, create_round
from annotator.models import Assignment, Gold, Table
from annotator.workflows.submitting import submit
from extraction.labels import Labels, role_rows
from tests.annotator.tables import add_tables, numbered_markup

HEADED = Labels(True, "horizontal", "LLLVVVVVV")
MATRIX = Labels(True, "matrix", "LLLLVVLVV")
GENUINE = Labels(True)
LAYOUT = Labels(False)


def roles(codes, type="horizontal"):
    return Labels(True, type, codes)


def hand(judge, table, round=None, reason="random", assisted=False):
    """Lease this very table, as the queue would."""
    round = round or judge.project.rounds.get(number=1)
    assignment, new = Assignment.objects.get_or_create(
        round=round, table=table, judge=judge, defaults={"reason": reason, "assisted": assisted}
    )
    if new and reason != "check":
        items = round.items.filter(table=table)
        items.filter(reason="").update(reason=reason)
        recount(round, items)
    return assignment


def say(judge, table, labels, round=None, reason="random", assisted=False, **details):
    assignment = hand(judge, table, round, reason, assisted)
    submit(member=judge, submissions=[Submission(assignment.pk, labels, **details)])


def all_say(judges, table, *opinions, **options):
    for judge, labels in zip(judges, opinions, strict=False):
        say(judge, table, labels, **options)


def import_labels(table, labels, origin=None):
    """Import the same table again, with labels."""
    line = {"html": table.html, "genuine": labels.genuine, "type": labels.type, "origin": origin}
    if labels.roles:
        line["roles"] = role_rows(labels.roles, table.width)
    [same] = add_tables(table.project, [line], queue=False)
    assert same == table


def unqueued_table(project):
    return add_tables(project, [numbered_markup(10_000 + project.tables.count())], queue=False)[0]


def new_round(table, **settings):
    round = create_round(project=table.project, name="Later", **settings)
    add_to_round(round=round, table_ids=[table.pk])
    settle(project=table.project, table_ids=[table.pk])
    return round


def state(table):
    """The gold's labels and origin, or else the table's status."""
    status = Table.objects.get(pk=table.pk).status
    gold = Gold.objects.filter(table=table).first()
    assert (status == "gold") == (gold is not None)
    return (gold.labels, gold.origin) if gold else status
