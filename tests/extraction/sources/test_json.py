import gzip
import json
from datetime import UTC, datetime

import pytest
from hypothesis import given
from hypothesis import strategies as st

from extraction.errors import InputError
from extraction.grid import Grid, Span
from extraction.labels import Labels
from extraction.sources.gold_jsonl import KEYS, dump_line, gold_record, read_line
from extraction.sources.page import Problem
from extraction.sources.reading import read_pages
from tests.extraction.sources.files import grids, jsonl, read, read_file, write

HTML = "<table><tr><td>é<td>b</table>"
LINE = {"id": 1, "html": HTML, "roles": [["label", None]]}
TEXT = json.dumps(LINE, ensure_ascii=False)

values = st.recursive(
    st.none() | st.booleans() | st.integers(-3, 3) | st.sampled_from(["", "label", "matrix"]),
    lambda inner: st.lists(inner, max_size=4) | st.dictionaries(st.just("k"), inner),
    max_leaves=8,
)


@pytest.mark.parametrize(
    "content",
    [
        gzip.compress(f"{TEXT}\n{TEXT}".encode()),
        f"\r\n{TEXT}\r\n\r\n{TEXT}\r\n".encode("utf-8-sig"),
        f"{TEXT}\r\n{TEXT}\r\n".encode("utf-16"),
        json.dumps([LINE, LINE], indent=2).encode(),
        jsonl({**LINE, "type": float("nan")}, {**LINE, "genuine": 1, "roles": [["Label ", None]]}),
    ],
    ids=["gzip", "windows", "utf-16", "array", "pandas"],
)
def test_gold_reads_the_same_however_it_was_saved(tmp_path, content):
    tables, problems = read_file(tmp_path, "gold.jsonl", content)
    found = [(table.id, table.grid.rows, table.labels) for table in tables]
    assert (found, problems) == ([(1, [["é", "b"]], Labels(True, None, "L."))] * 2, [])


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        (b'{"html": "<ta\n', "not valid JSON"),
        (TEXT.encode("latin-1") + b"\n", "not UTF-8"),
        (b"3\n", "not a JSON object"),
        (jsonl({"id": 1}), 'neither "html" nor "page"'),
        (jsonl({"id": 2**64 + 1, "html": HTML}), "more than 64 bits"),
        (jsonl({"html": "<p>"}), "no table"),
        (jsonl({**LINE, "genuine": "yes"}), '"genuine" must be'),
        (jsonl({**LINE, "genuine": False}), "not genuine"),
        (jsonl({**LINE, "roles": [["header", None]]}), "A role must be"),
        (
            jsonl({**LINE, "roles": [["label"], ["value"]]}),
            "roles are 2 x 1, but its grid is 1 x 2",
        ),
        (jsonl({**LINE, "grid": [["a", "b"]], "spans": [[0, 1, 1, 2]]}), "outside the 1 x 2 grid"),
        (jsonl({**LINE, "format_version": 2}), "a newer Tablegold"),
    ],
)
def test_a_bad_line_is_named_and_the_next_is_read(tmp_path, line, cause):
    tables, [problem] = read_file(tmp_path, "gold.jsonl", line + jsonl(LINE))
    assert (len(tables), problem.name, problem.fatal) == (1, "gold.jsonl, line 1", True)
    assert cause in problem.reason


@given(st.dictionaries(st.sampled_from(sorted(KEYS)), values))
def test_any_record_is_read_or_refused_in_words(record):
    try:
        line = read_line({"html": HTML, **record})
    except InputError as error:
        message = str(error)
        assert message.endswith(".")
    else:
        assert line.html or line.page


def test_a_written_line_reads_back_the_same():
    fields = {
        "id": {"any": [1]},
        "url": "http://example.org/",
        "site": "example.org",
        "grid": Grid([["a", "a"], ["b", ""]], (Span(0, 0, 1, 2),)),
        "labels": Labels(True, "other", "LLN."),
        "origin": "adjudicated",
        "extra": {"batch": 3},
    }
    line = read_line(json.loads(dump_line(gold_record(**fields, html=HTML))))
    assert ({name: getattr(line.entry, name) for name in fields}, line.html) == (fields, HTML)


def test_the_lines_of_one_page_share_it_and_it_wins_over_html(tmp_path):
    lines = [{"page": "pages/p.html", "table_index": index, "html": HTML} for index in (1, 0)]
    page = b"<table><td>x</table><table><td>y</table><table><td>unnamed</table>"
    write(tmp_path, {"gold.jsonl": jsonl(*lines), "pages/p.html": page})
    assert len(list(read_pages([tmp_path]))) == 1
    assert grids(read(tmp_path)[0]) == [[["y"]], [["x"]]]


def test_without_its_page_a_line_is_read_from_its_html_and_that_is_said(tmp_path):
    line = {"page": "p.html", "table_index": 4, "html": HTML}
    tables, [problem] = read_file(tmp_path, "gold.jsonl", jsonl(line))
    assert (grids(tables), problem.fatal) == ([[["é", "b"]]], False)
    assert "such as p.html" in problem.reason


def test_a_table_index_without_a_page_is_refused_where_it_could_mean_another_table():
    assert read_line({"html": HTML, "table_index": 1}).entry.table_index == 0
    with pytest.raises(InputError, match="several tables"):
        read_line({"html": HTML * 2, "table_index": 1})


def test_wdc_is_turned_to_rows_and_its_guesses_are_no_labels(tmp_path):
    record = {
        "relation": [["City", "Köln"], ["<b>", "1"]],
        "url": "http://www.example.org/a",
        "pageTitle": "Cities",
        "tableType": "RELATION",
        "TableContextTimeStampAfterTable": "{40=In 2015, it grew, 37=© 2014}",
    }
    content = json.dumps(record, ensure_ascii=False).encode("windows-1252")
    [table], _ = read_file(tmp_path, "17_0.json", content)
    assert (table.id, table.site, table.labels) == ("17_0.json", "example.org", None)
    assert table.grid.rows == [["City", "<b>"], ["Köln", "1"]]
    assert table.context["dated_sentences"] == ["In 2015, it grew", "© 2014"]
    assert table.entry.extra == {"wdc": {"tableType": "RELATION"}}


def annotation(judge, *choices, **fields):
    return {"completed_by": judge, "result": [{"value": {"choices": list(choices)}}], **fields}


def test_label_studio_gives_each_judge_s_last_answer(tmp_path):
    annotations = [
        annotation(2, "Layout", updated_at="2025-02-01T09:00:00Z"),
        annotation(2, "genuine", updated_at="2025-01-01T09:00:00Z"),
        annotation({"id": 3, "email": "b@example.org"}, "Genuine table", "Entity"),
        annotation(4, "genuine", was_cancelled=True),
    ]
    tasks = [
        {"id": 9, "data": {"text": HTML, "source": "s"}, "annotations": annotations},
        {"id": 10, "data": {"text": HTML}, "annotations": [annotation(2, "maybe")]},
    ]
    [table], problems = read_file(tmp_path, "export.json", json.dumps(tasks, indent=1).encode())
    assert (table.id, table.labels, table.entry.extra) == (9, None, {"source": "s"})
    assert sorted(table.entry.answers) == [
        ("b@example.org", Labels(True, "vertical"), None),
        ("label-studio-2", Labels(False), datetime(2025, 2, 1, 9, tzinfo=UTC)),
    ]
    reason = "The choices 'maybe' do not say either genuine or layout."
    assert problems == [Problem("export.json, line 2", reason)]


@pytest.mark.parametrize(
    ("name", "tables"),
    [
        ("wdc-t2dv2.zip", 779),
        ("dwtc-sample.json.gz", 31),
        ("label-studio-export.json", 3),
        ("cells/imtqa.jsonl.gz", 885),
        ("warc/aut_example.arc.gz", 594),
        ("warc/aut_example.warc.gz", 594),
        ("warc/warcio_example-iana.org-chunked.warc", 1),
    ],
)
def test_real_corpora_are_read_whole(reference, name, tables):
    found, problems = read(reference / name)
    assert (len(found), [problem for problem in problems if problem.fatal]) == (tables, [])
