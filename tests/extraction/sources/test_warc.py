import gzip
import io
from compression import zstd

import brotlicffi
import pytest

from extraction.sources.reading import read_stream
from tests.extraction.sources.files import SHEET, grids, read_file

PAGE = b"<link rel=stylesheet href=/old.css><TABLE><td><i>9</i>1</table>"


def record(url, body, status="200 OK", **headers):
    headers = {"Content_Type": "text/html", **headers}
    lines = "".join(f"{name.replace('_', '-')}: {value}\r\n" for name, value in headers.items())
    block = f"HTTP/1.1 {status}\r\n{lines}\r\n".encode() + body
    head = (
        f"WARC/1.0\r\nWARC-Type: response\r\nWARC-Target-URI: http://example.org/{url}\r\n"
        f"Content-Type: application/http; msgtype=response\r\nContent-Length: {len(block)}\r\n\r\n"
    )
    return head.encode() + block + b"\r\n\r\n"


RECORDS = [
    record("a", PAGE, Last_Modified="Tue, 04 Aug 2015 15:50:24 GMT"),
    record("b", "<table><td>Слива".encode("koi8-r"), Content_Type="text/html; charset=koi8-r"),
    record("no-table", b"<p>words"),
    record("missing", b"<table><td>not found", status="404 Not Found"),
    record("old.css", b"", status="301 Moved", Location="/new.css"),
    record("new.css", SHEET, Content_Type="text/css"),
    record("c", gzip.compress(PAGE), Content_Encoding="gzip"),
    record("d", brotlicffi.compress(PAGE), Content_Encoding="br"),
    record("e", b"7\r\n<table>\r\n5\r\n<td>e\r\n0\r\n\r\n", Transfer_Encoding="chunked"),
]
WHOLE = b"".join(RECORDS)


@pytest.mark.parametrize(
    "content",
    [WHOLE, b"".join(map(gzip.compress, RECORDS)), gzip.compress(WHOLE)],
    ids=["plain", "gzip by record", "gzip as a whole"],
)
def test_pages_come_with_their_headers_and_styles(tmp_path, content):
    tables, [note] = read_file(tmp_path, "crawl", content)
    assert grids(tables) == [[["1"]], [["Слива"]], [["1"]], [["1"]], [["e"]]]
    assert (tables[0].url, tables[0].site) == ("http://example.org/a", "example.org")
    assert tables[0].context["last_modified"] == "Tue, 04 Aug 2015 15:50:24 GMT"
    assert not note.fatal
    assert note.reason.startswith("Passed over 1 pages that have no table, and 2 responses")


def test_a_page_and_its_styles_may_be_sent_in_zstandard(tmp_path):
    sheet = record(
        "old.css", zstd.compress(SHEET), Content_Type="text/css", Content_Encoding="zstd"
    )
    content = record("a", zstd.compress(PAGE), Content_Encoding="zstd") + sheet
    tables, problems = read_file(tmp_path, "crawl", content)
    assert (grids(tables), problems) == ([[["1"]]], [])


def test_reading_runs_ahead_only_for_a_resource_and_loses_no_page():
    stream = io.BytesIO(WHOLE + record("big", bytes(500_000), Content_Type="video/mp4"))
    pages = read_stream(stream, "crawl")
    assert next(pages).resources.get("/old.css").content == SHEET
    assert stream.tell() < 250_000
    assert [page.url[-1] for page in list(pages)[:-1]] == ["b", "c", "d", "e"]


@pytest.mark.parametrize(
    "content",
    [
        RECORDS[1] + RECORDS[0][:-12],
        gzip.compress(RECORDS[1]) + gzip.compress(RECORDS[0])[:-40],
        RECORDS[1] + b"garbage\r\n" + RECORDS[0],
    ],
    ids=["cut", "cut gzip", "garbage"],
)
def test_a_damaged_archive_gives_the_whole_pages_before_and_says_so(tmp_path, content):
    tables, [problem] = read_file(tmp_path, "crawl.warc", content)
    assert (grids(tables), problem.name, problem.fatal) == ([[["Слива"]]], "crawl.warc", True)


@pytest.mark.parametrize(
    ("encoding", "body"), [("gzip", gzip.compress(PAGE)[:10] + PAGE), ("zstd", b"(\xb5/\xfd..")]
)
def test_a_page_that_cannot_be_unpacked_is_named(tmp_path, encoding, body):
    content = record("a", body, Content_Encoding=encoding) + RECORDS[1]
    tables, [problem] = read_file(tmp_path, "crawl", content)
    assert grids(tables) == [[["Слива"]]]
    assert (problem.name, problem.fatal) == ("crawl/http://example.org/a", True)
