"""What each released version stored still opens, whole."""

import json
import subprocess
import sys
from pathlib import Path
from zipfile import ZipFile

import pytest

from tests.servers import own_home, tablegold

VERSIONS = sorted(path.parent for path in Path(__file__).parent.glob("*/contents.json"))

pytestmark = [
    pytest.mark.own_home,
    pytest.mark.parametrize("stored", VERSIONS, ids=lambda folder: folder.name),
]


def assert_whole(home, stored):
    command = [sys.executable, "-m", "tests.stored.contents"]
    found = subprocess.check_output(command, env=own_home(home), cwd=stored.parents[2])
    assert json.loads(found) == json.loads((stored / "contents.json").read_text())


def test_a_home_opens_and_exports_its_gold(stored, tmp_path):
    with ZipFile(stored / "home.zip") as archive:
        archive.extractall(tmp_path / "home")
    assert_whole(tmp_path / "home", stored)

    export = tablegold("export", "harbour", "-o", tmp_path / "gold.jsonl")
    subprocess.run(export, env=own_home(tmp_path / "home"), check=True)
    lines = (tmp_path / "gold.jsonl").read_text().splitlines()
    assert {json.loads(line)["origin"] for line in lines} >= {
        "unanimous",
        "adjudicated",
        "imported",
    }


def test_a_backup_restores(stored, tmp_path):
    subprocess.run(tablegold("restore", stored / "backup.zip"), env=own_home(tmp_path), check=True)
    assert_whole(tmp_path, stored)
