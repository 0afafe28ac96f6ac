import csv
import io
import json
import subprocess
import sys

import openpyxl
import pytest
from click.testing import CliRunner

import extraction
from annotator.cli.main import main
from extraction.errors import InputError, ProblemWarning

ROWS = [("Town", "Code", "Change"), ("Alder", "007", "-5"), ("Birch", "012", "=1+1")]
ROWS += [("Cedar", "031", "4"), ("Dale", "044", "12"), ("Elm", "058", "9")]
RECORDS = [dict(zip(ROWS[0], row, strict=True)) for row in ROWS[1:]]
DATA = (
    "<table border=1><tr><th>{}<th>{}<th>{}".format(*ROWS[0])
    + "".join("<tr><td>{}<td>{}<td>{}".format(*row) for row in ROWS[1:])
    + "</table>"
)
LAYOUT = "<table width=100%><tr><td><a href=/><img src=logo.gif></a></table>"
PAGE = f"<title>Towns</title>{LAYOUT}{DATA}"


@pytest.fixture
def page(tmp_path):
    path = tmp_path / "towns.html"
    path.write_text(PAGE)
    return path


def run(*arguments, **options):
    return CliRunner().invoke(main, ["extract", *map(str, arguments)], **options)


def lines(*arguments, **options):
    result = run(*arguments, **options)
    assert result.exit_code == 0, result.stderr
    return [json.loads(line) for line in result.stdout.splitlines()]


def test_the_command_lists_genuine_tables_with_their_records(page):
    [line] = lines(page)
    assert (line["id"], line["table_index"], line["genuine"]) == (f"{page}#1", 1, True)
    assert (line["type"], line["key_column"], line["records"]) == ("horizontal", 0, RECORDS)
    assert (line["origin"], line["context"]["title"]) == ("predicted", "Towns")
    assert 0.5 < line["genuine_probability"] <= 1
    assert "html" not in line


def test_all_lists_each_table_with_roles_and_grid_only_with_none(page):
    assert [(t["genuine"], bool(t["roles"])) for t in lines(page, "--all")] == [
        (False, True),
        (True, True),
    ]
    grids = lines("-", "--grid-only", "--html", input=PAGE)
    assert [(t["genuine"], t["roles"], t["html"][:6]) for t in grids] == [
        (None, None, "<table")
    ] * 2


def test_grids_alone_have_their_context_on_request(page):
    assert lines(page, "--grid-only")[1]["context"] is None
    assert lines(page, "--grid-only", "--context")[1]["context"] == lines(page)[0]["context"]


def test_gold_is_answered_under_its_own_ids_and_its_labels_are_ignored(page):
    gold = page.with_name("gold.jsonl")
    own = {"id": "a", "page": page.name, "table_index": 1, "genuine": False, "batch": 2}
    misfit = {"id": 7, "html": LAYOUT, "roles": [["label", "value"]]}
    gold.write_text(f"{json.dumps(own)}\n{json.dumps(misfit)}\n")
    found = [(t["id"], t["genuine"], t.get("batch")) for t in lines(gold, "--all")]
    assert found == [("a", True, 2), (7, False, None)]


def test_its_own_output_can_be_read_again(page):
    first = run(page, "--all").stdout
    again = lines("-", "--grid-only", input=first)
    assert [t["grid"] for t in again] == [json.loads(line)["grid"] for line in first.splitlines()]


def test_two_jobs_give_the_same_bytes(page):
    paths = [page] * 600
    assert run(*paths, "--grid-only", "--jobs", 2).stdout == run(*paths, "--grid-only").stdout != ""


def test_a_bad_file_is_named_and_fails_the_command_but_not_the_rest(page):
    result = run(page.with_name("no.html"), page)
    assert (result.exit_code, len(result.stdout.splitlines())) == (1, 1)
    assert "no.html: No such file or directory." in result.stderr


@pytest.mark.parametrize(
    ("options", "message"),
    [
        (["--roles", "classifier"], "must be fitted first"),
        (["--grid-only", "--roles", "th"], "need no model"),
        (["--format", "nquads", "--grid-only"], "need roles"),
        (["--embedded"], "needs --format nquads"),
    ],
)
def test_options_that_cannot_work_are_refused(page, options, message):
    result = run(page, *options)
    assert (result.exit_code != 0, result.stdout, message in result.stderr) == (True, "", True)


def test_csv_has_a_line_for_each_value(page):
    text = run(page, "--format", "csv").stdout_bytes.decode("utf-8-sig")
    rows = list(csv.DictReader(io.StringIO(text)))
    assert [(row["record"], row["field"], row["value"]) for row in rows[1:6]] == [
        ("0", "Code", "007"),
        ("0", "Change", "-5"),
        ("1", "Town", "Birch"),
        ("1", "Code", "012"),
        ("1", "Change", "'=1+1"),
    ]


def test_xlsx_has_a_sheet_for_each_table(page):
    book = openpyxl.load_workbook(io.BytesIO(run(page, "--format", "xlsx").stdout_bytes))
    assert (book.sheetnames, list(book["Table 1"].values)) == (["Table 1", "Sources"], ROWS)


def test_the_library_gives_the_same_tables_from_a_path_markup_or_bytes(page):
    assert [table.to_dict() for table in extraction.extract(page)] == lines(page)
    for source in (str(page), PAGE, PAGE.encode(), [page]):
        [table] = extraction.extract(source)
        assert (table.grid, table.roles[0]) == ([list(row) for row in ROWS], ["label"] * 3)
        assert table.to_dataframe().to_dict("records") == table.records == RECORDS


def test_the_library_raises_if_nothing_can_be_read_and_warns_if_something_can(page):
    with pytest.raises(InputError, match=r"no\.html: No such file"):
        extraction.extract(page.with_name("no.html"))
    with pytest.warns(ProblemWarning, match=r"no\.html"):
        assert len(extraction.extract([page.with_name("no.html"), page])) == 1


def test_grids_need_no_heavy_library(page):
    script = (
        f"import sys, extraction; assert extraction.extract({str(page)!r}, grid_only=True);"
        "print({'django', 'numpy', 'sklearn', 'selenium', 'dimod'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", script], text=True) == "set()\n"
