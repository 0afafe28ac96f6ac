"""WARC and ARC files, read in one pass.

A page's styles and images may come anywhere in the archive, so they are set aside on disk as they
pass. If one is asked for before it has passed, reading runs ahead, and the pages met on the way
wait on disk too. Memory stays flat either way.
"""

import pickle
import sqlite3
import weakref
import zlib
from collections.abc import Callable, Iterator
from compression import zstd
from dataclasses import replace
from functools import partial
from io import BufferedReader, BytesIO
from types import SimpleNamespace
from typing import IO, Any, Final, cast

from warcio.archiveiterator import ArchiveIterator
from warcio.exceptions import ArchiveLoadFailed
from warcio.statusandheaders import StatusAndHeadersParserException

from extraction.errors import InputError, LimitError
from extraction.sources.archives import ArchiveTooLargeError
from extraction.sources.folders import read_limited
from extraction.sources.kinds import kind_of
from extraction.sources.page import Page, Problem, Resource, ResourceLoader
from extraction.sources.web import HTML_TYPES, absolute, content_type

_PARTS: Final = ("text/css", "image/", "font/", "application/font", "application/x-font")
_MOST_REDIRECTS: Final = 5
# warcio meets a record without an address with an `AttributeError`.
_BROKEN: Final = (
    ArchiveLoadFailed,
    StatusAndHeadersParserException,
    AttributeError,
    ValueError,
    zlib.error,
)


def read_warc(
    stream: IO[bytes], name: str, scan: Callable[[bytes], bool]
) -> Iterator[Page | Problem]:
    archive = _Archive(stream, name, scan)
    found = False
    while item := archive.next():
        found = True
        if isinstance(item, Page):
            item = replace(
                item, resources=ResourceLoader(partial(archive.resource, item.url or ""))
            )
        yield item
    if archive.without_table or archive.others or not found:
        yield Problem(
            name,
            f"Passed over {archive.without_table:,} pages that have no table, and "
            f"{archive.others:,} responses that are errors, redirects or not pages.",
            fatal=False,
        )


def _body(record: Any, encoding: str | None) -> bytes:
    content = read_limited(record.content_stream())
    # warcio gives a body that it cannot unpack as it is, and it does not know Zstandard.
    packing = encoding and kind_of("", content[:16])
    if packing == "zst":
        with zstd.open(BytesIO(content)) as unpacked:
            return read_limited(cast(IO[bytes], unpacked))
    if packing == "gz":
        raise zlib.error
    return content


class _Archive:
    def __init__(self, stream: IO[bytes], name: str, scan: Callable[[bytes], bool]) -> None:
        self.name = name
        self.scan = scan
        self.without_table = self.others = 0
        self.records = self._records(stream)
        self.store = sqlite3.connect("", check_same_thread=False)  # A temporary file.
        weakref.finalize(self, self.store.close)
        self.store.executescript(
            "CREATE TABLE resource (url TEXT PRIMARY KEY, type TEXT, content BLOB, moved TEXT);"
            "CREATE TABLE waiting (place INTEGER PRIMARY KEY, item BLOB)"
        )

    def next(self) -> Page | Problem | None:
        row = self.store.execute(
            "SELECT place, item FROM waiting ORDER BY place LIMIT 1"
        ).fetchone()
        if row is None:
            return next(filter(None, self.records), None)
        self.store.execute("DELETE FROM waiting WHERE place = ?", row[:1])
        item: Page | Problem = pickle.loads(row[1])  # Written by `_find`, a moment ago.
        return item

    def resource(self, base: str, address: str) -> Resource | None:
        url = absolute(base, address)
        for _ in range(_MOST_REDIRECTS):
            row = self._find(url)
            if row is None or row[2] is None:
                return row and Resource(row[0], row[1])
            url = row[2]
        return None

    def _find(self, url: str) -> Any:
        query = "SELECT type, content, moved FROM resource WHERE url = ?"
        while (row := self.store.execute(query, [url]).fetchone()) is None:
            item = next(self.records, False)
            if item is False:
                break
            if item:
                self.store.execute("INSERT INTO waiting (item) VALUES (?)", [pickle.dumps(item)])
        return row

    def _records(self, stream: IO[bytes]) -> Iterator[Page | Problem | None]:
        """One item for each response; `None` where it is not a page."""
        try:
            # `read` would drop what it had gathered when it meets a damaged place.
            source = SimpleNamespace(read=cast(BufferedReader, stream).read1)
            for record in ArchiveIterator(source, arc2warc=True):
                if record.length is None:
                    raise ValueError("a record has no length")
                if record.rec_type in ("response", "resource"):
                    yield self._response(record)
                while record.raw_stream.read(65536):
                    pass
                if getattr(record.raw_stream, "limit", 0):
                    raise InputError("It is cut short in the middle of a record.")
        except InputError as error:
            yield Problem(self.name, str(error))
        except _BROKEN as error:
            yield Problem(self.name, f"It is damaged, and the rest was not read ({error!s:.80}).")

    def _response(self, record: Any) -> Page | Problem | None:
        url = (record.rec_headers.get_header("WARC-Target-URI") or "").strip("<>")
        headers = record.http_headers or record.rec_headers
        status = record.http_headers.get_statuscode() if record.http_headers else "200"
        media_type, charset = content_type(headers.get_header("Content-Type"))
        name = f"{self.name}/{url}"
        page = media_type in HTML_TYPES or not media_type

        if status.startswith("3") and (moved := headers.get_header("Location")):
            self._keep(url, None, None, absolute(url, moved))
        if status != "200" or not (page or media_type.startswith(_PARTS)):
            self.others += 1
            return None
        try:
            content = _body(record, headers.get_header("Content-Encoding"))
        except ArchiveTooLargeError:
            raise
        except LimitError as error:
            return Problem(name, str(error), fatal=page)
        except zlib.error, zstd.ZstdError, EOFError:
            return Problem(name, "Its compression is damaged.", fatal=page)

        if not page:
            self._keep(url, media_type, content, None)
        elif not self.scan(content):
            self.without_table += 1
        elif not getattr(record.raw_stream, "limit", 0) or record.raw_stream.read(1):
            modified = headers.get_header("Last-Modified")
            return Page(name, content, url=url, charset=charset, last_modified=modified)
        return None

    def _keep(self, url: str, kind: str | None, content: bytes | None, moved: str | None) -> None:
        row = [absolute("", url), kind, content, moved]
        self.store.execute("INSERT OR REPLACE INTO resource VALUES (?, ?, ?, ?)", row)
