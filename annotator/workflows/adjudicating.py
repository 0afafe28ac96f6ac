"""An adjudicator's action, and all that follows from it."""

from annotator.gold.adjudication import decide, exclude_table, withdraw_decision
from annotator.models import Decision, Member, Table
from annotator.training.schedule import note_new_gold
from extraction.labels import Labels

ACTIONS = ("decide", "exclude", "withdraw")


def adjudicate(
    *, member: Member, table: Table, action: str, labels: Labels, note: str = "", basis: str = ""
) -> Decision:
    """`action` is one of `ACTIONS`. Only `decide` uses the labels."""
    if action == "exclude":
        return exclude_table(member=member, table=table, reason=note, basis=basis)
    if action == "withdraw":
        return withdraw_decision(member=member, table=table, note=note, basis=basis)
    decision = decide(member=member, table=table, labels=labels, note=note, basis=basis)
    note_new_gold(project=member.project)
    return decision
