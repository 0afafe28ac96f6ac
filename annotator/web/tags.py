"""Template tags that every page may use."""

from collections.abc import Iterator
from typing import Any

from django import template
from django.template import Context
from django.urls import reverse
from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString

from extraction.grid import Grid
from extraction.labels import ROLE_NAMES, UNJUDGED

register = template.Library()

MOST_COLUMNS = 60
MOST_CHARACTERS = 200


@register.simple_tag(takes_context=True)
def project_url(context: Context, name: str, *arguments: Any) -> str:
    return reverse(name, args=[context["project"].slug, *arguments])


@register.filter
def score(number: float | None, digits: int = 3) -> str:
    return f"{number:.{digits}f}" if isinstance(number, int | float) else "–"


@register.filter
def percent(share: float | None, digits: int = 0) -> str:
    return f"{share:.{digits}%}" if isinstance(share, int | float) else "–"


@register.simple_tag
def plain_grid(grid: Grid, roles: str = "", marked: Any = (), most_rows: int = 200) -> SafeString:
    """A grid as a plain table, coloured by roles. `marked` holds slots to call out."""
    height, width = grid.shape
    shown = min(height, most_rows), min(width, MOST_COLUMNS)
    rows = format_html_join("", "<tr>{}</tr>", _rows(grid, roles, set(marked or ()), *shown))
    table = format_html('<table class="grid">{}</table>', rows)
    if shown == grid.shape:
        return table
    return format_html('{}<p class="hint">Part of {} × {} slots.</p>', table, height, width)


def _rows(
    grid: Grid, roles: str, marked: set[int], height: int, width: int
) -> Iterator[tuple[SafeString]]:
    anchors, stride = grid.anchors(), grid.shape[1]
    sizes = {span.row * stride + span.column: (span.rows, span.columns) for span in grid.spans}
    marked = {anchors[slot] for slot in marked}
    for row in range(height):
        cells = []
        for column, text in enumerate(grid.rows[row][:width]):
            slot = row * stride + column
            if anchors[slot] != slot:
                continue
            down, across = sizes.get(slot, (1, 1))
            role = ROLE_NAMES[roles[slot] if roles else UNJUDGED] or "unjudged"
            classes = f"role-{role} differs" if slot in marked else f"role-{role}"
            shortened = text if len(text) <= MOST_CHARACTERS else f"{text[:MOST_CHARACTERS]}…"
            cells.append((classes, down, min(across, width - column), shortened))
        cell = '<td class="{}" rowspan="{}" colspan="{}" dir="auto">{}</td>'
        yield (format_html_join("", cell, cells),)
