"""Paths, read as pages."""

import gzip
import zipfile
from collections.abc import Iterable, Iterator
from pathlib import Path

from extraction.sources.folders import DiskFolder, Folder, saved_resources
from extraction.sources.json_lines import read_json
from extraction.sources.page import Page, Problem


class ZipFolder(Folder):
    def __init__(self, path, name):
        super().__init__(name)
        self.archive = zipfile.ZipFile(path)

    def members(self):
        return (n for n in self.archive.namelist() if not n.endswith("/"))

    def open(self, member):
        try:
            return self.archive.open(member)
        except KeyError as error:
            raise FileNotFoundError(member) from error


def read_pages(paths: Iterable[str | Path]) -> Iterator[Page | Problem]:
    for path in map(Path, paths):
        if path.is_dir() or path.suffix == ".zip":
            folder = (DiskFolder if path.is_dir() else ZipFolder)(path, str(path))
            for member in sorted(folder.members(), key=lambda m: ".json" not in m):
                if member not in folder.claimed:
                    yield from _read(folder, member)
        else:
            yield from _read(DiskFolder(path.parent, str(path.parent)), path.name)


def _read(folder: Folder, member: str) -> Iterator[Page | Problem]:
    name = folder.name_of(member)
    if ".jsonl" in member:
        with folder.open(member) as stream:
            yield from read_json(
                gzip.open(stream) if member.endswith(".gz") else stream, name, folder, member
            )
    elif ".htm" in member.lower():
        yield Page(name, folder.read(member), resources=saved_resources(folder, member))
    else:
        yield Problem(name, "It is not a page.", fatal=False)
