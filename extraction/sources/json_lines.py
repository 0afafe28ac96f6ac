"""Files of JSON records, as pages."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import groupby
from typing import IO

import orjson

from extraction.errors import InputError
from extraction.sources.folders import Folder, neighbour, saved_resources
from extraction.sources.gold_jsonl import GoldLine, read_line
from extraction.sources.page import Page, Problem


def read_json(
    stream: IO[bytes], name: str, folder: Folder, member: str
) -> Iterator[Page | Problem]:
    for path, group in groupby(_lines(stream, name), lambda x: getattr(x, "page", None)):
        if path:
            lines = list(group)
            target = neighbour(member, path)
            folder.claimed.add(target)
            yield Page(
                folder.name_of(target),
                folder.read(target),
                resources=saved_resources(folder, target),
                entries=tuple(x.entry for x in lines),
            )
            continue
        for x in group:
            yield (
                x
                if isinstance(x, Problem)
                else Page(
                    f"{name}:{x.entry.line}",
                    x.html,
                    entries=(replace(x.entry, table_index=0),),
                    bare=True,
                )
            )


def _lines(stream: IO[bytes], name: str) -> Iterator[GoldLine | Problem]:
    for number, line in enumerate(stream, 1):
        if line.strip():
            try:
                yield read_line(orjson.loads(line), number)
            except (InputError, ValueError) as error:
                yield Problem(f"{name}:{number}", str(error))
