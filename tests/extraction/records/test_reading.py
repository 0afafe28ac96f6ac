import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from extraction.errors import InputError
from extraction.grid import Grid
from extraction.labels import TYPES
from extraction.records.headers import number_repeats
from extraction.records.kinds import table_type
from extraction.records.reading import read_records
from tests.extraction.records.sketches import labelled_tables, read, sketch


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("*Port | *Depth \n Oslo | 11", "horizontal"),
        ("*Port | Oslo \n *Depth | 11", "vertical"),
        (" | *2023 \n *Imports | 412", "matrix"),
        ("*Port | Oslo | *Depth | 11", "vertical"),
        ("*Port | *Depth \n Oslo | 11 \n *Berths | *Cranes \n 8 | 3", "other"),
        ("*Port | *Depth", "other"),
        ("*Port | *Depth \n Oslo | 11 \n Riga | 15 \n *Total | 26", "horizontal"),
        ("Oslo | 11 | 1904 \n Riga | 15 | 1201", "horizontal"),
        ("Oslo | Riga | Faro \n 11 | 15 | 12", "vertical"),
    ],
)
def test_the_type_follows_from_the_roles(text, expected):
    assert table_type(*sketch(text)) == expected


def test_stacked_headers_are_joined_and_a_spanning_label_counts_once():
    found = read("*Line | *Departures | < \n *Line | *Weekday | *Sunday \n North | 24 | 10")
    assert found.records == [
        {"Line": "North", "Departures / Weekday": "24", "Departures / Sunday": "10"}
    ]


def test_repeated_headers_are_numbered_and_missing_ones_generated():
    found = read(" | *Score | *Score \n Oslo | 1 | 2")
    assert found.records == [{"column 1": "Oslo", "Score": "1", "Score (2)": "2"}]


def test_a_table_without_labels_keeps_its_first_row():
    assert read("Oslo | 11 \n Riga | 15").records == [
        {"column 1": "Oslo", "column 2": "11"},
        {"column 1": "Riga", "column 2": "15"},
    ]


def test_titles_notes_blanks_and_a_header_that_comes_again_make_no_records():
    found = read("""
        ~Ports | < | <
        *Port | | *Depth
        Oslo | | 11
         | |
        *Port | | *Depth
        Riga | | 15
        ~Source: the pilots | < | <
    """)
    assert found.records == [{"Port": "Oslo", "Depth": "11"}, {"Port": "Riga", "Depth": "15"}]
    assert (found.title, found.notes) == ("Ports", ("Source: the pilots",))


@pytest.mark.parametrize("row", ["*{} | <", "~{} | <", "{} | <", "*{} | "])
def test_section_rows_become_a_field(row):
    north, south = row.format("North"), row.format("South")
    found = read(f"*Port | *Depth \n {north} \n Oslo | 11 \n {south} \n Faro | 8")
    assert found.records == [
        {"section": "North", "Port": "Oslo", "Depth": "11"},
        {"section": "South", "Port": "Faro", "Depth": "8"},
    ]
    assert (found.key_column, found.key_field) == (0, "Port")


def test_a_matrix_has_a_record_for_each_value():
    found = read(" | | *2023 | *2024 \n *Sea | *In | 412 | \n *Sea | *Out | 388 | 371")
    assert found.records == [
        {"row": "Sea / In", "column": "2023", "value": "412"},
        {"row": "Sea / Out", "column": "2023", "value": "388"},
        {"row": "Sea / Out", "column": "2024", "value": "371"},
    ]


def test_a_vertical_listing_has_a_record_for_each_column():
    found = read("*Ship | Aurora | Kestrel \n *Built | 1998 | 2011")
    assert found.records == [
        {"Ship": "Aurora", "Built": "1998"},
        {"Ship": "Kestrel", "Built": "2011"},
    ]
    assert found.key_field == "Ship"


def test_a_form_is_one_record():
    found = read("""
        *Name: | Aurora | *Built: | 1998
        *Flag: | | *Length: | 142 m
        *Owner: | Harbour Line | < | <
    """)
    assert found.records == [
        {"Name": "Aurora", "Built": "1998", "Flag": "", "Length": "142 m", "Owner": "Harbour Line"}
    ]
    assert found.key_column is None


def test_a_form_keeps_a_label_at_the_end_of_a_row_that_has_no_value():
    found = read("*Name | Aurora | *Flag | \n *Built | 1998 | *Length | 142 m")
    assert found.records == [{"Name": "Aurora", "Flag": "", "Built": "1998", "Length": "142 m"}]


def test_labels_may_stand_to_the_right_of_their_values():
    assert read("Aurora | *Name \n 1998 | *Built").records == [{"Name": "Aurora", "Built": "1998"}]


def test_an_infobox_puts_its_sections_before_their_labels():
    found = read("*Oslo | < \n *Area | < \n *Total | 454 \n *People | < \n *Total | 709")
    assert found.records == [{"Area / Total": "454", "People / Total": "709"}]
    assert found.title == "Oslo"


def test_labels_may_stand_above_the_values_of_a_form():
    found = read("*Port | *Depth \n Oslo | 11 \n *Berths | *Cranes \n 8 | 3")
    assert found.records == [{"Port": "Oslo", "Depth": "11", "Berths": "8", "Cranes": "3"}]


def test_a_given_type_wins():
    found = read("*Port | *Depth \n *Oslo | 11", type="horizontal")
    assert found.records == [{"Port": "Oslo", "Depth": "11"}]


def test_roles_that_do_not_fit_are_refused():
    with pytest.raises(InputError, match="3 roles do not fit a grid of 1 x 2"):
        read_records(Grid([["a", "b"]]), "LVV")


@settings(max_examples=300)
@given(labelled_tables(), st.sampled_from([None, *TYPES]))
def test_no_value_is_lost_or_invented(table, kind):
    grid, roles = table
    found = read_records(grid, roles, kind)
    texts = [text for row in grid.rows for text in row]
    kept = [text for record in found.records for text in record.values()]
    kept += [found.title or "", *found.notes]
    for text, role in zip(texts, roles, strict=True):
        assert role != "V" or any(text in each for each in kept)
    for record, slots in zip(found.records, found.slots, strict=True):
        assert len(record) == len(slots)
        assert list(record.values())[-1] in ("", *texts)


@given(st.lists(st.sampled_from(["a", "b", "a (2)", "a (3)", "a (2) (2)"]), max_size=8))
def test_numbered_names_are_distinct(names):
    numbered = number_repeats(names)
    assert len(set(numbered)) == len(names)
    assert all(new.startswith(old) for new, old in zip(numbered, names, strict=True))
