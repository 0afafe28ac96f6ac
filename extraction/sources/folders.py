"""Files that belong together, on disk or in an archive. No name reaches outside its folder."""

import os
import posixpath
import re
from abc import ABC, abstractmethod
from collections.abc import Iterator
from pathlib import Path
from typing import IO, Final
from urllib.parse import unquote

from extraction import limits
from extraction.errors import InputError, LimitError
from extraction.sources.page import Resource, ResourceLoader

SAVED_PARTS: Final = re.compile(
    r"[_.-](?:files?|Dateien|fichiers|archivos|arquivos|ficheiros|bestanden|pliki|filer)/"
)
"""The folder in which a browser saves a page's styles and images."""

_SHEET: Final = re.compile(
    r"(?:\.css(?:\.download|@[^/]*)?|/css\d?(?:\(\d+\))?|/load(?:\(\d+\))?\.php)$", re.I
)


class Folder(ABC):
    def __init__(self, name: str) -> None:
        self.name = name
        self.claimed: set[str] = set()
        """Pages that a gold file here has named, and that are not read a second time."""

    @abstractmethod
    def members(self) -> Iterator[str]:
        """The files, as relative paths with forward slashes."""

    @abstractmethod
    def open(self, member: str) -> IO[bytes]:
        """Raises `FileNotFoundError` for what is not a plain file of this folder."""

    def name_of(self, member: str) -> str:
        return posixpath.join(self.name, printable(member))

    def read(self, member: str) -> bytes:
        with self.open(member) as stream:
            return read_limited(stream)


class DiskFolder(Folder):
    def __init__(self, path: Path, name: str) -> None:
        super().__init__(name)
        self.root = path.resolve()

    def members(self) -> Iterator[str]:
        unreadable: list[OSError] = []
        for parent, folders, files in os.walk(self.root, onerror=unreadable.append):
            folders.sort()
            # Listed, though not followed, so that opening them says why they are left out.
            links = [name for name in folders if Path(parent, name).is_symlink()]
            prefix = Path(parent).relative_to(self.root).as_posix()
            for name in sorted(files + links):
                yield name if prefix == "." else f"{prefix}/{name}"
        yield from (os.path.relpath(error.filename, self.root) for error in unreadable)

    def open(self, member: str) -> IO[bytes]:
        path = self.root / member
        if "/" in member or path.is_symlink() or member == "..":
            path = Path(os.path.realpath(path))
            if not path.is_relative_to(self.root):
                raise FileNotFoundError("It lies outside the folder.")
        if not path.is_file():
            cause = (
                "It is not a file that can be read." if path.exists() else "There is no such file."
            )
            raise FileNotFoundError(cause)
        return path.open("rb")


class NoFolder(Folder):
    """What a stream lies in."""

    def members(self) -> Iterator[str]:
        return iter(())

    def open(self, member: str) -> IO[bytes]:
        raise FileNotFoundError("There is no such file.")


def printable(name: str) -> str:
    """A file's name may hold bytes that are not UTF-8, which no output could take."""
    return name.encode(errors="backslashreplace").decode()


def read_limited(stream: IO[bytes], limit: int = limits.PAGE_BYTES) -> bytes:
    chunks = []
    size = 0
    while chunk := stream.read(limits.MEGABYTE // 8):
        chunks.append(chunk)
        size += len(chunk)
        if size > limit:
            raise LimitError(f"It is larger than the limit of {limits.megabytes(limit)}.")
    return b"".join(chunks)


def neighbour(member: str, path: str) -> str:
    """The member that `path` names when it is written in `member`."""
    joined = posixpath.normpath(posixpath.join(posixpath.dirname(member), path.replace("\\", "/")))
    if joined.startswith(("/", "../")) or "\0" in joined:
        raise FileNotFoundError("It lies outside the folder.")
    return joined


def saved_resources(folder: Folder, member: str) -> ResourceLoader:
    """The style sheets and images that were saved beside a page."""
    stem = posixpath.splitext(member)[0]

    def load(address: str) -> Resource | None:
        path, _, query = address.partition("?")
        if ":" in path or path.startswith("//"):
            return None
        # wget keeps the query in the file's name; a mirrored site's root is the folder's.
        for name in (f"{path}?{query}", path) if query else (path,):
            try:
                target = neighbour(
                    "" if name.startswith("/") else member, unquote(name).lstrip("/")
                )
                # A browser saves a sheet under any name. Images are known by their first bytes.
                own = target.startswith(stem) and SAVED_PARTS.match(target, len(stem))
                sheet = own or _SHEET.search(path)
                return Resource("text/css" if sheet else "", folder.read(target))
            except OSError, InputError:
                continue
        return None

    return ResourceLoader(load)
