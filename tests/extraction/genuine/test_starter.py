import calendar

import numpy as np
import pytest
from click.testing import CliRunner

from extraction.genuine import starter
from extraction.genuine.starter import current_features, starter_model
from extraction.pipeline.starter import main
from extraction.sources.reading import read_pages
from extraction.tables.reading import read_tables
from tests.extraction.genuine.samples import gold_lines, labelled, table_of, write_gold

LINKS = "".join(f"<li><a href=x>{town}</a> " for town in ["Kiel", "Hull", "Faro", "Dover"] * 2)
NAVIGATION_BOX = f"""<table class=navbox><tr><th colspan=2><a href=x>Ports of Europe</a>
    <tr><th>North<td><ul>{LINKS}</ul><tr><th>South<td><ul>{LINKS}</ul></table>"""
INFOBOX = """<table class=infobox><tr><th colspan=2>Kiel<tr><td colspan=2><img src=x>
    <tr><th>Country<td><a href=x>Germany</a><tr><th>Founded<td>1233
    <tr><th>Area<td>118.6 km²<tr><th>Population<td>247,717</table>"""
DATE_PICKER = calendar.HTMLCalendar().formatmonth(2024, 5)
SIGN_IN = """<form><table><tr><td>Name:<td><input><tr><td>Password:<td><input>
    <tr><td><td><button>Sign in</button></table></form>"""


def test_it_was_trained_on_today_s_features():
    assert starter_model().feature_checksum == current_features()


@pytest.mark.parametrize(
    ("markup", "genuine"),
    [(INFOBOX, True), (NAVIGATION_BOX, False), (SIGN_IN, False), (DATE_PICKER, False)],
)
def test_it_knows_the_common_kinds(markup, genuine):
    assert starter_model().predict([table_of(markup)]).tolist() == [genuine]


def test_it_finds_wikipedia_s_tables_and_infoboxes(reference):
    pages = read_pages([reference / "wikipedia-tables.jsonl.gz"])
    tables = [table for page in pages for table in read_tables(page)]

    assert starter_model().predict(tables).mean() >= 0.99


def test_its_command_writes_numbers_only_and_notes_the_sites(tmp_path, monkeypatch):
    gold, output = write_gold(tmp_path / "gold.jsonl", gold_lines(12)), tmp_path / "starter.npz"

    assert CliRunner().invoke(main, [str(gold), "-o", str(output)]).exit_code == 0

    with np.load(output) as arrays:
        assert {array.dtype.kind for array in arrays.values()} <= set("biuf")
    monkeypatch.setattr(starter, "FILE", output)
    model, (tables, verdicts, _) = starter_model.__wrapped__(), labelled(6, first=100)
    assert model.predict(tables).tolist() == verdicts
    assert (model.saw("site2.example"), model.saw("site3.example")) == (True, False)
