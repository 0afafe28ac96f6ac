import pytest
from hypothesis import given
from hypothesis import strategies as st

from extraction.grid import Grid
from extraction.records.reading import read_records
from extraction.records.written_marks import split_written_marks
from tests.extraction.records.sketches import table_of


def read_cell(content, head=""):
    table = table_of(f"{head}<table><tr><th>Label<td>{content}</table>")
    return read_records(table.grid, "LV", cells=table.cells)


@pytest.mark.parametrize(
    ("content", "value", "marks"),
    [
        ("14[1]", "14", ("1",)),
        ("14<sup><a href='#n'>[1]</a></sup><sup>[note 2]</sup>", "14", ("1", "note 2")),
        ("31<sup>2</sup>", "31", ("2",)),
        ("31²", "31", ("2",)),
        ("10<sup><a href='#n'>3</a></sup>", "10", ("3",)),
        ("10<a href='#n'><sup>3</sup></a>", "10", ("3",)),
        ("France<sup>2,3</sup>", "France", ("2", "3")),
        ("62.4<sup>e</sup>", "62.4", ("e",)),
        ("14<span style='vertical-align: super'>1</span>", "14", ("1",)),
        ("14<span class=sup>1</span>", "14", ("1",)),
        ("14<a href='#note'>1</a>", "14", ("1",)),
        ("See <a href='#part'>1</a>", "See 1", ()),
        ("14[1]5", "14 5", ("1",)),
        ("14[Note 1][2, 3][4a]", "14", ("Note 1", "2", "3", "4a")),
        ("5 [2, 9]", "5 [2, 9]", ()),
        ("Length [m]", "Length [m]", ()),
        ("5.2²", "5.2", ("2",)),
        ("45%²,³", "45%", ("2", "3")),
        ("31⁽¹⁾", "31", ("1",)),
        ("31ᵃ", "31", ("a",)),
        ("Paris¹", "Paris", ("1",)),
        ("9 miles²", "9 miles²", ()),
        ("10¹²", "10¹²", ()),
        ("3×10⁸", "3×10⁸", ()),
        ("14 *", "14", ("*",)),
        ("5%*", "5%", ("*",)),
        ("No*", "No", ("*",)),
        ("14※1", "14", ("※1",)),
        ("Ca<sup>2+</sup>", "Ca²⁺", ()),
        ("M<sup>me</sup> Curie", "Mme Curie", ()),
        ("<img alt='Yes'><sup>[1]</sup>", "Yes", ("1",)),
        ("<img alt='Yes'>*", "Yes", ("*",)),
        ("<img alt='Yes'>&#8203;", "Yes", ()),
        ("4<sup>h</sup> 32.6<sup>s</sup>", "4h 32.6s", ()),
        ("14<sup>\n1\n</sup>", "14", ("1",)),
        ("int bits[32];", "int bits[32];", ()),
        ("17.5**", "17.5", ("**",)),
        ("12<sup>a</sup>34", "12 34", ("a",)),
        ("18 km<sup>2</sup><sup>[4]</sup>", "18 km²", ("4",)),
        ("18 km²", "18 km²", ()),
        ("3 × 10<sup>-7</sup>", "3 × 10⁻⁷", ()),
        ("10<sup>6</sup>", "10⁶", ()),
        ("21<sup>st</sup>", "21st", ()),
        ("3<sup>1</sup>⁄<sub>2</sub>", "3 1⁄2", ()),
        ("$19<sup>99</sup>", "$19.99", ()),
        ("<sup>14</sup>C", "¹⁴C", ()),
        ("argv[1]", "argv[1]", ()),
        ("A*", "A*", ()),
        ("[1][2]", "[1][2]", ()),
        ("<sup>[7]</sup>", "[7]", ()),
        ("14<sup style='display:none'>9</sup>", "14", ()),
        ("<img alt='Yes' src='tick.png'>", "Yes", ()),
        ("<img alt='Flag of Malta'> Malta", "Malta", ()),
    ],
)
def test_a_value_is_what_a_reader_takes_it_for(content, value, marks):
    found = read_cell(content)
    assert found.records == [{"Label": value}]
    assert found.footnotes == ([(0, "Label", marks)] if marks else [])


def test_a_frozen_grid_wins_over_other_markup():
    cells = table_of("<table><tr><th>Label<td>31<sup>2</sup></table>").cells
    assert read_records(Grid([["Label", "7"]]), "LV", cells=cells).records == [{"Label": "7"}]


def test_only_a_link_that_is_all_of_the_value_is_kept():
    assert read_cell("<a href='oslo'>Oslo</a><sup><a href='n'>1</a></sup>").links == {1: "oslo"}
    assert read_cell("Near <a href='oslo'>Oslo</a>").links == {}
    based = read_cell("<a href='oslo'>Oslo</a>", "<base href='https://ports.example/a/'>")
    assert based.links == {1: "https://ports.example/a/oslo"}


@given(st.integers(0, 10**6), st.lists(st.integers(1, 999), min_size=1, max_size=3))
def test_marks_never_join_a_number(number, marks):
    text = str(number) + "".join(f"[{mark}]" for mark in marks)
    assert split_written_marks(text) == (str(number), tuple(map(str, marks)))
