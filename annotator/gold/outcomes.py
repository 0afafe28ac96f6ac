"""What the evidence about a table comes to: a pure function of that evidence and the rule."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from enum import Enum
from typing import NamedTuple

from annotator.gold.evidence import Evidence, Import, Ruling
from annotator.gold.judged import UNSURE, Judged, judge_together
from annotator.gold.merging import WORST_CELLS, WORST_TYPE, conflict, covers, merge
from annotator.gold.rules import Rule
from annotator.models import Gold, Table
from extraction.labels import Labels

Origin = Gold.Origin
Status = Table.Status

BEST_FIRST: list[str] = [
    *(Origin.ADJUDICATED, Origin.UNANIMOUS, Origin.AGGREGATED),
    *(Origin.IMPORTED, Origin.SINGLE, Origin.ASSISTED),
]

FLAGGED = 0.5
SKIPPED = 0.01


class Concern(Enum):
    """Why a table is on one of the adjudicator's lists."""

    VERDICT = "The judges disagree on the verdict"
    CELLS = "The judges disagree on cells"
    TYPE = "The judges disagree on the type"
    UNSURE = "Below the confidence threshold"
    FLAGGED = "Flagged by a judge"
    IMPORTS = "Imported labels conflict"
    IMPORT_AND_JUDGES = "Judges contradict the imported labels"
    LATER_IMPORT = "An import contradicts the decision"
    LATER_JUDGES = "Later judgments contradict the decision"
    TIE_BREAK = "Waiting for a tie-break"
    SKIPPED = "Skipped by a judge"


class Source(NamedTuple):
    """Labels that may become gold."""

    labels: Labels
    origin: str
    representative: bool
    confidence: float | None = None


@dataclass(frozen=True, slots=True)
class Outcome:
    status: str
    gold: Source | None = None
    disagreement: float = 0.0
    """Above 0 wherever there is a concern, also for a table that keeps its gold."""
    concern: Concern | None = None
    waits_in: int | None = None
    """After a skip or a tie, the round in which another judge is needed."""


def outcome_of(table: Evidence, rule: Rule) -> Outcome:
    ruling = table.ruling
    if ruling and ruling.excluded:
        return Outcome(Status.EXCLUDED)
    judged = judge_together(table, rule)
    if ruling and ruling.labels.genuine is not None:
        return _decided(table, ruling, judged)

    outcome = _undecided(table, judged)
    if outcome.concern is None and any(a.flagged and not a.excluded for a in table.answers):
        # From a pilot, a hidden check or a superseded round: worth a look, but it blocks nothing.
        return replace(outcome, disagreement=FLAGGED, concern=Concern.FLAGGED)
    return outcome


def _undecided(table: Evidence, judged: Judged) -> Outcome:
    imported = [each.labels for each in table.imports]
    if split := conflict(imported, table):
        return Outcome(Status.DISPUTED, None, split, Concern.IMPORTS)

    answers = table.current_answers()
    if any(answer.flagged for answer in answers):
        return Outcome(Status.DISPUTED, None, max(FLAGGED, judged.split), Concern.FLAGGED)
    if judged.tie_break and not imported:
        return Outcome(Status.JUDGING, None, judged.split, Concern.TIE_BREAK, judged.tie_break)
    if judged.split and (judged.complete or (imported and judged.split != UNSURE)):
        return Outcome(Status.DISPUTED, None, judged.split, concern_of_split(judged.split))

    # Even before the overlap is full: gold that its only judge contradicts must not stand.
    said = [judged.labels] if judged.labels else [answer.labels for answer in answers]
    if imported and (split := conflict([*imported, *said], table)):
        return Outcome(Status.DISPUTED, None, split, Concern.IMPORT_AND_JUDGES)

    gold = _join([*_judges(table, judged), *_imports(table.imports)], table)
    if gold:
        return Outcome(Status.GOLD, gold)
    places = table.current_places()
    if places and places[-1].round in table.skipped_in:
        return Outcome(Status.JUDGING, None, SKIPPED, Concern.SKIPPED, places[-1].round)
    return Outcome(Status.JUDGING if places else Status.UNSAMPLED)


def concern_of_split(split: float) -> Concern:
    if split <= WORST_TYPE:
        return Concern.UNSURE if split == UNSURE else Concern.TYPE
    return Concern.CELLS if split <= WORST_CELLS else Concern.VERDICT


def _decided(table: Evidence, ruling: Ruling, judged: Judged) -> Outcome:
    """The decision stands. What came later may add roles to it, or ask for a second look."""
    drawn = table.drawn_at_random() or bool(table.imports)
    decided = Source(ruling.labels, Origin.ADJUDICATED, drawn)

    imports = [each for each in table.imports if each.created > ruling.created]
    known = [ruling.labels, *(each.labels for each in imports)]
    if split := conflict(known, table):
        return Outcome(Status.GOLD, decided, split, Concern.LATER_IMPORT)

    later = [a for a in table.answers if a.created > ruling.created and not a.excluded]
    if any(answer.flagged for answer in later):
        return Outcome(Status.GOLD, decided, FLAGGED, Concern.FLAGGED)

    judges = []
    if judged.complete and set(later) & set(table.current_answers()):
        judges = _judges(table, judged)
        if split := _against(known, table, judged):
            return Outcome(Status.GOLD, decided, split, Concern.LATER_JUDGES)

    return Outcome(Status.GOLD, _join([decided, *judges, *_imports(imports)], table))


def _against(known: list[Labels], table: Evidence, judged: Judged) -> float:
    """A split is no news if the decision takes one of its sides."""
    if judged.labels:
        return conflict([*known, judged.labels], table)
    if known[0].genuine and not known[0].roles and concern_of_split(judged.split) == Concern.CELLS:
        return judged.split
    return min(conflict([*known, answer.labels], table) for answer in table.current_answers())


def _judges(table: Evidence, judged: Judged) -> list[Source]:
    if not (judged.complete and judged.labels):
        return []
    drawn = table.drawn_at_random() or bool(table.imports)
    return [Source(judged.labels, judged.origin, drawn, judged.confidence)]


def _imports(imports: Sequence[Import]) -> list[Source]:
    """Gold that was exported as assisted stays assisted."""
    return [
        Source(each.labels, Origin.ASSISTED if each.assisted else Origin.IMPORTED, True)
        for each in imports
    ]


def _join(sources: list[Source], table: Evidence) -> Source | None:
    """Join sources that fit together. The weakest one that the labels need gives the origin."""
    if len(sources) < 2:
        return next((each for each in sources if each.labels.genuine is not None), None)
    sources = sorted(sources, key=lambda each: BEST_FIRST.index(each.origin))
    labels = merge([each.labels for each in sources], table)
    if labels.genuine is None:
        return None

    for count in range(1, len(sources)):
        if covers(merge([each.labels for each in sources[:count]], table), labels, table):
            break
    else:
        count = len(sources)
    return sources[count - 1]._replace(labels=labels)
