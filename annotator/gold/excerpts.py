"""The part of a large table that an adjudicator needs: its headers and its disputed cells."""

from collections.abc import Sequence

from extraction.grid import Grid

MOST_ROWS = 40
MOST_COLUMNS = 30
LEADING = 3


class Excerpt:
    """A small table is shown whole. In a cut one, a spanning cell repeats in its slots."""

    def __init__(self, grid: Grid, disputed: Sequence[int]) -> None:
        height, width = grid.shape
        rows = _lines(height, [slot // width for slot in disputed], MOST_ROWS)
        columns = _lines(width, [slot % width for slot in disputed], MOST_COLUMNS)
        self.slots = [row * width + column for row in rows for column in columns]

        whole = len(self.slots) == height * width
        self.grid = grid if whole else Grid([[grid.rows[r][c] for c in columns] for r in rows])
        wanted = set(disputed)
        self.marked = [at for at, slot in enumerate(self.slots) if slot in wanted]

        parts = [
            f"{name} {_ranges(lines)} of {size:,}."
            for name, lines, size in (("Rows", rows, height), ("Columns", columns, width))
            if len(lines) < size
        ]
        if more := len(disputed) - len(self.marked):
            parts.append(f"Disputed cells beyond these: {more:,}.")
        self.caption = " ".join(parts)

    def roles_of(self, roles: str) -> str:
        return "".join([roles[slot] for slot in self.slots]) if roles else ""


def _lines(size: int, disputed: list[int], most: int) -> list[int]:
    """The leading lines, the disputed ones, and their neighbours while there is room."""
    if size <= most:
        return list(range(size))
    near = [line + step for line in disputed[:most] for step in (-1, 1)]
    wanted = dict.fromkeys([*range(LEADING), *sorted(set(disputed)), *near])
    return (
        sorted([line for line in wanted if 0 <= line < size][:most]) if disputed else [*range(most)]
    )


def _ranges(lines: list[int]) -> str:
    present = set(lines)
    starts = [line + 1 for line in lines if line - 1 not in present]
    ends = [line + 1 for line in lines if line + 1 not in present]
    return ", ".join(f"{a}" if a == b else f"{a}–{b}" for a, b in zip(starts, ends, strict=True))
