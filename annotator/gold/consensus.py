"""What the judges of one table say together: the verdict first, then the cells, then the type."""

from collections.abc import Mapping
from functools import cache
from typing import NamedTuple

from annotator.gold.evidence import Evidence
from annotator.gold.merging import covers, merge
from annotator.gold.rules import Choice, Rule
from extraction.labels import ROLE_CODES, ROLE_NAMES, UNJUDGED, Labels

Opinions = Mapping[int, Labels]
"""By the judge's id."""


class Agreed(NamedTuple):
    labels: Labels
    confidence: float | None
    """Under Dawid-Skene, the posterior of the least certain part."""


def consensus(opinions: Opinions, rule: Rule, table: Evidence) -> Agreed | None:
    """None if the rule leaves any part open."""
    votes = [(judge, "genuine" if said.genuine else "layout") for judge, said in opinions.items()]
    verdict = rule.choose("verdict", votes) if votes else None
    if verdict is None:
        return None

    genuine = verdict.name == "genuine"
    backers = {judge: said for judge, said in opinions.items() if said.genuine == genuine}
    if not backers:
        return None
    choices = [verdict]

    roles = None
    if versions := {judge: said.roles for judge, said in backers.items() if said.roles}:
        cells = _cells(versions, rule, table)
        if cells is None:
            return None
        roles = cells.name
        choices.append(cells)
        # A type that goes with other roles is no vote on these.
        agreed = Labels(True, None, roles)
        backers = {
            judge: said
            for judge, said in backers.items()
            if covers(agreed, Labels(True, None, said.roles), table)
        }

    type = None
    if votes := [(judge, said.type) for judge, said in backers.items() if said.type]:
        chosen = rule.choose("type", votes)
        if chosen is None:
            return None
        type = chosen.name
        choices.append(chosen)

    return Agreed(Labels(genuine, type, roles), _least(choices))


def _cells(versions: Mapping[int, str], rule: Rule, table: Evidence) -> Choice | None:
    """The roles, voted on cell by cell. A patchwork that no judge gave is no answer."""

    @cache
    def choose(codes: tuple[str, ...]) -> Choice | None:
        names = zip(versions, map(ROLE_NAMES.get, codes), strict=True)
        return rule.choose("cells", [(judge, name) for judge, name in names if name])

    if len(set(versions.values())) == 1 and not rule.weighs_judges:
        return Choice(next(iter(versions.values())))

    columns = list(zip(*versions.values(), strict=True))
    voted, choices = [UNJUDGED] * len(columns), set()
    for slot, codes in enumerate(columns):
        if table.counted[slot] and codes.count(UNJUDGED) < len(codes):
            choice = choose(codes)
            if choice is None:
                return None
            voted[slot] = ROLE_CODES[choice.name]
            choices.add(choice)

    result = Labels(True, None, "".join(voted))
    given = [Labels(True, None, roles) for roles in versions.values()]
    matching = [said for said in given if covers(result, said, table)]
    if not matching or not covers(merged := merge(matching, table), result, table):
        return None
    return Choice(merged.roles or "", _least(list(choices)))


def _least(choices: list[Choice]) -> float | None:
    return min((each.confidence for each in choices if each.confidence is not None), default=None)
