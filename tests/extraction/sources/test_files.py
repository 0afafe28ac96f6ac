import bz2
import gzip
import io
import lzma
import os
from compression import zstd

import pytest

from extraction import limits
from extraction.sources.page import Problem
from extraction.sources.reading import read_stream
from tests.extraction.sources.files import (
    PAGE,
    SAVED,
    SHEET,
    grids,
    jsonl,
    read,
    read_file,
    tar_of,
    write,
    zip_of,
)

PLAIN = b"<table><td>a</table>"
MHTML = b"""From: <Saved by Blink>
MIME-Version: 1.0
Content-Type: multipart/related; type="text/html"; boundary="B"

--B
Content-Type: text/html; charset=windows-1252
Content-Transfer-Encoding: quoted-printable
Content-Location: https://www.example.org/a/

<link rel=3Dstylesheet href=3D"../s.css"><link rel=3Dstylesheet href=3D"cid:c@blink">
<table><td><i>9</i><b>8</b>caf=E9
--B
Content-Type: text/css
Content-Transfer-Encoding: base64
Content-Location: https://www.example.org/s.css

aXtkaXNwbGF5Om5vbmV9
--B
Content-Type: text/css
Content-Location: cid:c@blink

b{display:none}
--B--
""".replace(b"\n", b"\r\n")


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.zip", zip_of(SAVED)),
        ("A.ZIP", zip_of({name.replace("/", "\\"): data for name, data in SAVED.items()})),
        ("a.tar", tar_of({f"./d/{name}": data for name, data in SAVED.items()})),
        ("a.tgz", tar_of(SAVED, "w:gz")),
        ("a.tar.xz", tar_of(SAVED, "w:xz")),
        ("a.tar.zst", tar_of(SAVED, "w:zst")),
        ("nested.zip", zip_of({"in.tar.gz": tar_of({"in.zip": zip_of(SAVED)}, "w:gz")})),
        ("no-suffix", zip_of({**SAVED, "__MACOSX/._p.html": b"\0", ".DS_Store": b"\0"})),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_saved_page_keeps_its_styles_in_any_archive(tmp_path, name, content):
    tables, problems = read_file(tmp_path, name, content)
    assert (grids(tables), problems) == ([[["1"]]], [])


def test_a_saved_page_keeps_its_styles_alone_and_in_its_folder(tmp_path):
    write(tmp_path, SAVED)
    for path in (tmp_path, tmp_path / "p.html"):
        tables, problems = read(path)
        assert (grids(tables), problems) == ([[["1"]]], [])


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.html.gz", gzip.compress(PLAIN)),
        ("a.html.bz2", bz2.compress(PLAIN)),
        ("a.html.zst", zstd.compress(PLAIN)),
        ("a.xz", lzma.compress(PLAIN)),
        ("A.HTM", b"text first " + PLAIN),
        ("index.php?id=3", b"\n<!DOCTYPE html>" + PLAIN),
        ("a.txt", PLAIN.decode().encode("utf-16")),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_page_is_known_by_its_content(tmp_path, name, content):
    assert grids(read_file(tmp_path, name, content)[0]) == [[["a"]]]


def test_a_stream_is_read_like_a_file():
    [page] = read_stream(io.BytesIO(zip_of(SAVED)), "upload")
    assert (page.name, page.content) == ("upload/p.html", PAGE)


def test_mhtml_keeps_its_address_encoding_and_styles(tmp_path):
    [table], problems = read_file(tmp_path, "saved", MHTML)
    assert (table.grid.rows, table.site, problems) == ([["café"]], "example.org", [])


def test_mhtml_that_is_cut_short_is_refused(tmp_path):
    assert read_file(tmp_path, "saved", MHTML[:-30]) == ([], [Problem("saved", "It is cut short.")])


@pytest.mark.parametrize(
    ("name", "text"),
    [("p_files/styles", "1"), ("p_files/index.php", "1"), ("a.css@v=2", "1"), ("my_files/a", "91")],
)
def test_a_sheet_may_have_any_name_only_among_the_saved_parts(tmp_path, name, text):
    page = PAGE.replace(b"p_files/a%20b.css", name.encode())
    tables, _ = read(write(tmp_path, {"p.html": page, name: SHEET}) / "p.html")
    assert grids(tables) == [[[text]]]


def test_bad_files_are_named_and_sink_nothing(tmp_path):
    bad = {"a.zip": zip_of(SAVED)[:60], "b.html": bytes(50), "c.html": b"", "d.pdf": b"%PDF-1.7"}
    folder = write(
        tmp_path / "in", {**bad, "e.html.gz": gzip.compress(PLAIN)[:-9], "z.html": PLAIN}
    )
    os.mkfifo(folder / "f.html")
    tables, problems = read(folder)
    assert [table.id for table in tables] == ["in/z.html#0"]
    assert [(problem.name, problem.fatal) for problem in problems] == [
        (f"in/{name}", name != "d.pdf") for name in [*bad, "e.html.gz", "f.html"]
    ]


def test_a_missing_or_useless_path_is_a_fault(tmp_path):
    assert read(tmp_path / "no.html")[1] == [Problem("no.html", "No such file or directory.")]
    assert [problem.fatal for problem in read_file(tmp_path, "a.pdf", b"%PDF-1.7")[1]] == [True]


@pytest.mark.parametrize("pack", [bytes, gzip.compress])
def test_a_tar_that_is_cut_short_gives_what_it_has_and_says_so(tmp_path, pack):
    whole = pack(tar_of({"a.html": PLAIN, "b.html": PLAIN + os.urandom(50_000).hex().encode()}))
    tables, problems = read_file(tmp_path, "a.tar", whole[: len(whole) // 2])
    assert grids(tables) == [[["a"]]]
    assert (problems[-1].name, "cut short" in problems[-1].reason) == ("a.tar", True)


def test_nothing_outside_a_folder_is_read(tmp_path):
    outside = write(tmp_path, {"secret.html": PLAIN, "secret.css": SHEET}) / "secret.html"
    lines = [
        {"page": path, "table_index": 0} for path in ("../secret.html", str(outside), "l.html")
    ]
    files = {"gold.jsonl": jsonl(*lines), "p.html": PAGE.replace(b"p_files/a%20b", b"../secret")}
    folder = write(tmp_path / "in", files)
    (folder / "l.html").symlink_to(outside)
    (tmp_path / "in.tar").write_bytes(tar_of({**files, "l.html": str(outside)}))

    for path in (folder, tmp_path / "in.tar"):
        tables, problems = read(path)
        assert grids(tables) == [[["91"]]]
        assert len(problems) == 4


def test_an_archive_that_unpacks_to_too_much_is_refused(tmp_path, monkeypatch):
    monkeypatch.setattr(limits, "ARCHIVE_FREE_BYTES", limits.MEGABYTE)
    bomb = zip_of({"a.html": PLAIN, "b.html": b" " * 3 * limits.MEGABYTE, "c.html": PLAIN})
    tables, [problem] = read_file(tmp_path, "a.zip", bomb)
    assert (len(tables), problem.name) == (1, "a.zip")
    assert problem.reason.startswith("It unpacks to more than 1 MB")


def test_archives_within_archives_have_a_limit(tmp_path):
    content = PLAIN
    for _ in range(limits.ARCHIVE_NESTING + 1):
        content = gzip.compress(content)
    assert "nested past the limit" in read_file(tmp_path, "a.gz", content)[1][0].reason


def test_a_page_past_the_limit_costs_that_page(tmp_path):
    large = PLAIN + b" " * limits.PAGE_BYTES
    tables, problems = read_file(tmp_path, "a.zip", zip_of({"a.html": large, "b.html": PLAIN}))
    assert len(tables) == 1
    assert problems == [Problem("a.zip/a.html", "It is larger than the limit of 64 MB.")]


def test_of_a_release_only_the_gold_is_read(tmp_path):
    line = jsonl({"id": "t", "page": "pages/p.html", "table_index": 0})
    release = {"croissant.json": b"{}", "SHA256SUMS": b"", "wdc/t.json": b'{"relation":[["a"]]}'}
    release |= {"jsonl/train.jsonl": line, "jsonl/test.jsonl": b"", "jsonl/pages/p.html": PLAIN}
    tables, problems = read_file(
        tmp_path, "r.zip", zip_of({f"r/{n}": c for n, c in release.items()})
    )
    assert ([table.id for table in tables], [p for p in problems if p.fatal]) == (["t"], [])
