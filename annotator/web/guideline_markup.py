"""A guideline's Markdown as HTML. A fenced `table` block becomes a picture of a judged table.

In such a block, `|` parts the cells, `*text*` is a label, `~text~` is neither, and `<` continues
the cell to its left. The words after `table` are the caption; `layout` in its place shows no roles.
"""

from collections.abc import Sequence
from functools import cache
from typing import Any

from django.utils.html import format_html
from django.utils.safestring import SafeString
from markdown_it import MarkdownIt
from markdown_it.token import Token

from annotator.web.tags import MOST_COLUMNS, plain_grid
from extraction.grid import Grid, Span
from extraction.labels import LABEL, NEITHER, VALUE

MARKS = {"*": LABEL, "~": NEITHER}
MOST_ROWS = 100


def render_guideline(text: str) -> SafeString:
    return SafeString(_markdown().render(text))


@cache
def _markdown() -> MarkdownIt:
    markdown = MarkdownIt("commonmark", {"html": False}).enable("table")
    markdown.add_render_rule("fence", _fence)
    return markdown


def _fence(renderer: Any, tokens: Sequence[Token], index: int, *context: Any) -> str:
    kind, _, caption = tokens[index].info.strip().partition(" ")
    if kind not in ("table", "layout"):
        return str(renderer.fence(tokens, index, *context))
    grid, roles = _read_example(tokens[index].content)
    return format_html(
        '<figure>{}<figcaption><span class="badge {}">{}</span> {}</figcaption></figure>',
        plain_grid(grid, roles if kind == "table" else ""),
        *(("good", "Genuine") if kind == "table" else ("", "Layout")),
        caption,
    )


def _read_example(source: str) -> tuple[Grid, str]:
    lines = [line.split("|")[:MOST_COLUMNS] for line in source.splitlines()[:MOST_ROWS]]
    width = max(map(len, lines), default=0)
    rows, roles, spans = [], "", {}
    for row, line in enumerate(lines):
        texts: list[str] = []
        start = 0
        for column, cell in enumerate([cell.strip() for cell in line] + [""] * (width - len(line))):
            if cell == "<" and column:
                spans[row, start] = Span(row, start, 1, column - start + 1)
                text, role = texts[-1], roles[-1]
            elif len(cell) > 1 and cell[0] == cell[-1] and cell[0] in MARKS:
                start, text, role = column, cell[1:-1], MARKS[cell[0]]
            else:
                start, text, role = column, cell, VALUE
            texts.append(text)
            roles += role
        rows.append(texts)
    return Grid(rows, tuple(spans.values())), roles
