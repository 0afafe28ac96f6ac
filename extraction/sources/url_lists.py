"""A list of URLs: one a line, or in a column of a spreadsheet."""

import csv
import re
from collections.abc import Iterator
from typing import Final

from extraction.sources.kinds import decoded
from extraction.sources.page import Fetches, Page, Problem

_URL: Final = re.compile(r"(?:https?://|www\.)\S", re.IGNORECASE)
_SEPARATORS: Final = "\t;,"


def read_url_list(content: bytes, name: str, fetcher: Fetches) -> Iterator[Page | Problem]:
    urls, problems = listed_urls(content, name)
    yield from problems
    yield from fetcher.pages(urls)


def listed_urls(content: bytes, name: str) -> tuple[list[str], list[Problem]]:
    """Each URL once. Lines above the first are a title or a header; `#` starts a comment."""
    lines = decoded(content).splitlines()
    # A URL may hold commas, so only a spreadsheet's file is split at them.
    spreadsheet = name.lower().endswith((".csv", ".tsv"))
    separator = max(_SEPARATORS, key=lambda mark: sum(mark in line for line in lines[:100]))
    urls: dict[str, None] = {}
    problems = []
    for number, line in enumerate(lines, 1):
        if line.lstrip().startswith("#") or not line.strip(' "' + _SEPARATORS):
            continue
        fields = next(csv.reader([line[:8000]], delimiter=separator if spreadsheet else "\t"))
        url = next((field.strip() for field in fields if _URL.match(field.strip())), None)
        if url:
            urls[f"https://{url}" if url[0] in "wW" else url] = None
        elif urls:
            problems.append(Problem(f"{name}, line {number}", "It has no http or https address."))
    return list(urls), problems
