"""Small files of each kind, made in memory."""

import io
import json
import tarfile
import zipfile

from extraction.sources.page import Problem
from extraction.sources.reading import read_pages
from extraction.tables.reading import read_tables

PAGE = b"<link rel=stylesheet href='p_files/a%20b.css'><table><td><i>9</i>1</table>"
SHEET = b"i{display:none}"
SAVED = {"p.html": PAGE, "p_files/a b.css": SHEET}


def zip_of(files):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return buffer.getvalue()


def tar_of(files, mode="w"):
    """A member that is a string is a link to that path."""
    buffer = io.BytesIO()
    with tarfile.open(fileobj=buffer, mode=mode) as archive:
        for name, content in files.items():
            member = tarfile.TarInfo(name)
            if isinstance(content, str):
                member.type, member.linkname, content = tarfile.SYMTYPE, content, b""
            member.size = len(content)
            archive.addfile(member, io.BytesIO(content))
    return buffer.getvalue()


def jsonl(*records):
    return "".join(json.dumps(record) + "\n" for record in records).encode()


def write(folder, files):
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content)
    return folder


def read(path, **options):
    """The tables and the problems. All pages are listed first, as a caller with a batch does."""
    found = []
    for item in list(read_pages([path], names=[path.name], **options)):
        found += [item] if isinstance(item, Problem) else read_tables(item)
    problems = [item for item in found if isinstance(item, Problem)]
    return [item for item in found if not isinstance(item, Problem)], problems


def read_file(folder, name, content, **options):
    return read(write(folder, {name: content}) / name, **options)


def grids(tables):
    return [table.grid.rows for table in tables]
