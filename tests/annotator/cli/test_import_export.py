import gc
import gzip
import json

import pytest
from click.testing import CliRunner

from annotator.cli import export, importing
from annotator.cli.main import main
from annotator.models import Job, Project
from annotator.releases import jsonl
from tests.annotator.tables import add_tables, numbered_markup


@pytest.fixture
def run(db, monkeypatch, tmp_path):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(gc, "freeze", lambda: None)
    for module in (importing, export):
        monkeypatch.setattr(module, "start_django", lambda: None)
    return lambda *arguments: CliRunner().invoke(main, arguments, catch_exceptions=False)


def test_export_import_export_gives_the_same_file(project, run, tmp_path):
    add_tables(project, [{"genuine": False, "mine": 1}, {"genuine": True, "type": "matrix"}])

    assert run("export", "Harbour", "-o", "a.jsonl.gz").exit_code == 0
    assert run("import", "Copy", "a.jsonl.gz").stdout.startswith("Read 2 tables, and added 2.")
    assert Job.objects.get().kind == "suggest"
    again = run("export", "copy", "-o", "-")
    assert again.stdout_bytes == gzip.decompress((tmp_path / "a.jsonl.gz").read_bytes())


def test_a_bad_line_is_named_and_the_status_is_1(run, tmp_path):
    (tmp_path / "a.jsonl").write_text(json.dumps({"html": numbered_markup(1)}) + "\n{broken\n")
    result = run("import", "Ports", "a.jsonl")

    assert (result.exit_code, Project.objects.get().tables.count()) == (1, 1)
    assert "Not imported: a.jsonl, line 2: It is not valid JSON" in result.stderr


def test_a_folder_without_pages_is_no_success(run, tmp_path):
    (tmp_path / "report.pdf").write_bytes(b"%PDF-1.7")
    assert run("import", "Ports", ".").exit_code == 1


def test_export_says_what_it_left_out(project, run, tmp_path):
    add_tables(project, [{"genuine": False}, {}])
    assert "Left out: 1 table still to be judged." in run("export", "Harbour", "-o", "a.csv").stderr
    assert (tmp_path / "a.csv").read_text().startswith("id,table,")

    assert run("export", "Harbour", "-o", "b.jsonl", "--finished").exit_code == 1
    assert not (tmp_path / "b.jsonl").exists()


def test_a_failed_export_keeps_the_earlier_file(project, run, tmp_path, monkeypatch):
    def fail(record):
        raise OSError("No space left on device")

    add_tables(project, [{"genuine": False}])
    (tmp_path / "a.jsonl").write_text("earlier")
    monkeypatch.setattr(jsonl, "dump_line", fail)

    assert run("export", "Harbour", "-o", "a.jsonl").exit_code == 1
    assert [(path.name, path.read_text()) for path in tmp_path.iterdir()] == [
        ("a.jsonl", "earlier")
    ]
