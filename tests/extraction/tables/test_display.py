import re
from base64 import b64encode

import pytest
from hypothesis import given
from hypothesis import strategies as st
from turbohtml import parse

from extraction.grid import Grid, Span
from extraction.sources.page import Entry, Page, Resource, ResourceLoader
from extraction.tables.display import marked_document, page_document, table_document
from extraction.tables.resources import page_resources
from tests.extraction.tables.random_pages import random_page
from tests.extraction.tables.reading import PNG, grid_of, tables_of

ELSEWHERE = "//elsewhere.invalid/"
HOSTILE = [
    "<script>alert(1)</script>",
    "<b onclick=alert(1) ONMOUSEOVER='alert(1)'>x</b>",
    "<a href=javascript:alert(1) ping=@>x</a>",
    "<img src=@ srcset='@ 2x' lowsrc=@><input type=image src=@ formaction=@>",
    "<picture><source srcset=@></picture><video poster=@ src=@></video>",
    "<iframe src=@ srcdoc='<script>alert(1)</script>'></iframe>",
    "<object data=@></object><embed src=@>",
    "<form action=@><button formaction=@>x</button></form>",
    "<meta http-equiv=refresh content='0;url=@'><base href=@><link rel=prefetch href=@>",
    "<table background=@><td style='background:url(@)'></table>",
    r"<p style='background:\75 r\l(@);cursor:image-set(&quot;@&quot; 1x)'>",
    r"<style>@\69mport '@';a{content:'/*';b:URL( '@' )}@font-face{src:url(@)}</style>",
    "<svg><image href=@ /><use href=@#a /></svg>",
    "<svg><set attributeName=href to=@ /><script>alert(1)</script></svg>",
    "<svg><style>a{b:c}&lt;/style&gt;&lt;img src=@ onerror=alert(1)&gt;</style></svg>",
    "<math><mtext><table><mglyph><style><img src=@ onerror=alert(1)></style></table></math>",
    "<noscript><p title='</noscript><img src=@ onerror=alert(1)>'></noscript>",
    "<xmp></xmp/><img src=@></xmp><!--><img src=@>-->",
]
LOADING = re.compile(r"(?<!-)(url|image-set)\((?!data:)|@import", re.IGNORECASE)


def faults(document):
    """What a browser's own parse of the document could run or load."""
    found = []
    for element in parse(document).select("*"):
        if element.tag in ("script", "iframe", "object", "embed", "link", "base", "set", "image"):
            found.append(element.tag)
        styles = element.text if element.tag == "style" else element.attr("style") or ""
        found += LOADING.findall(styles)
        for name in set(element.attrs) - {"style", "title"}:
            if name.startswith("on") or re.search("elsewhere|alert", element.attr(name)):
                found.append(name)
    return found


def hostile_page(pieces):
    return "<table><td>" + re.sub(r"@(?![\\a-z])", ELSEWHERE, "".join(pieces))


def test_the_check_finds_faults_in_the_pages_as_written():
    assert {"script", "onclick", "href", "url", "background"} <= {
        fault for piece in HOSTILE for fault in faults(hostile_page([piece]))
    }


@pytest.mark.parametrize("piece", HOSTILE)
def test_nothing_is_left_that_runs_or_loads(piece):
    page = hostile_page([piece])
    table = tables_of(page)[0]
    assert faults(table_document(table)) == faults(page_document(table)) == []


@given(st.lists(st.sampled_from([*HOSTILE, "<svg>", "<math>", "<select>", "</p>", "<form>"])))
def test_no_mixture_of_hostile_markup_comes_back_to_life(pieces):
    assert faults(page_document(tables_of(hostile_page(pieces))[0])) == []


@given(st.integers(0, 10**6))
def test_each_cell_carries_its_anchor_slot(seed):
    table = tables_of(random_page(seed))[0]
    marked = parse(table_document(table)).select("[data-target] > * > tr > [data-slot]")
    anchors = {a for a, cell in zip(table.grid.anchors(), table.cells, strict=True) if cell}
    assert sorted(int(cell.attr("data-slot")) for cell in marked) == sorted(anchors)


def test_a_page_cannot_forge_the_marks():
    table = tables_of("<p data-target data-slot=3><table><td>a<b data-slot=9>")[0]
    document = parse(page_document(table))
    assert [e.tag for e in document.select("[data-target], [data-slot]")] == ["table", "td"]


def test_the_table_alone_keeps_the_selectors_of_its_page():
    markup = (
        "<style>#main h2 + div .key{display:none}</style><p>intro"
        "<div id=main><h2>Title</h2><div><table><td><i class=key>9</i>1</table></div></div>"
    )
    document = table_document(tables_of(markup)[0])
    assert grid_of(document) == [["1"]]
    assert parse(document).find("body").text == "91"


def test_a_table_in_a_closed_tab_is_shown():
    markup = "<style>.tab{display:none}</style><table><td><details><div class=tab><table><td>a"
    assert grid_of(markup) == [[""]]
    assert grid_of(page_document(tables_of(markup)[1])) == [["a"]]


def test_a_narrow_frame_hides_no_column():
    markup = "<style>@media (max-width:600px){td{display:none}}</style><table><td>a"
    assert "@media not all{td{display:none}}" in table_document(tables_of(markup)[0])


def test_a_frozen_grid_that_no_longer_fits_is_what_is_shown():
    frozen = Grid([["x", "x"], ["y", "z"]], (Span(0, 0, 1, 2),))
    [table] = tables_of("<table><td>a", entries=(Entry(grid=frozen),))
    cells = parse(table_document(table)).select("td")
    assert [(c.attr("data-slot"), c.text) for c in cells] == [("0", "x"), ("2", "y"), ("3", "z")]


def test_all_tables_of_a_page_can_be_marked():
    document = parse(marked_document(tables_of("<table><td><table><td>a")))
    assert [table.attr("data-table") for table in document.select("table")] == ["0", "1"]


def test_the_resources_that_a_page_uses_are_enough_to_show_it():
    saved = {
        "f/a.css": Resource("text/css", b"td{background:url(back.png)}"),
        "f/back.png": Resource("", PNG + b"back"),
        "f/logo.png": Resource("", PNG + b"logo"),
        "notes.txt": Resource("", b"private"),
        "unused.png": Resource("", PNG),
    }
    markup = "<link rel=stylesheet href=f/a.css><table><td><img src=f/logo.png><img src=notes.txt>"
    used = page_resources(Page("page", markup, resources=ResourceLoader(saved.get)))
    assert set(used) == {"f/a.css", "f/back.png", "f/logo.png"}

    document = table_document(tables_of(markup, resources=used)[0])
    assert document == table_document(tables_of(markup, resources=saved)[0])
    assert f"url(data:image/png;base64,{b64encode(PNG + b'back').decode()})" in document
    assert f'src="data:image/png;base64,{b64encode(PNG + b"logo").decode()}"' in document
