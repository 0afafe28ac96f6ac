import pytest

from extraction import limits
from extraction.sources.page import Resource
from extraction.tables.css.conditions import media_matches
from extraction.tables.resources import join
from tests.extraction.tables.reading import grid_of, tables_of

TABLE = '<table id=t><tr><td><span class="key sm:x" data-k="a;b">9</span>1</table>'
HIDE = ".key{display:none}"


@pytest.mark.parametrize(
    "css",
    [
        "#t .key{display:none}.key{display:inline}",
        ".key{display:none!important}#t .key{display:inline}",
        ".key{display:none;display:bogus}",
        r".sm\:x{display:none}",
        '[data-k="a;b"]{display:none}',
        'a{content:"}"}a{background:url(data:x;y)}' + HIDE,
        "@charset 'utf-8';@font-face{font-family:x}" + HIDE,
        "td{color:red;& .key{display:none}}",
        ".key{@media screen{display:none}}",
        "@layer a,b;@layer b{.key{display:none}}@layer a{#t .key{display:inline}}",
        "@layer a{.key{display:none!important}}.key{display:inline!important}",
        ":root{--d:none}.key{display:var(--d)}",
        "@media print,(min-width:20em){@supports not (-moz-x:1){.key{display:none",
        ".key::after,.key{visibility:hidden}",
        ".key,input:invalid,:host(.a),:-webkit-autofill{display:none}",
        ".key:not(:popover-open){display:none}",
        "@media (min-width:calc(640px - 1px)){.key{display:none}}",
    ],
)
def test_text_that_the_cascade_hides_is_left_out(css):
    assert grid_of(f"<style>{css}</style>{TABLE}") == [["1"]]


@pytest.mark.parametrize(
    "head",
    [
        f"<style>{HIDE}td span.key{{display:inline}}</style>",
        f"<style>/*{HIDE}*/@media print{{{HIDE}}}@media (max-width:600px){{{HIDE}}}</style>",
        f"<style media=print>{HIDE}</style><style type=text/less>{HIDE}</style>",
        f"<noscript><style>{HIDE}</style></noscript><template><style>{HIDE}</style></template>",
        "<style>.key:hover,.key::before{display:none}.key,::-moz-x{display:none}</style>",
        "<!DOCTYPE html><style>.KEY{display:none}</style>",
        f"<style>{HIDE}td .key{{all:unset}}</style>",
        "<style>body{display:none}html{visibility:hidden}</style>",
    ],
)
def test_text_that_the_cascade_shows_is_kept(head):
    assert grid_of(head + TABLE) == [["91"]]


def test_linked_and_imported_sheets_count_in_their_order():
    sheets = {
        "css/a.css": "@import 'b.css';@import url(a.css);@import 'c.css' print;",
        "css/b.css": HIDE,
        "css/c.css": ".key{display:inline}",
    }
    resources = {name: Resource("text/css", css.encode()) for name, css in sheets.items()}
    link = "<link rel=stylesheet href=css/a.css><link rel='alternate stylesheet' href=css/c.css>"
    assert grid_of(link + TABLE, resources=resources) == [["1"]]
    assert grid_of(f"{link}<style>{sheets['css/c.css']}</style>{TABLE}", resources=resources) == [
        ["91"]
    ]


@pytest.mark.parametrize(
    ("query", "matches"),
    [
        ("only screen and (min-width:768px) and (max-width:1400px)", True),
        ("not all and (min-width:768px)", False),
        ("(width >= 80rem)", True),
        ("(width > 80rem)", False),
        ("((hover:none) or (pointer:fine)) and (not (prefers-color-scheme:dark))", True),
        ("not (unknown-feature:1)", False),
        ("(-webkit-min-device-pixel-ratio:2),handheld", False),
        ("screen and", False),
    ],
)
def test_media_are_answered_for_a_desktop(query, matches):
    assert media_matches(query) is matches


@pytest.mark.parametrize(
    ("base", "reference", "address"),
    [
        ("", " a b.png#x", "a b.png"),
        ("../css/a.css?v=1", "../i/b.png?v=2", "../i/b.png?v=2"),
        ("/css/a.css", "b.png", "/css/b.png"),
        ("//cdn.example/a.css", "/b.png", "//cdn.example/b.png"),
        ("css/a.css", "http://[", "http://["),
    ],
)
def test_references_are_joined_without_the_address_of_the_page(base, reference, address):
    assert join(base, reference) == address


def test_a_page_with_too_many_rules_is_refused(monkeypatch):
    monkeypatch.setattr(limits, "STYLE_WORK", 1000)
    [problem] = tables_of(f"<style>{'*{float:none}' * 100}</style>{TABLE}")
    assert "too many rules" in problem.reason
