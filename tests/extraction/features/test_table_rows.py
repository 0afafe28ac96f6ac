import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from extraction.features.table.rows import FRAME, feature_names, table_rows
from extraction.features.table.tags import NAMES, Tag, Tags, serialise
from tests.extraction.genuine.samples import genuine_markup, page_tables, table_of

PIECES = [
    *("<table>", "</table>", "<tr>", "<td>", "<th colspan=3>", "<td rowspan=2 bgcolor=red>"),
    *("<a href='<b>'>", "</a>", "<b>", "<br>", "<img>", "<input>", "<!-- <td> -->", "<svg><a>"),
    *("<script><td></script>", "<xmp><a <", "<plaintext>", "<template>", "<div hidden>"),
    *("Port", "12.5", " ", "&nbsp;", "価格：", "😀", "a < b", "=", '"'),
]
pages = st.lists(st.sampled_from(PIECES), max_size=30).map(lambda p: "<table>" + "".join(p))


def features(table):
    return dict(zip(feature_names(), table_rows([table])[0].tolist(), strict=True))


@given(st.lists(pages, min_size=1, max_size=4), st.randoms())
def test_a_row_is_finite_and_does_not_depend_on_its_batch(markups, random):
    tables = [table for markup in markups for table in page_tables(markup)]
    random.shuffle(tables)

    rows = table_rows(tables)

    assert np.isfinite(rows).all()
    assert np.array_equal(rows, np.vstack([table_rows([table]) for table in tables]))


@given(st.lists(st.sampled_from([p for p in PIECES if "xmp" not in p and "plain" not in p])))
def test_scanning_markup_counts_the_tags_that_the_tree_has(pieces):
    element = table_of("<table><tr><td>" + "".join(pieces)).element
    counts = np.bincount(Tags([serialise(element)]).tag, minlength=len(Tag))

    for tag in (Tag.ROW, Tag.TD, Tag.TH, Tag.LINK, Tag.BOLD, Tag.BREAK, Tag.CONTROL):
        assert counts[tag] == len(element.find_all(NAMES[tag].split()))


def test_features_of_a_worked_example():
    found = features(
        table_of(
            "<table border=2 width=80%><tr><td colspan=2>Ferries"
            "<tr bgcolor=silver><th>Port<th>Calls"
            "<tr><td><a href=x>Kiel</a><td align=right>12"
            "<tr><td><a href=x>Hull</a><td align=right>345</table>"
        )
    )

    expected = {
        "rows": 4,
        "cells with text": 7,
        "body rows": 3,
        "rows above the body": 1,
        "numeric columns": 1,
        "characters": 29,
        "linked characters": np.float32(8 / 29),
        "right-aligned cells": np.float32(2 / 7),
        "top against inner emphasised": 1,
        "top against inner coloured": 1,
        "left linked": 1,
        "border": 2,
        "width in percent": 80,
    }
    assert {name: found[name] for name in expected} == expected


def test_neighbours_count_even_when_only_one_table_is_asked_for():
    card = "<table width=9><tr><td>News</table>"
    tables = page_tables(f"<table><tr><td>Menu<td>{card * 3}<h2>Ports</h2>{genuine_markup(0)}")

    frame, second, last = features(tables[0]), features(tables[2]), features(tables[4])

    assert (frame[FRAME], second[FRAME]) == (1, 0)
    assert (second["twins nearby"], second["place in the row around it"]) == (2, 1)
    assert (last["twins nearby"], last["heading before it"]) == (0, 1)


def test_no_tables_give_no_rows():
    assert table_rows([]).shape == (0, len(feature_names()))
