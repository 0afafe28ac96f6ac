"""Loading a backup into an empty home, on either database."""

import json
import zlib
from pathlib import Path
from typing import Any
from zipfile import BadZipFile, ZipFile

from django.conf import settings
from django.contrib.auth.models import User
from django.core.exceptions import SuspiciousFileOperation
from django.core.files import File
from django.core.files.storage import default_storage
from django.core.management import call_command
from django.core.management.color import no_style
from django.db import DataError, IntegrityError, connection, transaction
from django.db.migrations.executor import MigrationExecutor

from annotator.home import store_secret_key
from annotator.models import Project
from annotator.workflows.backups import FILES, FORMAT_VERSION, MANIFEST, ROWS, SECRET_KEY
from annotator.workflows.backups.rows import load_rows
from extraction.errors import InputError, TablegoldError

DAMAGE = (BadZipFile, zlib.error, EOFError, KeyError, ValueError, SuspiciousFileOperation)


def restore_backup(path: Path) -> dict[str, Any]:
    """Gives the manifest. If the backup is damaged, no row of it is kept."""
    if Project.objects.exists() or User.objects.count() > 1:
        raise TablegoldError(
            "This home already holds projects or accounts, and a restore would replace them. "
            "Point TABLEGOLD_HOME (and DATABASE_URL, if you use it) at an empty one."
        )
    try:
        with ZipFile(path) as archive:
            manifest: dict[str, Any] = json.loads(archive.read(MANIFEST))
            _restore(path, archive, manifest)
    except (*DAMAGE, DataError, IntegrityError) as error:
        raise InputError(f"{path} is not a whole Tablegold backup: {error}") from error
    return manifest


def _restore(path: Path, archive: ZipFile, manifest: dict[str, Any]) -> None:
    executor = MigrationExecutor(connection)
    targets = [(app, name) for app, name in manifest["migrations"]]
    if manifest["format_version"] > FORMAT_VERSION or set(targets) - set(
        executor.loader.graph.nodes
    ):
        raise InputError(f"{path} was made by a newer Tablegold. Upgrade this one first.")

    executor.migrate(targets)
    try:
        state = executor.loader.project_state(targets)
        with transaction.atomic():
            _replace_rows(archive, manifest, state.apps.get_models(include_auto_created=True))
            _replace_files(archive, manifest["files"])
            store_secret_key(settings.HOME, archive.read(SECRET_KEY).decode())
    finally:
        call_command("migrate", verbosity=0, skip_checks=True)


def _replace_rows(archive: ZipFile, manifest: dict[str, Any], models: list[Any]) -> None:
    by_table = {model._meta.db_table: model for model in models if not model._meta.proxy}
    connection.ops.execute_sql_flush(connection.ops.sql_flush(no_style(), list(by_table)))
    for table, described in manifest["tables"].items():
        with archive.open(f"{ROWS}{table}.jsonl") as lines:
            if load_rows(by_table[table], described["columns"], lines) != described["rows"]:
                raise ValueError(f"rows of {table} are missing")

    with connection.cursor() as cursor:
        for statement in connection.ops.sequence_reset_sql(no_style(), list(by_table.values())):
            cursor.execute(statement)
        if connection.vendor == "postgresql":
            cursor.execute("ANALYZE")  # Or the first queries are planned for empty tables.


def _replace_files(archive: ZipFile, names: list[str]) -> None:
    for name in names:
        default_storage.delete(name)
        with archive.open(FILES + name) as member:
            default_storage.save(name, File(member))
