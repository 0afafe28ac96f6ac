"""The files in Django's storage. A project's own lie below `projects/<id>/`."""

import posixpath
from collections.abc import Iterator

from django.core.files.storage import default_storage


def stored_files(folder: str = "") -> Iterator[str]:
    try:
        folders, files = default_storage.listdir(folder)
    except FileNotFoundError:
        return
    for name in sorted(files):
        yield posixpath.join(folder, name)
    for name in sorted(folders):
        yield from stored_files(posixpath.join(folder, name))


def delete_folder(folder: str) -> None:
    for name in stored_files(folder):
        default_storage.delete(name)
