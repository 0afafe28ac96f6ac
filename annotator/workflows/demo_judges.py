"""Simulated judges for the demo: its labels, with slips of the kinds that people make."""

import random
from collections.abc import Iterator, Mapping, Sequence
from datetime import timedelta

from django.utils import timezone

from annotator.judging.answers import Answer
from annotator.models import Member, Table
from extraction.labels import LABEL, VALUE, Labels
from extraction.records.kinds import table_type

# How many judges have seen a table. Those with one make gold as soon as a visitor judges them.
SEEN_BY = {2: 0.8, 1: 0.14, 0: 0.06}
WRONG_VERDICTS = 0.06
WRONG_ROLES = 0.25
DAYS = 6


def simulated_answers(
    labelled: Mapping[Table, Labels], judges: Sequence[Member]
) -> Iterator[Answer]:
    """At most one judge errs on a table, so that no slip becomes gold."""
    chance = random.Random(7)
    # One sitting a day, in which each answer follows the last.
    sittings = [timezone.now() - timedelta(days=day, hours=1) for day in range(DAYS)]
    for table, labels in labelled.items():
        [count] = chance.choices(list(SEEN_BY), list(SEEN_BY.values()))
        for turn, judge in enumerate(chance.sample(judges, count)):
            said = _with_slip(table, labels, chance) if turn == 1 else labels
            seconds = chance.uniform(3, 14) if said.genuine else chance.uniform(1, 4)
            day = chance.randrange(DAYS)
            sittings[day] += timedelta(seconds=seconds)
            yield Answer(
                table.pk, judge.pk, said, duration_ms=round(1000 * seconds), created=sittings[day]
            )


def _with_slip(table: Table, labels: Labels, chance: random.Random) -> Labels:
    if chance.random() < WRONG_VERDICTS:
        if labels.genuine:
            return Labels(genuine=False)
        return _genuine(table, [LABEL] * table.width + [VALUE] * table.width * (table.height - 1))
    if labels.roles and chance.random() < WRONG_ROLES:
        # The usual doubt: are the row stubs labels?
        roles = list(labels.roles)
        stub = VALUE if roles[-table.width] == LABEL else LABEL
        roles[table.width :: table.width] = stub * (table.height - 1)
        return _genuine(table, roles)
    return labels


def _genuine(table: Table, slots: list[str]) -> Labels:
    roles = "".join(slots[anchor] for anchor in table.grid.anchors())
    return Labels(True, table_type(table.grid, roles), roles)
