import json
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from extraction import limits
from extraction.grid import Grid, Span
from extraction.labels import Labels
from extraction.sources.markup import grid_markup
from extraction.sources.page import Entry, Problem
from tests.extraction.tables.random_pages import random_page
from tests.extraction.tables.reading import grid_of, tables_of

CASES = sorted(Path(__file__).with_name("grids").glob("*.html"))


def test_all_cases_are_there():
    assert len(CASES) == 56


@pytest.mark.parametrize("path", CASES, ids=lambda path: path.stem)
def test_the_grids_are_those_that_chromium_lays_out(path):
    expected = json.loads(path.with_suffix(".json").read_text(encoding="utf-8"))
    assert [table.grid.rows for table in tables_of(path.read_bytes())] == expected


@pytest.mark.parametrize(
    ("head", "encoding", "charset"),
    [
        ("", "utf-16", None),
        ("", "koi8-r", "KOI8-R"),
        ("<meta charset=utf-8>", "cp1251", "windows-1251"),
        ("<meta charset=cp1251>", "cp1251", "no-such-charset"),
        ("<meta charset=utf-16>", "utf-8", None),
        ('<?xml version="1.0" encoding="windows-1251"?>', "cp1251", None),
        ('<?xml version="1.0" encoding="iso-8859-1"?><meta charset=utf-8>', "utf-8", None),
        ("<script>'<meta charset=koi8-r>'</script><meta charset=utf-8>", "utf-8", None),
    ],
)
def test_the_encoding_is_chosen_as_a_browser_does(head, encoding, charset):
    assert grid_of(f"{head}<table><td>Слива".encode(encoding), charset=charset) == [["Слива"]]


def test_spans_and_cells_are_recorded():
    [table] = tables_of("<table><tr><th rowspan=2>a<td colspan=2>b<tr><td>c")
    assert table.grid.spans == (Span(0, 0, 2, 1), Span(0, 1, 1, 2))
    assert [cell and cell.tag for cell in table.cells] == ["th", "td", "td", "th", "td", None]


def test_collapsed_rows_and_columns_take_no_slot():
    [table] = tables_of(
        "<table><col><col style=visibility:collapse><tr><td rowspan=3>a<td>b<td>c"
        "<tr style=visibility:collapse><td>d<td>e<tr><td>f<td>g"
    )
    assert table.grid == Grid([["a", "c"], ["a", "g"]], (Span(0, 0, 2, 1),))


def test_a_header_that_is_displayed_as_a_body_stays_in_place():
    markup = "<table><tr><td>a<thead style=display:table-row-group><tr><td>b"
    assert grid_of(markup) == [["a"], ["b"]]


@pytest.mark.parametrize("hiding", ["hidden", "style=display:none", "style=visibility:hidden"])
def test_a_hidden_table_reads_as_if_shown_but_adds_nothing_to_its_cell(hiding):
    outer, inner = tables_of(
        f"<table><td>a<div {hiding}><table><td>b<br>c<i hidden>d</table></div>"
    )
    assert (outer.grid.rows, outer.leaf) == ([["a"]], False)
    assert (inner.grid.rows, inner.leaf) == ([["b c"]], True)


def test_templates_and_noscript_hold_no_tables():
    markup = "<template><table></table></template><noscript><table></table></noscript><table><td>a"
    assert [(t.index, t.grid.rows) for t in tables_of(markup)] == [(0, [["a"]])]


@given(st.integers(0, 10**6))
def test_each_slot_has_the_text_of_its_anchor(seed):
    for table in tables_of(random_page(seed)):
        texts = [text for row in table.grid.rows for text in row]
        assert [texts[anchor] for anchor in table.grid.anchors()] == texts
        assert [table.cells[anchor] for anchor in table.grid.anchors()] == table.cells


@given(st.integers(0, 10**6))
def test_markup_and_frozen_grid_survive_a_second_import(seed):
    first = tables_of(random_page(seed))[0]
    [again] = tables_of(first.html, bare=True, entries=(Entry(grid=first.grid),))
    assert (again.html, again.grid) == (first.html, first.grid)


def test_plain_markup_of_a_grid_gives_that_grid():
    grid = Grid([["<b>", "<b>"], ["&amp;", ""]], (Span(0, 0, 1, 2),))
    assert tables_of(grid_markup(grid))[0].grid == grid


def test_entries_choose_tables_and_a_frozen_grid_wins():
    frozen = Grid([["x", "y"]])
    [table] = tables_of("<table></table><table><td>a", entries=(Entry(1, id=7, grid=frozen),))
    assert (table.index, table.id, table.grid, table.cells) == (1, 7, frozen, [None, None])


def test_roles_that_do_not_fit_are_refused_with_the_line_and_both_shapes():
    misfit = Entry(0, line=4, labels=Labels(True, None, "LV"), roles_shape=(2, 1))
    assert tables_of("<table><td>a<td>b", entries=(misfit, Entry(3, line=5))) == [
        Problem("page.html (line 4, table 0)", "Its roles are 2 x 1, but its grid is 1 x 2."),
        Problem("page.html (line 5, table 3)", "The page's tables are numbered 0 to 0."),
    ]


def test_deep_nesting_is_refused():
    [problem] = tables_of("<table><tr><td>x" * 5000)
    assert problem.reason == "Its tables are nested past the limit of 120."
    assert len(tables_of("<table><tr><td>x" * limits.TABLE_NESTING)) == 120


def test_a_huge_span_costs_its_table_alone():
    huge = "<table><tr><td colspan=1000 rowspan=65534>x" + "<tr>" * 65533 + "</table>"
    problem, table = tables_of(huge + "<table><td>a")
    assert "65,534 rows and at least 1,000 columns is past the limit" in problem.reason
    assert table.grid.rows == [["a"]]


def test_text_that_spans_repeat_without_bound_is_refused():
    [problem] = tables_of(f"<table><td colspan=1000>{'x' * 300_000}</table><table>")
    assert "200,000,000 characters" in problem.reason


def test_a_table_of_100000_rows_is_read():
    assert tables_of("<table>" + "<tr><td>a<td>b" * 100_000)[0].grid.shape == (100_000, 2)
