"""Paths, read as pages. Whatever cannot be read becomes a `Problem`, and reading goes on."""

import io
import os
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import IO, Final, cast

from extraction import limits
from extraction.errors import InputError, LimitError
from extraction.sources import kinds
from extraction.sources.archives import (
    COMPRESSIONS,
    Allowance,
    ArchiveTooLargeError,
    TarArchive,
    ZipArchive,
    spooled,
)
from extraction.sources.folders import (
    SAVED_PARTS,
    DiskFolder,
    Folder,
    NoFolder,
    printable,
    read_limited,
    saved_resources,
)
from extraction.sources.json_files import read_json
from extraction.sources.mhtml import read_mhtml
from extraction.sources.page import Fetches, Page, Problem
from extraction.sources.url_lists import read_url_list

Found = Iterator[Page | Problem]
Scan = Callable[[bytes], bool]

_UNKNOWN: Final = "It is not HTML, MHTML, JSON, WARC, ARC, an archive or a list of URLs."


@dataclass(frozen=True, slots=True)
class _File:
    name: str
    """As messages show it."""
    folder: Folder
    member: str
    scan: Scan
    fetcher: Fetches | None = None
    named: bool = True
    """The user named this very file, so it must be of use."""
    allowance: Allowance | None = None
    depth: int = 0


def read_pages(
    paths: Iterable[str | Path],
    *,
    names: Sequence[str] | None = None,
    fetcher: Fetches | None = None,
    scan: Scan = kinds.may_have_table,
) -> Found:
    """The pages in files, folders and archives.

    `names` replace the paths in ids and messages. Without a `fetcher`, no list of URLs is
    fetched. `scan` picks the pages of a web archive that are worth parsing.
    """
    for place, path in enumerate(map(Path, paths)):
        name = printable(names[place] if names else path.as_posix())
        if path.is_dir():
            folder = DiskFolder(path, name)
            yield from _read_folder(_File(name, folder, "", scan), folder)
            continue
        folder = DiskFolder(path.parent, name.rpartition("/")[0])
        try:
            with path.open("rb") as stream:
                yield from _read(_File(name, folder, path.name, scan, fetcher), stream)
        except (InputError, OSError) as error:
            yield _problem(name, error)


def read_stream(
    stream: IO[bytes],
    name: str,
    *,
    fetcher: Fetches | None = None,
    scan: Scan = kinds.may_have_table,
) -> Found:
    """As `read_pages`, for one file that has no folder, such as standard input."""
    try:
        buffered = io.BufferedReader(cast(io.RawIOBase, stream))
        yield from _read(_File(name, NoFolder(""), "", scan, fetcher), buffered)
    except (InputError, OSError) as error:
        yield _problem(name, error)


def _problem(name: str, error: Exception) -> Problem:
    cause = getattr(error, "strerror", None)
    return Problem(name, f"{cause}." if cause else str(error))


def _read_folder(outer: _File, folder: Folder) -> Found:
    # Gold files come first, so that the pages which they name are not read a second time.
    members = sorted(kinds.inputs(list(folder.members())), key=kinds.names_no_pages)
    if not members:
        yield Problem(outer.name, "It is empty.", fatal=outer.named)
    for member in members:
        if member in folder.claimed:
            continue
        name, allowance = folder.name_of(member), outer.allowance
        file = _File(name, folder, member, outer.scan, None, False, allowance, outer.depth)
        try:
            with folder.open(member) as stream:
                yield from _read(file, allowance.meter(stream) if allowance else stream)
        except (InputError, OSError) as error:
            if allowance and isinstance(error, ArchiveTooLargeError):
                raise
            yield _problem(name, error)


def _read(file: _File, stream: IO[bytes], suffix: str = "") -> Found:
    head = cast(io.BufferedReader, stream).peek(kinds.HEAD_BYTES)[: kinds.HEAD_BYTES]
    inner_name = file.name.removesuffix(suffix)
    kind = kinds.kind_of(inner_name, head) if head else None

    if kind == "html":
        resources = saved_resources(file.folder, file.member)
        yield Page(file.name, read_limited(stream), resources=resources)
    elif kind == "json":
        yield from read_json(stream, file.name, file.folder, file.member, named=file.named)
    elif kind == "mhtml":
        yield read_mhtml(read_limited(stream), file.name)
    elif kind == "warc":
        from extraction.sources.warc import read_warc

        yield from read_warc(stream, file.name, file.scan)
    elif kind == "urls":
        yield from _read_urls(file, stream)
    elif kind is not None:
        yield from _unpack(file, stream, kind)
    elif file.named or not SAVED_PARTS.search(file.member):
        expected = file.named or kinds.claims_to_be_input(inner_name)
        if not head and not file.named and ".jsonl" in inner_name:
            expected = False  # A release has a file for each split, even for one with no tables.
        yield Problem(file.name, _UNKNOWN if head else "It is empty.", fatal=expected)


def _read_urls(file: _File, stream: IO[bytes]) -> Found:
    if file.fetcher is None:
        reason = "It is a list of URLs, which is fetched only if given by itself."
        yield Problem(file.name, reason, fatal=file.named)
        return
    yield from read_url_list(read_limited(stream), file.name, file.fetcher)


def _unpack(file: _File, stream: IO[bytes], kind: str) -> Found:
    if file.depth >= limits.ARCHIVE_NESTING:
        raise LimitError(f"Its archives are nested past the limit of {limits.ARCHIVE_NESTING}.")
    on_disk = stream.seekable() and not isinstance(file.folder, NoFolder)
    allowance = file.allowance or Allowance(os.fstat(stream.fileno()).st_size if on_disk else None)
    file = replace(file, allowance=allowance, depth=file.depth + 1)
    if kind in COMPRESSIONS:
        with COMPRESSIONS[kind].open(stream) as unpacked:
            yield from _read(file, allowance.meter(unpacked), suffix=f".{kind}")
        return

    # A handle of its own, since pages may ask for their images after this one is closed.
    copy, fault = (os.fdopen(os.dup(stream.fileno()), "rb"), None) if on_disk else spooled(stream)
    copy.seek(0)
    archive = (ZipArchive if kind == "zip" else TarArchive)(copy, file.name)
    yield from _read_folder(file, archive)
    if fault := fault or archive.fault:
        raise fault
