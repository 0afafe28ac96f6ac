"""What can be said about a table: its verdict, its type and the roles of its slots.

Roles travel as one string with a character for each slot, row by row. That form is hashable,
compares with `==`, is small in a database and becomes an array without a loop.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Final

LABEL: Final = "L"
VALUE: Final = "V"
NEITHER: Final = "N"
UNJUDGED: Final = "."

ROLE_NAMES: Final[dict[str, str | None]] = {
    LABEL: "label",
    VALUE: "value",
    NEITHER: "neither",
    UNJUDGED: None,
}
ROLE_CODES: Final = {name: code for code, name in ROLE_NAMES.items()}

TYPES: Final = ("horizontal", "vertical", "matrix", "other")


@dataclass(frozen=True, slots=True)
class Labels:
    """One opinion about one table. `None` means that nothing was said."""

    genuine: bool | None = None
    type: str | None = None
    roles: str | None = None


def role_rows(roles: str, columns: int) -> list[list[str | None]]:
    """Spell roles out in the grid's shape, as gold JSONL has them."""
    names = [ROLE_NAMES[code] for code in roles]
    return [names[start : start + columns] for start in range(0, len(names), columns or 1)]


def role_string(rows: Sequence[Sequence[str | None]]) -> str:
    """The inverse of `role_rows`. Raises `KeyError` for a name that is no role."""
    return "".join([ROLE_CODES[name] for row in rows for name in row])
