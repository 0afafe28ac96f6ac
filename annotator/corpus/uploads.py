"""Uploaded files, kept in storage until a worker has imported them."""

import shutil
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from uuid import uuid4

from django.core.files import File
from django.core.files.storage import FileSystemStorage, default_storage

from annotator.corpus.preparing import clean
from annotator.models import Project

NAME_BYTES = 200


def save_uploads(project: Project, files: Sequence[File[bytes]]) -> list[str]:
    """Give their storage names. They lie side by side, so that a page finds its style sheet."""
    folder, saved = f"projects/{project.pk}/uploads/{uuid4().hex}", []
    try:
        for file in files:
            name = clean(file.name or "").encode()[-NAME_BYTES:].decode(errors="ignore")
            saved.append(default_storage.save(f"{folder}/{name}", file))
    except BaseException:
        delete_uploads(saved)
        raise
    return saved


@contextmanager
def local_paths(uploads: Sequence[str]) -> Iterator[list[Path]]:
    if isinstance(default_storage, FileSystemStorage):
        yield [Path(default_storage.path(name)) for name in uploads]
        return
    with TemporaryDirectory() as folder:
        paths = [Path(folder, Path(name).name) for name in uploads]
        for name, path in zip(uploads, paths, strict=True):
            with default_storage.open(name) as stored, path.open("wb") as copy:
                shutil.copyfileobj(stored, copy)
        yield paths


def delete_uploads(uploads: Sequence[str]) -> None:
    for name in uploads:
        default_storage.delete(name)
    for folder in {name.rpartition("/")[0] for name in uploads}:
        with suppress(OSError):
            default_storage.delete(folder)
