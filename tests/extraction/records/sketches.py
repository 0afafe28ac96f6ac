"""Tables written briefly: `*` marks a label, `~` neither, and `<` continues the cell before it."""

from hypothesis import strategies as st

from extraction.grid import Grid, Span
from extraction.records.reading import read_records
from extraction.sources.page import Page
from extraction.tables.reading import read_tables

AWKWARD = st.sampled_from(["", "a", "b", "a (2)", "section", "Oslo", "12"])


def sketch(text):
    rows, roles, spans = [], "", []
    for number, line in enumerate(text.strip().splitlines()):
        row = []
        for cell in map(str.strip, line.split("|")):
            if cell != "<":
                row.append(cell.lstrip("*~"))
                roles += {"*": "L", "~": "N"}.get(cell[:1], "V")
                start = len(row) - 1
                continue
            row.append(row[-1])
            roles += roles[-1]
            spans = [span for span in spans if span[:2] != (number, start)]
            spans.append(Span(number, start, 1, len(row) - start))
        rows.append(row)
    return Grid(rows, tuple(spans)), roles


def read(text, **options):
    return read_records(*sketch(text), **options)


def table_of(markup):
    return next(read_tables(Page("page.html", markup)))


@st.composite
def labelled_tables(draw, texts=AWKWARD):
    """A grid as a browser lays it out, with a role for each cell."""
    cell = st.tuples(texts, st.sampled_from([1, 1, 1, 2, 4]), st.sampled_from([1, 1, 1, 2]))
    rows = draw(st.lists(st.lists(cell, min_size=1, max_size=4), min_size=1, max_size=6))
    markup = "".join(
        "<tr>" + "".join(f"<td colspan={across} rowspan={down}>x" for _, across, down in row)
        for row in rows
    )
    table = table_of(f"<table>{markup}</table>")
    text_of = dict(zip(table.element.select("td"), (c[0] for r in rows for c in r), strict=True))
    role_of = {cell: draw(st.sampled_from("LLVVVN.")) for cell in text_of}
    slots, width = [text_of.get(cell, "") for cell in table.cells], table.grid.shape[1]
    grid = Grid([slots[at : at + width] for at in range(0, len(slots), width)], table.grid.spans)
    return grid, "".join(role_of.get(cell, ".") for cell in table.cells)
