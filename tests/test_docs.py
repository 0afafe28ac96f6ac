"""The manual's commands run, and its links and settings are true."""

import json
import re
import subprocess
import sys
import zipfile
from collections import Counter
from pathlib import Path

import pytest

from annotator.cli.main import MODULES
from annotator.projects.accounts import create_token
from tests.servers import Server, own_home, shared_home

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def blocks(page, language):
    text = (ROOT / "docs" / page).read_text()
    return "\n".join(re.findall(rf"^```{language}\n(.*?)^```", text, re.MULTILINE | re.DOTALL))


@pytest.fixture
def clone(tmp_path):
    (tmp_path / "fixtures").symlink_to(ROOT / "fixtures")
    return tmp_path


@pytest.mark.own_home
def test_the_tutorial_s_commands_run(clone):
    environment = own_home(clone / "home")
    environment["PATH"] = f"{Path(sys.executable).parent}:{environment['PATH']}"
    subprocess.run(
        ["sh", "-exc", blocks("tutorial.md", "sh")], cwd=clone, env=environment, check=True
    )

    def verdicts(path):
        return Counter(json.loads(line)["genuine"] for line in path.read_text().splitlines())

    assert verdicts(clone / "gold.jsonl") == verdicts(ROOT / "fixtures/demo/gold.jsonl")
    assert verdicts(clone / "tables.jsonl")[True] > 50
    assert zipfile.is_zipfile(clone / "tutorial.zip")


def test_the_api_s_script_runs_the_whole_loop(transactional_db, owner, clone):
    token = create_token(user=owner.user, name="Script")
    with Server(shared_home()) as server:
        script = subprocess.run(
            [sys.executable, "-c", blocks("api.md", "python")],
            cwd=clone,
            env={"URL": server.url, "TOKEN": token},
            capture_output=True,
            text=True,
            timeout=600,
        )
    assert script.returncode == 0, script.stderr
    assert "Gold tables: 153" in script.stdout
    assert zipfile.ZipFile(clone / "release.zip").testzip() is None


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    prose = re.sub(r"```.*?```|`[^`]*`", "", page.read_text(), flags=re.DOTALL)
    links = re.findall(r"\]\((?!https?:|#)([^)#]+)", prose)
    assert [link for link in links if not (page.parent / link).exists()] == []


def test_the_readme_lists_every_page():
    readme = PAGES[0].read_text()
    assert [page.name for page in PAGES[1:] if f"docs/{page.name}" not in readme] == []


def test_every_command_and_setting_is_documented():
    commands = (ROOT / "docs/commands.md").read_text()
    assert [name for name in MODULES if f"`{name} " not in commands] == []

    sources = [*ROOT.glob("annotator/**/*.py"), *ROOT.glob("extraction/**/*.py")]
    settings = {name for path in sources for name in re.findall(r"TABLEGOLD_\w+", path.read_text())}
    manual = "".join(page.read_text() for page in PAGES)
    assert sorted(name for name in settings if name not in manual) == []
