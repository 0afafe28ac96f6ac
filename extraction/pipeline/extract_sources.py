"""Whatever a user may give `extract`, as pages."""

import io
import re
import sys
from collections.abc import Iterable, Iterator
from functools import cached_property
from itertools import groupby
from os import PathLike
from os.path import exists
from pathlib import Path
from typing import TYPE_CHECKING

from extraction.sources.kinds import may_have_table
from extraction.sources.page import Page, Problem
from extraction.sources.reading import Scan, read_pages, read_stream

if TYPE_CHECKING:
    from extraction.sources.fetching import Fetcher

Source = str | bytes | PathLike[str] | Page


class _LazyFetcher:
    """Most runs fetch nothing, and need not wait for HTTP and TLS to be imported."""

    def __init__(self, allow_private: bool) -> None:
        self.allow_private = allow_private

    @cached_property
    def fetcher(self) -> Fetcher:
        from extraction.sources.fetching import Fetcher

        return Fetcher(self.allow_private)

    def pages(self, urls: Iterable[str]) -> Iterator[Page | Problem]:
        return self.fetcher.pages(urls)


def source_pages(
    sources: Iterable[Source], *, allow_private: bool = False, scan: Scan = may_have_table
) -> Iterator[Page | Problem]:
    """A source is a path, a URL, markup, a file's bytes, a `Page`, or `-` for standard input."""
    fetcher = _LazyFetcher(allow_private)
    for are_urls, group in groupby(sources, _is_url):
        if are_urls:
            yield from fetcher.pages(map(str, group))
            continue
        for source in group:
            if isinstance(source, Page):
                yield source
            elif isinstance(source, bytes):
                yield from read_stream(io.BytesIO(source), "input", scan=scan)
            elif source == "-":
                yield from read_stream(sys.stdin.buffer, "stdin", fetcher=fetcher, scan=scan)
            elif isinstance(source, str) and _is_markup(source):
                yield Page("input", source)
            else:
                yield from read_pages([Path(source)], fetcher=fetcher, scan=scan)


def _is_url(source: Source) -> bool:
    return isinstance(source, str) and bool(re.fullmatch(r"(?i)https?://\S+", source))


def _is_markup(text: str) -> bool:
    # Unlike `Path.exists`, this does not raise for a name that is too long.
    return bool(re.search("<[a-zA-Z!]", text)) and not exists(text)  # noqa: PTH110
