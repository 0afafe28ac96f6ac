"""How far a table's judging has come, and what kind of gold its judges make."""

from dataclasses import dataclass, replace

from annotator.gold.consensus import Opinions, consensus
from annotator.gold.evidence import Evidence, Place
from annotator.gold.merging import conflict, covers
from annotator.gold.rules import Consensus, Rule
from annotator.models import Gold, Project
from annotator.models.rounds import Reason
from extraction.labels import Labels

Origin = Gold.Origin


@dataclass(frozen=True, slots=True)
class Judged:
    complete: bool = False
    """Enough judges have answered."""
    labels: Labels | None = None
    """What those who have answered say together, if the rule gives anything."""
    origin: str = ""
    confidence: float | None = None
    split: float = 0.0
    """How badly they disagree, where the rule gives nothing."""
    tie_break: int | None = None
    """The round in which one more judge should be asked."""


NOT_JUDGED = Judged()
UNSURE = 0.02
"""The split of judges who agree, but not with the confidence that the rule asks."""


def judge_together(table: Evidence, rule: Rule) -> Judged:
    answers = [a for a in table.current_answers() if a.labels.genuine is not None]
    if not answers:
        return NOT_JUDGED

    places = table.current_places()
    opinions = {a.judge: as_asked(a.labels, rule) for a in answers}
    independent = {
        a.judge: as_asked(a.independent, rule)
        for a in answers
        if a.independent and a.independent.genuine is not None
    }
    full = any(_shortfall(table, place) <= 0 for place in places)
    complete = full or any(_short_by_exclusion(table, place) for place in places)

    breakers = {a.judge for a in answers if a.reason == Reason.TIE_BREAK and rule.tie_break}
    first = {judge: said for judge, said in opinions.items() if judge not in breakers}
    if breakers and rule.consensus == Consensus.UNANIMOUS and not consensus(first, rule, table):
        # They were asked to break a tie, which unanimity could never do.
        rule = replace(rule, consensus=Consensus.MAJORITY)

    agreed = consensus(opinions, rule, table)
    if agreed is None:
        split = conflict(list(opinions.values()), table) or UNSURE
        ask = rule.tie_break and _shortfall(table, places[-1]) == 0
        return Judged(complete, split=split, tie_break=places[-1].round if ask else None)

    origin = _origin(agreed.labels, opinions, independent, rule, table)
    if origin == Origin.UNANIMOUS and not full:
        origin = Origin.AGGREGATED
    return Judged(complete, agreed.labels, origin, agreed.confidence)


def as_asked(labels: Labels, rule: Rule) -> Labels:
    return Labels(labels.genuine) if rule.task == Project.Task.TABLES else labels


def _shortfall(table: Evidence, place: Place) -> int:
    given = [a for a in table.answers_in(place) if a.labels.genuine is not None]
    return place.wanted - sum(not a.excluded for a in given)


def _short_by_exclusion(table: Evidence, place: Place) -> bool:
    """Whether the judges who remain after an exclusion will do.

    Two will. One will only where the answers were imported, so that no one can be asked instead.
    """
    given = [a for a in table.answers_in(place) if a.labels.genuine is not None]
    enough = 1 if all(a.reason == Reason.IMPORTED for a in given) else 2
    return len(given) >= place.wanted and sum(not a.excluded for a in given) >= enough


def _origin(
    labels: Labels, opinions: Opinions, independent: Opinions, rule: Rule, table: Evidence
) -> str:
    """Gold is assisted unless the independent answers alone give it too."""
    if independent != opinions:
        alone = consensus(independent, rule, table)
        if not (alone and covers(alone.labels, labels, table)):
            return Origin.ASSISTED
        if conflict([alone.labels, labels], table):
            return Origin.ASSISTED

    if conflict([*opinions.values(), *independent.values()], table):
        return Origin.AGGREGATED
    witnesses = sum(covers(said, labels, table) for said in independent.values())
    return Origin.UNANIMOUS if witnesses >= 2 else Origin.SINGLE
