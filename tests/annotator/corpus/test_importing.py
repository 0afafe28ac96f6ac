import gzip
import json
import os
import signal

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from annotator.corpus import importing, preparing
from annotator.gold.adjudication import decide
from annotator.models import Gold, Import, Item, Words
from annotator.workflows.importing import import_pages, import_paths, run_share, short_names
from extraction.labels import Labels
from extraction.sources.page import Page
from tests.annotator.tables import add_tables, numbered_markup

TABLE = "<table><tr><th>Port<th>Ships<tr><td>Kiel<td>12</table>"
ROLES = [["label", "label"], ["value", "value"]]


@pytest.fixture
def import_lines(project, tmp_path):
    def run(*lines, name="gold.jsonl"):
        (tmp_path / name).write_text("".join(json.dumps(line) + "\n" for line in lines))
        return import_paths(project=project, paths=[tmp_path / name])

    return run


def numbered_pages(count):
    return [Page(f"{number}.html", numbered_markup(number)) for number in range(count)]


def test_only_leaf_tables_are_queued(project):
    page = Page("a.html", f"<table><tr><td>{TABLE}</table><table></table>")
    report = import_pages(project=project, pages=[page], names=["a.html"])

    assert (report.found, report.new_tables, report.queued) == (3, 3, 1)
    assert Item.objects.get().table.rows == [["Port", "Ships"], ["Kiel", "12"]]


def test_identical_tables_are_judged_once_and_keep_their_occurrences(project, import_lines):
    report = import_lines(
        {"id": 1, "url": "https://www.a.co.uk/x", "html": TABLE, "note": [1]},
        {"id": "b", "site": "b", "html": TABLE},
    )

    assert (report.new_tables, report.repeats, Item.objects.count()) == (1, 1, 1)
    assert list(project.occurrences.order_by("pk").values_list("given_id", "site", "extra")) == [
        (1, "a.co.uk", {"note": [1]}),
        ("b", "b", {}),
    ]


def test_a_moved_file_adds_nothing(project, tmp_path):
    (tmp_path / "pages").mkdir()
    (tmp_path / "pages/a.html").write_text(TABLE)
    (tmp_path / "pages/gold.jsonl").write_text(json.dumps({"html": numbered_markup(1)}))
    import_paths(project=project, paths=[tmp_path / "pages"])

    again = import_paths(project=project, paths=sorted((tmp_path / "pages").iterdir()))

    assert (again.found, again.known, again.queued) == (2, 2, 0)
    assert (project.occurrences.count(), project.pages.count()) == (2, 1)


def test_a_file_that_lost_a_line_or_its_name_adds_nothing(project, import_lines):
    lines = [{"id": number, "html": numbered_markup(number)} for number in range(3)]
    import_lines(*lines)

    assert import_lines(*lines[1:]).new_occurrences == 0
    assert import_lines(*lines, name="renamed.jsonl").new_occurrences == 0
    assert import_lines(lines[0] | {"from": "elsewhere"}, name="other.jsonl").new_occurrences == 1


@pytest.mark.parametrize("order", [1, -1])
@pytest.mark.parametrize("together", [True, False])
def test_a_page_and_the_gold_about_it_make_one_occurrence(project, tmp_path, order, together):
    lines = [{"id": name, "page": "a.html", "table_index": 0, "mine": name} for name in "xy"]
    (tmp_path / "a.html").write_text(TABLE + numbered_markup(1))
    (tmp_path / "gold.jsonl").write_text("\n".join(map(json.dumps, lines)))
    paths = [tmp_path / "a.html", tmp_path / "gold.jsonl"][::order]
    for each in 2 * ([paths] if together else [[path] for path in paths]):
        import_paths(project=project, paths=each)

    found = [(each.given_id, each.extra) for each in project.occurrences.all()]
    assert sorted(found) == [("a.html#1", {}), ("x", {"mine": "x"}), ("y", {"mine": "y"})]


def test_names_do_not_tell_where_the_files_were(tmp_path):
    assert short_names([tmp_path / "a/x.html", tmp_path / "b/x.html"]) == ["a/x.html", "b/x.html"]
    assert short_names([tmp_path / "pages/../saved/"]) == ["saved"]


def test_labels_become_gold_and_are_not_queued(import_lines):
    report = import_lines({"html": TABLE, "roles": ROLES, "type": "horizontal"})

    gold = Gold.objects.get()
    assert (gold.labels, gold.origin) == (Labels(True, "horizontal", "LLVV"), "imported")
    assert (report.labels, report.queued, report.complete) == (1, 0, True)


def test_misfit_labels_are_refused_with_the_line_and_both_shapes(project, import_lines):
    report = import_lines({"html": TABLE}, {"html": numbered_markup(1), "roles": ROLES})

    assert report.failures == [
        ["gold.jsonl, line 2", "Its roles are 2 x 2, but its grid is 3 x 3."]
    ]
    assert (project.tables.count(), report.complete) == (1, False)


def test_a_contradiction_of_gold_goes_to_adjudication(project, import_lines):
    import_lines({"html": TABLE, "genuine": True})
    report = import_lines({"html": TABLE, "genuine": False}, name="other.jsonl")

    assert report.conflicting == [
        [
            "other.jsonl, line 1",
            "It contradicts the table's gold, so the table waits for adjudication.",
        ]
    ]
    assert (project.tables.get().status, Gold.objects.count()) == ("disputed", 0)


def test_a_decision_outlasts_an_import_and_the_report_says_so(project, owner, import_lines):
    import_lines({"html": TABLE})
    decide(member=owner, table=project.tables.get(), labels=Labels(False))
    report = import_lines({"html": TABLE, "genuine": True})

    assert (Gold.objects.get().genuine, report.conflicts) == (False, 1)
    assert "stands" in report.conflicting[0][1]


def test_a_prediction_never_becomes_gold(project, import_lines):
    line = {"html": TABLE, "roles": ROLES, "origin": "predicted", "records": [], "mine": 1}
    report = import_lines(line)

    assert (report.predictions, report.queued, Gold.objects.count()) == (1, 1, 0)
    assert project.occurrences.get().extra == {"mine": 1}


def test_text_that_databases_refuse_is_replaced(project, import_lines):
    import_lines({"id": "a\0", "grid": [["x\0", "\\u0000"]], "site": "s" * 9000, "k": {"\0": 1}})

    occurrence = project.occurrences.get()
    assert occurrence.table.rows == [["x\ufffd", "\\u0000"]]
    assert (occurrence.given_id, occurrence.extra) == ("a\ufffd", {"k": {"\ufffd": 1}})
    assert len(occurrence.site) < preparing.SITE_CHARACTERS


def test_a_bad_file_is_reported_and_the_rest_is_imported(project, tmp_path):
    (tmp_path / "a.html.gz").write_bytes(gzip.compress(TABLE.encode())[:20])
    (tmp_path / "b.html").write_text(TABLE)
    (tmp_path / "c.pdf").write_bytes(b"%PDF-1.7")
    report = import_paths(project=project, paths=[tmp_path])

    assert [name for name, _ in report.failures] == [f"{tmp_path.name}/a.html.gz"]
    assert [name for name, _ in report.skips] == [f"{tmp_path.name}/c.pdf"]
    assert report.new_tables == 1


def test_a_parser_crash_costs_one_page(project, monkeypatch):
    def crash_on_one(page):
        if page.name == "1.html":
            os.kill(os.getpid(), signal.SIGKILL)
        return preparing.prepare_page(page)

    monkeypatch.setattr(importing, "prepare_page", crash_on_one)
    report = import_pages(project=project, pages=numbered_pages(3), names=["pages"])

    assert (report.new_tables, [name for name, _ in report.failures]) == (2, ["1.html"])


def test_an_interrupted_import_goes_on_where_it_stopped(project, monkeypatch):
    monkeypatch.setattr(importing, "BLOCK_PAGES", 4)
    monkeypatch.setattr(importing, "BATCH_TABLES", 2)
    source = Import.objects.create(project=project)

    def stop(report):
        if report.found == 6:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        run_share(source=source, pages=numbered_pages(14), watch=stop)
    assert project.tables.count() == 6
    run_share(source=source, pages=numbered_pages(14))

    report = importing.finish_import(source)
    assert (report.found, report.new_tables, report.queued, report.known) == (14, 14, 14, 0)
    assert Words.objects.count() == 14


def test_shares_leave_each_others_blocks_alone(project, monkeypatch):
    monkeypatch.setattr(importing, "BLOCK_PAGES", 4)
    source = Import.objects.create(project=project)
    source.blocks.create(number=1, share=1)

    run_share(source=source, pages=numbered_pages(10), share=0)
    assert project.tables.count() == 6
    run_share(source=source, pages=numbered_pages(10), share=1)

    assert importing.finish_import(source).found == project.tables.count() == 10


def test_queries_do_not_grow_with_the_tables(project):
    def queries(count):
        with CaptureQueriesContext(connection) as captured:
            add_tables(project, [{"genuine": True}, {}] * count)
        return len(captured)

    queries(1)
    assert queries(2) == queries(30)
