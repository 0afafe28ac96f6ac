"""Store a small home and its backup for later versions to open: `python -m tests.stored.make`."""

import json
import shutil
from importlib.metadata import version
from pathlib import Path
from zipfile import ZIP_LZMA, ZipFile

from tests.servers import scratch_django
from tests.stored.contents import contents

FOLDER = Path(__file__).parent / version("tablegold")
PAGES = 6


def write_corpus(folder):
    from annotator.workflows.demo import CORPUS

    shutil.copytree(CORPUS, folder)
    lines = (CORPUS / "gold.jsonl").read_text().splitlines(keepends=True)
    pages = sorted({json.loads(line)["page"] for line in lines})[:PAGES]
    kept = [line for line in lines if json.loads(line)["page"] in pages]
    (folder / "gold.jsonl").write_text("".join(kept))
    return folder / "gold.jsonl"


def fill_home(gold):
    from django.contrib.auth.models import User

    from annotator.jobs.waiting import run_here
    from annotator.projects.members import add_member
    from annotator.training.tasks import retrain
    from annotator.workflows.projects import create_project
    from tests.annotator.lived_in import live_in

    project = create_project(name="Harbour", notice="Model-labelled, with simulated judges.")
    owner, *judges = (
        add_member(project=project, user=User.objects.create_user(f"simulated-{n}"), role=role)
        for n, role in enumerate(["owner", "judge", "judge"])
    )
    live_in(project, owner=owner, judges=judges, gold=gold)
    options = {"methods": {"roles": ["quantum"]}, "folds": 2, "curve": False}
    run_here(retrain, project=project, title="Retraining", **options)


def store(home):
    from django.db import connection

    from annotator.workflows.backups.writing import write_backup

    FOLDER.mkdir()  # What a version has stored is never made again.
    write_backup(FOLDER / "backup.zip")
    connection.cursor().execute("VACUUM")
    connection.close()
    with ZipFile(FOLDER / "home.zip", "w", ZIP_LZMA) as archive:
        for path in [home / "tablegold.sqlite3", *(home / "files").rglob("*")]:
            archive.write(path, path.relative_to(home))
    (FOLDER / "contents.json").write_text(json.dumps(contents(), indent=1) + "\n")


if __name__ == "__main__":
    with scratch_django(TABLEGOLD_SECRET_KEY="not a secret") as scratch:
        fill_home(write_corpus(scratch / "corpus"))
        store(scratch / "home")
