import csv
import io
import json
import zipfile

import pandas as pd
import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from annotator.corpus.loading import load_table
from annotator.models import Exposure, Gold, Project
from annotator.releases.exporting import export_gold
from annotator.releases.formats import FORMATS
from annotator.workflows.importing import import_pages, import_paths
from annotator.workflows.projects import create_project
from extraction.labels import Labels
from extraction.sources.page import Entry, Page, Resource
from extraction.sources.reading import read_stream
from extraction.tables.display import table_document
from tests.annotator.tables import add_tables

SPANNING = {
    "id": 7,
    "url": "https://a.example/x",
    "html": "<table><tr><th colspan=2>=SUM(A1)<tr><td>-5<td>Kiel</table>",
    "type": "horizontal",
    "roles": [["label", "label"], ["value", "value"]],
    "mine": {"kept": [1, None]},
}


def exported(project, format="jsonl", **options):
    file = io.BytesIO()
    export_gold(project=project, file=file, format=format, **options)
    return file.getvalue()


def imported(content, name="gold.jsonl", project=None):
    project = project or create_project(name=f"Copy {Project.objects.count()}")
    report = import_pages(
        project=project, pages=read_stream(io.BytesIO(content), name), names=[name]
    )
    assert not report.failures
    return project


def test_a_line_has_the_keys_of_the_format(project):
    add_tables(project, [SPANNING | {"site": None}])
    assert json.loads(exported(project)) == SPANNING | {
        "site": "a.example",
        "grid": [["=SUM(A1)", "=SUM(A1)"], ["-5", "Kiel"]],
        "spans": [[0, 0, 1, 2]],
        "origin": "imported",
        "format_version": 1,
        "genuine": True,
    }


TEXT = st.text(st.characters(codec="utf-8", exclude_characters="\0"), max_size=4)
SLOT = st.tuples(TEXT, st.sampled_from(["label", "value", "neither", None]))
SLOTS = st.integers(1, 3).flatmap(
    lambda width: st.lists(st.lists(SLOT, min_size=width, max_size=width), min_size=1, max_size=3)
)


@settings(max_examples=20, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(slots=SLOTS, given_id=TEXT | st.integers(0, 2**53))
def test_any_gold_survives_a_round_trip(db, slots, given_id):
    grid, roles = ([[slot[part] for slot in row] for row in slots] for part in (0, 1))
    line = {"id": given_id, "grid": grid, "roles": roles}
    first = exported(imported(json.dumps(line).encode()))

    assert {key: json.loads(first)[key] for key in line} == line
    assert exported(imported(first)) == first


def test_an_export_adds_nothing_to_its_own_project(project):
    page = Page("a.html", "<h1>Ports</h1><table><td>Kiel</table>")
    import_pages(project=project, pages=[page], names=["a.html"])
    for format in ("jsonl", "zip"):
        imported(exported(project, format, everything=True), f"gold.{format}", project)

    assert (project.tables.count(), project.occurrences.count()) == (1, 1)


def test_assisted_gold_stays_assisted(project):
    add_tables(project, [{"genuine": True, "origin": "assisted"}])
    assert imported(exported(project)).gold.get().origin == Gold.Origin.ASSISTED


@pytest.mark.parametrize("url", [None, "https://a.example/pörts/?a=b c"])
def test_pages_travel_with_their_styles_and_charset(project, tmp_path, url):
    page = Page(
        "a.html",
        '<link rel=stylesheet href="../my files/a.css"><table><td>Київ</table>'.encode("koi8-u"),
        url=url,
        charset="koi8-u",
        resources={"../my files/a.css": Resource("text/css", b"td { color: teal }")},
        entries=(Entry(labels=Labels(False)),),
    )
    import_pages(project=project, pages=[page], names=["a.html"])
    (tmp_path / "gold.zip").write_bytes(exported(project, "zip"))
    copy = create_project(name="Copy")
    assert import_paths(project=copy, paths=[tmp_path / "gold.zip"]).complete

    document = table_document(load_table(copy.tables.get().pk))
    assert "Київ" in document
    assert "teal" in document
    assert exported(copy) == exported(project)


def test_what_is_left_out_is_told(project):
    add_tables(project, [{"genuine": True}, {}, {}])
    add_tables(project, [SPANNING, {"html": SPANNING["html"], "genuine": False}])

    assert list(export_gold(project=project, file=io.BytesIO()).lines()) == [
        "Wrote 1 table (1 occurrence).",
        "Left out: 1 table waiting for adjudication.",
        "Left out: 2 tables still to be judged.",
    ]


def test_a_download_is_an_exposure(project, owner):
    gold, _ = add_tables(project, [{"genuine": True}, {}])
    exported(project, everything=True, member=owner)
    assert list(Exposure.objects.values_list("table", "shown")) == [(gold.pk, "gold")]


def test_cells_count_once_and_formulas_stay_text(project):
    add_tables(project, [SPANNING, {"genuine": False}])
    rows = list(csv.reader(io.StringIO(exported(project, "cells").decode())))

    assert [row[3:] for row in rows[1:]] == [
        ["0", "0", "1", "2", "'=SUM(A1)", "label"],
        ["1", "0", "1", "1", "-5", "value"],
        ["1", "1", "1", "1", "Kiel", "value"],
    ]


def test_a_workbook_holds_no_formula(project):
    add_tables(project, [SPANNING])
    workbook = zipfile.ZipFile(io.BytesIO(exported(project, "xlsx")))

    assert b"<t>=SUM(A1)</t>" in workbook.read("xl/sharedStrings.xml")
    assert b"<f>" not in workbook.read("xl/worksheets/sheet2.xml")


def test_pandas_reads_the_parquet(project):
    add_tables(project, [SPANNING, {"id": "x", "genuine": False}])
    frame = pd.read_parquet(io.BytesIO(exported(project, "parquet")))

    assert (list(frame["id"]), list(frame["genuine"])) == (["7", "x"], [True, False])
    assert [list(row) for row in frame["roles"][0]] == SPANNING["roles"]


def test_wdc_is_column_by_column_and_guesses_nothing(project):
    add_tables(project, [SPANNING, {"genuine": True}, {"genuine": False}])
    records = [json.loads(line) for line in exported(project, "wdc").splitlines()]

    assert records[0]["relation"] == [["=SUM(A1)", "-5"], ["=SUM(A1)", "Kiel"]]
    assert [(r["tableType"], r["hasHeader"]) for r in records] == [
        ("RELATION", True),
        (None, None),
        ("LAYOUT", None),
    ]


@pytest.mark.parametrize("format", FORMATS)
def test_every_format_takes_tables_without_labels_or_slots(project, format):
    add_tables(project, [SPANNING, {}, {"html": "<table></table>", "genuine": True}])
    assert exported(project, format, everything=True)
