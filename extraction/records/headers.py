"""Field names, made from labels."""

import re
from collections.abc import Iterable
from typing import Final

SEPARATOR: Final = " / "

GENERATED: Final = re.compile(r"(row|column) \d+( \(\d+\))?")
REPEAT: Final = re.compile(r" \(\d+\)$")


def join_labels(labels: Iterable[str]) -> str:
    """Join stacked labels, without closing colons or the repeats that a spanning cell makes."""
    parts: list[str] = []
    for label in labels:
        part = label.rstrip(":： ")
        if part and part not in parts[-1:]:
            parts.append(part)
    return SEPARATOR.join(parts)


def number_repeats(names: list[str]) -> list[str]:
    """`Score, Score` becomes `Score, Score (2)`. The result never holds a name twice."""
    taken = set(names)
    if len(taken) == len(names):
        return names

    counts: dict[str, int] = {}
    numbered = []
    for name in names:
        count = counts.get(name, 0) + 1
        while count > 1 and f"{name} ({count})" in taken:
            count += 1
        counts[name] = count
        numbered.append(name if count == 1 else f"{name} ({count})")
    return numbered


def generated(kind: str, index: int) -> str:
    """The name of a row or column that has no label, from its place in the grid."""
    return f"{kind} {index + 1}"
