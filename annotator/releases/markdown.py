"""Pieces of Markdown in which users' text stays text."""

import re
from collections.abc import Iterable, Sequence
from typing import Any, Final

_SPECIAL: Final = re.compile(r"[\\`*_\[\]<>|&#~!]")


def plain(value: Any) -> str:
    if value is None:
        return "–"
    if type(value) is int:
        return f"{value:,}"
    return _SPECIAL.sub(r"\\\g<0>", " ".join(str(value).split()))


def table(header: Sequence[str], rows: Iterable[Sequence[Any]]) -> str:
    lines = [header, ["---"] * len(header), *[list(map(plain, row)) for row in rows]]
    return "\n".join(f"| {' | '.join(line)} |" for line in lines)
