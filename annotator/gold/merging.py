"""Comparing and joining opinions. Saying nothing about a part contradicts no one."""

from collections.abc import Sequence

from annotator.agreement.cells import disputed_slots
from annotator.gold.evidence import Evidence
from extraction.labels import UNJUDGED, Labels

WORST_TYPE = 0.05
WORST_CELLS = 0.5


def conflict(opinions: Sequence[Labels], table: Evidence) -> float:
    """0 if the opinions fit together. Else above 0 and at most 1, the worse the higher.

    A split verdict is worse than any dispute over cells, and that is worse than one over the type.
    """
    if len(opinions) < 2:
        return 0.0
    verdicts = [each.genuine for each in opinions if each.genuine is not None]
    if minority := min(verdicts.count(True), verdicts.count(False)):
        return WORST_CELLS + minority / len(verdicts)

    versions = {each.roles for each in opinions if each.roles}
    if len(versions) > 1 and (disputed := disputed_slots(versions, table.counted)):
        return WORST_TYPE + (WORST_CELLS - WORST_TYPE) * (len(disputed) / sum(table.counted))
    return WORST_TYPE if len({each.type for each in opinions if each.type}) > 1 else 0.0


def merge(opinions: Sequence[Labels], table: Evidence) -> Labels:
    """Join opinions that fit together. The first that speaks of a part gives it."""
    if len(opinions) == 1:
        return opinions[0]
    genuine = next((each.genuine for each in opinions if each.genuine is not None), None)
    if genuine is False:
        return Labels(False)
    type = next((each.type for each in opinions if each.type), None)
    versions = list(dict.fromkeys(each.roles for each in opinions if each.roles))
    return Labels(genuine, type, _merge_roles(versions, table) if versions else None)


def _merge_roles(versions: list[str], table: Evidence) -> str:
    first = versions[0]
    if len(versions) == 1 or UNJUDGED not in first:
        return first
    roles = list(first)
    for slot, anchor in enumerate(table.grid.anchors()):
        if first[anchor] == UNJUDGED and table.counted[anchor]:
            roles[slot] = next((v[anchor] for v in versions if v[anchor] != UNJUDGED), UNJUDGED)
    return "".join(roles)


def covers(whole: Labels, part: Labels, table: Evidence) -> bool:
    """Whether `whole` gives the verdict and every role that `part` does."""
    if whole.genuine != part.genuine:
        return False
    if part.roles is None or part.roles == whole.roles:
        return True
    if whole.roles is None:
        return False
    return all(
        theirs in (ours, UNJUDGED) or not counted
        for ours, theirs, counted in zip(whole.roles, part.roles, table.counted, strict=True)
    )
