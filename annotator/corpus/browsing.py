"""A page of matching tables, without counting or skipping rows."""

from dataclasses import dataclass

from django.db.models import QuerySet

from annotator.models import Table
from extraction.grid import Grid, Span


@dataclass(frozen=True)
class Window:
    ids: list[int]
    has_earlier: bool
    has_later: bool


def window(
    tables: QuerySet[Table], *, size: int, after: int | None = None, before: int | None = None
) -> Window:
    """The ids that follow `after`, or else those that come just before `before`."""
    ids = tables.values_list("pk", flat=True)
    if before is not None:
        found = list(ids.filter(pk__lt=before).order_by("-pk")[: size + 1])
        return Window(found[:size][::-1], len(found) > size, True)
    found = list(ids.filter(pk__gt=after or 0).order_by("pk")[: size + 1])
    return Window(found[:size], bool(after), len(found) > size)


def corner(grid: Grid, roles: str, height: int, width: int) -> tuple[Grid, str]:
    """The top left of a grid, with its roles."""
    stride = grid.shape[1]
    rows = [row[:width] for row in grid.rows[:height]]
    spans = tuple(
        Span(row, column, min(down, height - row), min(across, width - column))
        for row, column, down, across in grid.spans
        if row < height and column < width
    )
    starts = [row * stride for row in range(len(rows))]
    return Grid(rows, spans), "".join(roles[at : at + min(width, stride)] for at in starts)
