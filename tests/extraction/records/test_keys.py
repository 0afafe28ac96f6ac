import csv

import pytest

from extraction import extract
from tests.extraction.records.sketches import read

MONEY = "*Country | *Currency \n Ghana | Cedi \n Laos | Kip"


@pytest.mark.parametrize(
    ("text", "column"),
    [
        ("*Rank | *Port | *Country \n 1 | Oslo | Norway \n 2 | Riga | Latvia", 1),
        ("*Code | *Port \n NOOSL | Oslo \n LVRIX | Riga", 1),
        ("*Sea | *Port \n Baltic | Kiel \n Baltic | Riga \n Baltic | Turku", 1),
        (" | *Port \n | Oslo \n | Riga", 1),
        ("*港 | *水深 \n 横浜 | 18 \n 神戸 | 16", 0),
        ("*Depth | *Sand \n 15 | 68 \n 30 | 70", None),
        (MONEY, 0),
    ],
)
def test_the_key_column_holds_distinct_names(text, column):
    assert read(text).key_column == column


def test_a_title_can_name_the_key_column():
    assert read(MONEY, context={"title": "Currencies of the world"}).key_field == "Currency"


def test_the_key_columns_of_t2d_are_found(reference):
    with (reference / "wdc-key-columns.csv").open() as file:
        gold = {row["file"]: int(row["key_column"]) for row in csv.DictReader(file)}
    tables = extract(reference / "wdc-t2dv2.zip", all=True)
    found = {name: t.key_column for t in tables for name in gold if name in str(t.id)}
    assert sum(found[name] == column for name, column in gold.items()) >= 230
