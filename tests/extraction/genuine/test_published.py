import numpy as np
import pytest

from extraction.features.published.contents import global_features, read_contents
from extraction.features.published.hurst import geometry
from extraction.genuine.wdc import Wdc, content_pattern, header_line, orientation
from extraction.genuine.winnow import Winnow
from extraction.grid import Grid
from tests.extraction.genuine.samples import genuine_markup, labelled, table_of

LAKES = [
    ["Lake", "Area", "Outflow"],
    ["Lough Neagh", "383", "The Lower Bann river"],
    ["Loch Lomond", "71", "The river Leven, south"],
    ["Windermere", "15", "The river Leven, west"],
]


def test_orientation_follows_the_spread_of_lengths():
    turned = Grid([list(line) for line in zip(*LAKES, strict=True)])

    assert (orientation(Grid(LAKES)), orientation(turned)) == ("horizontal", "vertical")
    assert header_line(turned) == 0


def test_the_header_is_the_row_whose_patterns_stand_out():
    assert content_pattern("5.69m") == "DPDA"
    assert header_line(Grid([["Lakes", "", ""], *LAKES])) == 1
    assert header_line(Grid(LAKES[2:] * 2)) is None
    assert header_line(Grid([])) is None


def test_the_filters_drop_small_tables_and_those_with_tables_inside():
    small = "<table border=1><tr><th>Name<th>Ferry<tr><td>river<td>12</table>"
    nesting = genuine_markup(0).replace("<td>", "<td><table></table>", 1)

    model = Wdc().fit(*labelled(20))

    assert model.predict_proba([table_of(small), table_of(nesting)])[:, 1].tolist() == [0, 0]


def test_wang_and_hu_s_measures_on_a_worked_example():
    table = table_of("<table><tr><td>ab<td>1<tr><td>cd<td><a href=x>234</a></table>")

    assert global_features(read_contents(table)) == pytest.approx(
        [2, 0, 2, 0, 2, 0.5**0.5, 0.5, 0, 0, 0.25, 0.5, 0.25, 0, 0, 1]
    )


@pytest.mark.parametrize(
    ("cells", "expected"),
    [
        ("<td>a<br>b<td><ul><li>1<li>2</ul>", [["a", "1"], ["b", "2"]]),
        ("<td>a<br>b<td>1", [["a b", "1"]]),
        (
            "<td>x<td><table><tr><td>a<td>1<tr><td>b<td>2</table>",
            [["x", "a", "1"], [None, "b", "2"]],
        ),
        ("<td colspan=2>a", [["a", None]]),
    ],
)
def test_lines_lists_and_nested_tables_fold_into_the_geometry(cells, expected):
    assert geometry(table_of(f"<table><tr>{cells}</table>")) == expected


def test_winnow_finds_a_disjunction_among_irrelevant_features():
    rows = np.random.default_rng(0).random((600, 60)) < 0.2
    classes = rows[:, 3] | rows[:, 17]

    model = Winnow().fit(rows[:500], classes[:500])

    assert set(np.argsort(model.weights_)[-2:]) == {3, 17}
    assert ((model.predict_proba(rows[500:])[:, 1] > 0.5) == classes[500:]).mean() >= 0.97
