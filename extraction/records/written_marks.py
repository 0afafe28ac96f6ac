"""Footnote marks that show in plain text: `14[1]`, `14*`, `14†` and `14²`."""

import re
import unicodedata
from typing import Final

_SMALL = "¹²³⁰⁴-⁹ᵃᵇᶜᶠ"

MAY_BE_MARKED: Final = re.compile(rf"[\[*†‡※{_SMALL}]")
_MARK: Final = re.compile(
    rf"""(?<=\S)(?:
        \ ?\[(?:[1-9]\d{{0,2}} | citation\ needed | [*†‡]{{1,3}}
            | (?i:note|nb|n|fn|anm\.|注|прим\.)\ ?\d{{1,3}}
            | (?![ghlmst])[a-z])\]  # The other letters are units, as in `Length [m]`.
        | \[[1-9]\d{{0,2}}(?:[a-z]|(?:[-–,]\ ?[1-9]\d{{0,2}})+)\]  # After a space, it is a range.
        | (?:(?<![*†‡])|(?<=[\d%])\ )\*{{1,3}}$
        | \ ?(?:[†‡]{{1,3}}|※\d{{0,2}})(?=$|[\ ,)])
        | (?:(?<=[\d%])|(?<=[^\W\d]{{4}})(?![²³]$))  # `miles²` is a unit.
          (?<!(?<![\w.,])10)(?<!(?<![\w.,])2)(?<!x10)(?<![{_SMALL}])
          ⁽?(?!⁰)[{_SMALL}]{{1,2}}(?:,[{_SMALL}]{{1,2}})*⁾?$
    )""",
    re.VERBOSE,
)
_CODE: Final = re.compile(r"[a-z_$][\w.]*\[|(?:[A-Za-z][A-Z]?|\W)\*+$|[*\[]|.*\];$")
"""Texts in which brackets and stars are content: `argv[1]`, `A*`, `*new*`, `[1][2]`."""
_GOES_ON: Final = re.compile(r":?\w")


def split_written_marks(text: str) -> tuple[str, tuple[str, ...]]:
    if _CODE.match(text):
        return text, ()
    marks = split_marks(unicodedata.normalize("NFKC", ",".join(_MARK.findall(text))))
    return _MARK.sub(lambda mark: " " if _GOES_ON.match(text, mark.end()) else "", text), marks


def split_marks(marks: str) -> tuple[str, ...]:
    """`[1][2]`, `1,2` and `(1), (2)` each hold the marks `1` and `2`."""
    parts = re.split(r"[\[\],]", " ".join(marks.split()))
    return tuple(filter(None, (part.strip(" ()") for part in parts)))
