"""Taking a backup while the app goes on working."""

import json
import shutil
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any
from zipfile import ZIP_DEFLATED, BadZipFile, ZipFile

from django.apps import apps
from django.conf import settings
from django.contrib.sessions.models import Session
from django.core.files.storage import default_storage
from django.db import connection, transaction
from django.db.migrations.loader import MigrationLoader
from django.db.models import Model

from annotator.projects.files import stored_files
from annotator.workflows.backups import FILES, FORMAT_VERSION, MANIFEST, ROWS, SECRET_KEY
from annotator.workflows.backups.rows import columns_of, dump_rows
from extraction.errors import TablegoldError


def write_backup(path: Path) -> dict[str, Any]:
    """Gives the manifest. The file appears only when it is whole, readable by its owner alone."""
    _check_target(path)
    path.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=path.parent, prefix=".backup-") as folder:
        draft = Path(folder, "backup.zip")
        draft.touch(mode=0o600)
        with ZipFile(draft, "w", ZIP_DEFLATED, compresslevel=1) as archive:
            # Rows first: a file is stored before any row names it.
            with _snapshot():
                tables = {
                    model._meta.db_table: _write_rows(archive, model)
                    for model in apps.get_models(include_auto_created=True)
                    if model is not Session and not model._meta.proxy
                }
            manifest = {
                "format_version": FORMAT_VERSION,
                "migrations": sorted(MigrationLoader(None).graph.leaf_nodes()),
                "tables": tables,
                "files": _write_files(archive),
            }
            # Judges' pseudonyms are made from it, and must stay the same after a move.
            archive.writestr(SECRET_KEY, settings.SECRET_KEY)
            archive.writestr(MANIFEST, json.dumps(manifest, indent=1))
        draft.replace(path)
    return manifest


def _check_target(path: Path) -> None:
    """An earlier backup may be replaced, but nothing else."""
    if not path.exists() or (path.is_file() and not path.stat().st_size):
        return
    with suppress(OSError, BadZipFile, KeyError, ValueError), ZipFile(path) as archive:
        if "migrations" in json.loads(archive.read(MANIFEST)):
            return
    raise TablegoldError(f"{path} exists and is not a backup. Name a new file.")


@contextmanager
def _snapshot() -> Iterator[None]:
    """One moment's view of the database, which holds up no writer."""
    if connection.vendor == "sqlite":
        with connection.cursor() as cursor:
            cursor.execute("BEGIN DEFERRED")  # `atomic` would take the write lock.
            try:
                yield
            finally:
                cursor.execute("ROLLBACK")
    else:
        with transaction.atomic(), connection.cursor() as cursor:
            cursor.execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ, READ ONLY")
            yield


def _write_rows(archive: ZipFile, model: type[Model]) -> dict[str, Any]:
    count = 0
    with archive.open(f"{ROWS}{model._meta.db_table}.jsonl", "w", force_zip64=True) as member:
        for line in dump_rows(model):
            member.write(line)
            count += 1
    return {"columns": [field.attname for field in columns_of(model)], "rows": count}


def _write_files(archive: ZipFile) -> list[str]:
    written = []
    for name in stored_files():
        # A job may remove its working files meanwhile.
        with (
            suppress(FileNotFoundError),
            default_storage.open(name) as source,
            archive.open(FILES + name, "w", force_zip64=True) as member,
        ):
            shutil.copyfileobj(source, member)
            written.append(name)
    return written
