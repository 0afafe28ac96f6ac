"""Files of JSON records: gold JSONL, WDC and DWTC tables, and Label Studio exports."""

import codecs
import io
import json
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import replace
from itertools import chain, count, groupby
from typing import IO, Any, cast

import orjson

from extraction import limits
from extraction.errors import InputError, LimitError
from extraction.sources.folders import Folder, neighbour, read_limited, saved_resources
from extraction.sources.gold_jsonl import GoldLine, read_line
from extraction.sources.kinds import UTF16_MARKS, suffix_of
from extraction.sources.label_studio import is_task, read_task
from extraction.sources.mhtml import read_mhtml
from extraction.sources.page import Page, Problem
from extraction.sources.wdc import read_wdc

Records = Iterator[tuple[int, Any]]
"""Each line's or item's number from 1, with its value or the `InputError` that it gave."""


def read_json(
    stream: IO[bytes], name: str, folder: Folder, member: str, *, named: bool = True
) -> Iterator[Page | Problem]:
    records = read_records(stream, lines=".jsonl" in name or ".ndjson" in name)
    first = next(records, None)
    if first is None or not (named or ".jsonl" in name or _is_table(first[1])):
        yield Problem(name, "It holds no tables.", fatal=named)
        return

    lines = (_gold_line(record, name, number) for number, record in chain([first], records))
    absent: list[str] = []
    for path, group in groupby(lines, lambda line: getattr(line, "page", None)):
        if path is None:
            yield from (line if isinstance(line, Problem) else _bare(line, name) for line in group)
            continue
        shared = cast(list[GoldLine], list(group))
        try:
            page = _named_page(folder, neighbour(member, path))
        except (InputError, OSError) as error:
            reason = f"Its page {path} cannot be read. {getattr(error, 'strerror', '') or error}"
            for line in shared:
                yield _bare(line, name) if line.html else Problem(_name(line, name), reason)
            absent += [path] * any(line.html for line in shared)
        else:
            yield replace(page, entries=tuple(line.entry for line in shared))
    if absent:
        yield Problem(
            name,
            f"{len(set(absent)):,} of the pages that it names, such as {absent[0]}, cannot be read "
            "from its folder. Their tables were read from the file itself, without their pages.",
            fatal=False,
        )


def _is_table(record: Any) -> bool:
    if not isinstance(record, dict):
        return isinstance(record, InputError)
    return is_task(record) or not record.keys().isdisjoint({"html", "page", "grid", "relation"})


def _gold_line(record: Any, name: str, number: int) -> GoldLine | Problem:
    try:
        if isinstance(record, InputError):
            raise record
        if not isinstance(record, dict):
            raise InputError("It is not a JSON object.")
        if "relation" in record and "html" not in record and "grid" not in record:
            return read_wdc(record, name, number)
        return read_task(record, number) if is_task(record) else read_line(record, number)
    except InputError as error:
        return Problem(f"{name}, line {number}", str(error))


def _name(line: GoldLine, name: str) -> str:
    return f"{name}, line {line.entry.line}"


def _bare(line: GoldLine, name: str) -> Page:
    entry = replace(line.entry, table_index=0) if line.page else line.entry
    return Page(_name(line, name), line.html or "", entries=(entry,), bare=True)


def _named_page(folder: Folder, member: str) -> Page:
    content, name = folder.read(member), folder.name_of(member)
    folder.claimed.add(member)
    if suffix_of(member) in (".mht", ".mhtml"):
        return read_mhtml(content, name)
    return Page(name, content, resources=saved_resources(folder, member))


def read_records(stream: IO[bytes], *, lines: bool = False) -> Records:
    """A value a line, streamed; or the items of one array; or one object over many lines.

    With `lines`, a first line that is broken is not taken for the start of a longer value.
    """
    if cast(Any, stream).peek(2).startswith(UTF16_MARKS):
        text = read_limited(stream, limits.JSON_BYTES).decode("utf-16", "replace")
        stream = io.BytesIO(text.encode())

    numbered = ((number, line) for number, line in zip(count(1), _lines(stream)) if line.strip())
    number, line = next(numbered, (0, b""))
    line = line.removeprefix(codecs.BOM_UTF8)
    first = _decode(line)
    opens = line.lstrip().startswith(b"[") or line.strip() == b"{"
    if isinstance(first, InputError) and number and (opens or not lines):
        line += read_limited(stream, limits.JSON_BYTES)
        first = _decode(line)
        if isinstance(first, InputError) and not opens:
            stream = io.BytesIO(line)
            yield from ((n, _decode(text)) for n, text in enumerate(stream, number) if text.strip())
            return

    if isinstance(first, list):
        yield from enumerate(first, 1)
    elif line.strip():
        yield number, first
    yield from ((number, _decode(line)) for number, line in numbered)


def _lines(stream: IO[bytes]) -> Iterable[bytes]:
    while line := stream.readline(limits.JSON_BYTES + 1):
        if len(line) > limits.JSON_BYTES:
            raise LimitError(f"A line is past the limit of {limits.megabytes(limits.JSON_BYTES)}.")
        yield line


def _decode(data: bytes) -> Any:
    with suppress(orjson.JSONDecodeError):
        return orjson.loads(data)
    try:
        text = data.decode()
    except UnicodeDecodeError:
        if b'"relation"' not in data:
            return InputError("It is not UTF-8. Save the file in that encoding.")
        text = data.decode("windows-1252", "replace")  # As a fifth of WDC's files are.
    try:
        # Python and pandas write a missing value as NaN. What is kept must be fit to write again.
        return orjson.loads(orjson.dumps(json.loads(text, parse_constant=lambda _: None)))
    except json.JSONDecodeError as error:
        place = f"line {error.lineno}" if b"\n" in data.strip() else f"character {error.pos + 1}"
        return InputError(f"It is not valid JSON at {place} ({error.msg}).")
    except (ValueError, TypeError, RecursionError) as error:
        return InputError(f"It is not valid JSON ({error}).")
