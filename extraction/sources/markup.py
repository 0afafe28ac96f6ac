"""Markup for a table that came as a grid alone."""

from html import escape

from extraction.grid import Grid


def grid_markup(grid: Grid) -> str:
    """A plain table that is laid out as `grid`."""
    width = grid.shape[1]
    anchors = grid.anchors()
    sizes = {
        span.row * width + span.column: f' rowspan="{span.rows}" colspan="{span.columns}"'
        for span in grid.spans
    }
    parts = ["<table>"]
    for number, row in enumerate(grid.rows):
        parts.append("<tr>")
        parts += [
            f"<td{sizes.get(slot, '')}>{escape(text, quote=False)}</td>"
            for slot, text in enumerate(row, number * width)
            if anchors[slot] == slot
        ]
        parts.append("</tr>")
    return "".join(parts) + "</table>"
