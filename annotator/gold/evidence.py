"""All that is known about a table, read for many tables at once."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import datetime
from functools import cached_property
from typing import NamedTuple

from annotator.agreement.cells import counted_slots, load_grids
from annotator.models.rounds import Reason
from annotator.models.sql import id_list, select
from extraction.grid import Grid
from extraction.labels import Labels

TESTS = frozenset([Reason.CHECK.value, Reason.QUALIFICATION.value])
DRAWS = frozenset([Reason.RANDOM.value, Reason.IMPORTED.value])


class Place(NamedTuple):
    """The table's item in one round."""

    round: int
    main: bool
    supersedes: bool
    wanted: int
    """The overlap, without any tie-break."""
    reason: str
    """Why it was drawn; empty until it is."""


class Answer(NamedTuple):
    """One judge's answer in one round, as it stands."""

    judgment: int
    round: int
    judge: int
    reason: str
    excluded: bool
    flagged: bool
    created: datetime
    labels: Labels
    independent: Labels | None


class Import(NamedTuple):
    pk: int
    assisted: bool
    created: datetime
    labels: Labels


class Ruling(NamedTuple):
    """The last decision."""

    pk: int
    excluded: bool
    created: datetime
    labels: Labels


@dataclass
class Evidence:
    """Places are in the order of their rounds; answers and imports, in the order they came."""

    table: int
    places: list[Place] = field(default_factory=list)
    answers: list[Answer] = field(default_factory=list)
    imports: list[Import] = field(default_factory=list)
    ruling: Ruling | None = None
    skipped_in: set[int] = field(default_factory=set)
    """The rounds in which a judge skipped it."""

    @cached_property
    def grid(self) -> Grid:
        return dict(load_grids([self.table]))[self.table]

    @cached_property
    def counted(self) -> bytes:
        return counted_slots(self.grid)

    def current_places(self) -> list[Place]:
        """Those that make gold: in main rounds, from the last superseding one on."""
        current: list[Place] = []
        for place in self.places:
            if place.main:
                current = [place] if place.supersedes else [*current, place]
        return current

    def current_answers(self) -> list[Answer]:
        """Those that make gold. A judge who answered in several rounds has their last say."""
        by_judge = {
            answer.judge: answer
            for place in self.current_places()
            for answer in self.answers_in(place)
            if not answer.excluded
        }
        return list(by_judge.values())

    def answers_in(self, place: Place) -> list[Answer]:
        return [a for a in self.answers if a.round == place.round and a.reason not in TESTS]

    def drawn_at_random(self) -> bool:
        """How a table first reached a judge decides; a second look does not make it a draw."""
        reasons = (place.reason for place in self.places if place.main and place.reason)
        return next(reasons, None) in DRAWS


PLACES = """
    SELECT i.table_id, i.round_id, r.kind, r.supersedes, i.wanted, i.tie_break, i.reason
    FROM annotator_item i JOIN annotator_round r ON r.id = i.round_id
    WHERE i.table_id IN ({ids}) ORDER BY r.number
"""
ANSWERS = """
    SELECT a.table_id, a.state, l.id, a.round_id, a.judge_id, a.reason, m.excluded,
        l.flagged, l.created, l.genuine, l.type, l.roles, i.assisted, i.genuine, i.type, i.roles
    FROM annotator_assignment a
    JOIN annotator_member m ON m.id = a.judge_id
    LEFT JOIN annotator_judgment l ON l.id = a.latest_id
    LEFT JOIN annotator_judgment i ON i.id = a.independent_id
    WHERE a.table_id IN ({ids}) ORDER BY a.id
"""
IMPORTS = """
    SELECT table_id, id, origin, created, genuine, type, roles
    FROM annotator_importedlabel WHERE table_id IN ({ids}) ORDER BY id
"""
DECISIONS = """
    SELECT table_id, id, excluded, created, genuine, type, roles
    FROM annotator_decision WHERE table_id IN ({ids}) ORDER BY id
"""


def load_evidence(table_ids: Sequence[int]) -> dict[int, Evidence]:
    """For up to a few thousand tables."""
    found = {pk: Evidence(pk) for pk in table_ids}
    ids = id_list(table_ids) or "NULL"

    for table, round, kind, supersedes, wanted, extra, why in select(PLACES.format(ids=ids)):
        found[table].places.append(Place(round, kind == "main", supersedes, wanted - extra, why))

    for table, state, *row in select(ANSWERS.format(ids=ids)):
        if row[0] is not None:
            # `assisted` is null where the judge has no revision from before an exposure.
            independent = _labels(*row[11:]) if row[10] is not None and not row[10] else None
            found[table].answers.append(Answer._make([*row[:7], _labels(*row[7:10]), independent]))
        elif state == "skipped" and row[3] not in TESTS:
            found[table].skipped_in.add(row[1])

    for table, pk, origin, created, *said in select(IMPORTS.format(ids=ids)):
        found[table].imports.append(Import(pk, origin == "assisted", created, _labels(*said)))

    for table, pk, excluded, created, *said in select(DECISIONS.format(ids=ids)):
        found[table].ruling = Ruling(pk, excluded, created, _labels(*said))

    # One query for the grids that will be needed; `Evidence.grid` fetches any other by itself.
    for pk, grid in load_grids(pk for pk, each in found.items() if _roles_differ(each)):
        found[pk].grid = grid
    return found


def _labels(genuine: bool | None, type: str, roles: str) -> Labels:
    return Labels(genuine, (type or None) if genuine is not False else None, roles or None)


def _roles_differ(evidence: Evidence) -> bool:
    if len(evidence.answers) + len(evidence.imports) < 2:
        return False
    versions = {answer.labels.roles for answer in evidence.answers}
    versions |= {each.labels.roles for each in evidence.imports}
    return len(versions - {None}) > 1
