import json
import subprocess
import zipfile

import pytest

from annotator.models import Project
from annotator.projects.deleting import delete_project
from annotator.workflows.backups.restoring import restore_backup
from annotator.workflows.backups.writing import write_backup
from annotator.workflows.projects import create_project
from extraction.errors import TablegoldError
from tests.servers import own_home, tablegold

pytestmark = pytest.mark.django_db(transaction=True)


def contents(path):
    """Rows as values, since PostgreSQL orders the keys of JSON in its own way."""
    with zipfile.ZipFile(path) as archive:
        return {
            name: [json.loads(line) for line in archive.open(name)]
            if name.startswith("rows/")
            else archive.read(name)
            for name in archive.namelist()
        }


def rewritten(path, change):
    copy = path.with_name("changed.zip")
    with zipfile.ZipFile(path) as source, zipfile.ZipFile(copy, "w") as target:
        for name in source.namelist():
            target.writestr(name, change(name, source.read(name)))
    return copy


def test_a_home_moves_to_sqlite_and_back_whole(lived_in, tmp_path, django_user_model):
    first, second, third = (tmp_path / f"{name}.zip" for name in ("first", "second", "third"))
    write_backup(first)
    for command in (tablegold("restore", first), tablegold("backup", second)):
        subprocess.run(command, env=own_home(tmp_path / "home"), check=True, capture_output=True)

    delete_project(project=lived_in, confirmation="Harbour")
    django_user_model.objects.all().delete()
    restore_backup(second)
    write_backup(third)

    assert len(contents(first)["rows/annotator_judgment.jsonl"]) == 8
    assert contents(first) == contents(second) == contents(third)
    assert create_project(name="Next").pk > lived_in.pk


def test_a_restore_replaces_no_project(project, tmp_path):
    write_backup(tmp_path / "backup.zip")
    with pytest.raises(TablegoldError, match="already holds projects"):
        restore_backup(tmp_path / "backup.zip")


@pytest.fixture
def backup(project, tmp_path):
    write_backup(tmp_path / "backup.zip")
    delete_project(project=project, confirmation="Harbour")
    return tmp_path / "backup.zip"


def test_a_backup_that_lacks_rows_restores_nothing(backup):
    damaged = rewritten(backup, lambda name, content: b"" if "_round." in name else content)
    with pytest.raises(TablegoldError, match=r"changed\.zip is not a whole Tablegold backup"):
        restore_backup(damaged)
    assert not Project.objects.exists()


def test_a_backup_from_a_later_version_asks_for_an_upgrade(backup):
    later = rewritten(backup, lambda _, content: content.replace(b"0001_initial", b"9999_later"))
    with pytest.raises(TablegoldError, match="newer Tablegold"):
        restore_backup(later)


def test_a_backup_overwrites_only_a_backup(backup, tmp_path):
    write_backup(backup)
    (tmp_path / "notes.txt").write_text("Mine")
    with pytest.raises(TablegoldError, match="is not a backup"):
        write_backup(tmp_path / "notes.txt")
    assert (tmp_path / "notes.txt").read_text() == "Mine"
    assert backup.stat().st_mode & 0o077 == 0
