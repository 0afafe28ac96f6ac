"""Reading named columns from CSV, as spreadsheets save it and people type it."""

import csv
import io
import re
import unicodedata
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path

from extraction import limits
from extraction.errors import InputError, LimitError
from extraction.sources.kinds import UTF16_MARKS

SEPARATORS = (",", ";", "\t", "|")

LINES_BEFORE_HEADER = 30

WORKBOOKS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")

_INVISIBLE = re.compile("[\0\u200b\u200e\u200f\ufeff]")

Columns = Mapping[str, Sequence[str]]
"""Each wanted column, with the other names that it goes by."""


def read_columns(path: Path, columns: Columns) -> Iterator[tuple[int, list[str]]]:
    """Each row that has anything in these columns, with its line number."""
    text = _text(path)
    separator, skipped, header = _find_header(path, text, columns)
    places = [header.index(name) for name in columns]
    width = max(place for place, name in enumerate(header) if name) + 1

    reader = csv.reader(io.StringIO(text, newline=None), delimiter=separator, skipinitialspace=True)
    try:
        for row in reader:
            fields = [_tidy(row[at]) if at < len(row) else "" for at in places]
            if reader.line_num <= skipped or not any(fields):
                continue
            if any(field.strip() for field in row[max(width, len(header)) :]):
                raise InputError(
                    f"{path}, line {reader.line_num}: there are more fields than the header has. "
                    f"Put quotes around text that holds “{separator}”."
                )
            if any("\n" in row[at].strip() for at in places if at < len(row)):
                raise InputError(
                    f"{path}, line {reader.line_num}: a field runs over several lines. "
                    "Look for a quotation mark above that is not closed."
                )
            # Files that were joined repeat their header.
            if [_column(field, columns) for field in fields] != list(columns):
                yield reader.line_num, fields
    except csv.Error as error:
        raise InputError(f"{path}, line {reader.line_num}: {error}.") from error


def _tidy(field: str) -> str:
    """What looks the same is the same."""
    return " ".join(unicodedata.normalize("NFKC", _INVISIBLE.sub("", field)).split())


def _text(path: Path) -> str:
    with path.open("rb") as file:
        content = file.read(limits.PAGE_BYTES + 1)
    if len(content) > limits.PAGE_BYTES:
        raise LimitError(f"{path} is larger than {limits.megabytes(limits.PAGE_BYTES)}.")
    if content.startswith(WORKBOOKS):
        raise InputError(f"{path} is a workbook or an archive. Save the sheet as CSV.")
    # Bytes of another encoding stay distinct this way, and names only need to be told apart.
    encoding = "utf-16" if content.startswith(UTF16_MARKS) else "utf-8-sig"
    return content.decode(encoding, "backslashreplace")


def _find_header(path: Path, text: str, columns: Columns) -> tuple[str, int, list[str]]:
    """The separator, the header's line, and what each of its fields stands for."""
    lines = io.StringIO(text[:100_000], newline=None).readlines()[:LINES_BEFORE_HEADER]
    for number, line in enumerate(lines, 1):
        for separator in SEPARATORS:
            fields = next(csv.reader([line], delimiter=separator, skipinitialspace=True), [])
            plain = [_plain(field) for field in fields]
            # A column under its own name wins over one under another.
            header = [
                name
                if name in columns or _column(name, columns) in plain
                else _column(name, columns)
                for name in plain
            ]
            if all(name in header for name in columns):
                if repeated := [name for name in columns if header.count(name) > 1]:
                    raise InputError(f"{path}, line {number}: two columns are “{repeated[0]}”.")
                return separator, number, header

    first = next((line.strip()[:100] for line in lines if line.strip()), None)
    found = f"Its first line is “{first}”." if first else "It is empty."
    raise InputError(f"{path} needs a header with the columns {', '.join(columns)}. {found}")


def _plain(field: str) -> str:
    return _tidy(field.replace("_", " ")).strip("# ").casefold()


def _column(field: str, columns: Columns) -> str:
    name = _plain(field)
    bare = name.removesuffix("id").removesuffix("name").strip()
    return next((each for each, others in columns.items() if bare in (each, *others)), name)
