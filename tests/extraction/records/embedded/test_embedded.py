import json
import socket
from unittest import mock

import pyoxigraph
import pytest
from click.testing import CliRunner
from hypothesis import given
from hypothesis import strategies as st

from annotator.cli.extract import command
from extraction.records.embedded.reading import read_embedded
from extraction.records.embedded.scan import syntaxes_in
from extraction.sources.page import Page

URL = "https://ports.example/oslo"
NAME = "http://schema.org/name"


@pytest.fixture(autouse=True)
def no_network():
    refused = mock.Mock(side_effect=OSError("no network in this test"))
    with (
        mock.patch.object(socket, "getaddrinfo", refused),
        mock.patch.object(socket.socket, "connect", refused),
        mock.patch("rdflib.plugins.shared.jsonld.context.source_to_json", refused),
    ):
        yield
    assert not refused.called


def script(document):
    return f'<script type="application/ld+json">{json.dumps(document)}</script>'


def statements(content):
    found = read_embedded(Page("page.html", content, url=URL))
    quads = list(pyoxigraph.parse(found.quads, pyoxigraph.RdfFormat.N_QUADS))
    assert {quad.graph_name.value for quad in quads} <= {URL}
    return {(quad.predicate.value, quad.object.value) for quad in quads}


@pytest.mark.parametrize(
    ("markup", "name"),
    [
        (script({"@context": "https://schema.org", "name": "Tromsø"}), NAME),
        ("<p ITEMSCOPE itemtype='https://schema.org/Place'><b itemprop=name>Tromsø</b>", NAME),
        ("<div vocab='http://schema.org/'><p>x<b property = name><i>Trom</i>sø</b>", NAME),
        ("<meta property='og:title' content='Tromsø'>", "http://ogp.me/ns#title"),
        ("<p>x<p class='a h-card'>Tromsø", "http://microformats.org/profile/name"),
        ("<p class=vcard><b class=fn>Tromsø</b>", "http://microformats.org/profile/name"),
    ],
)
@pytest.mark.parametrize("encoding", ["utf-8-sig", "windows-1252", "utf-16"])
def test_each_syntax_is_read_in_any_encoding(markup, name, encoding):
    assert (name, "Tromsø") in statements(markup.encode(encoding))


def test_the_scan_passes_over_a_plain_page():
    assert syntaxes_in(b"<link rel=stylesheet href='http://a.example'><p class='width-a'>x") == []


@pytest.mark.parametrize(
    "context",
    [
        "https://terms.example/context",
        [["https://terms.example/context"]],
        {"@import": "https://terms.example/context", "@vocab": "https://terms.example/"},
        {"name": {"@id": "https://terms.example/name", "@context": "https://terms.example/c"}},
        {"@context": "https://terms.example/context"},
    ],
)
def test_no_remote_context_is_fetched(context):
    found = statements(script({"@context": context, "name": "Oslo"}))
    assert [value for _, value in found] == ["Oslo"]


def test_a_broken_block_is_counted_and_costs_no_other():
    markup = '<script type="application/ld+json">{"a": </script>' + script({"name": "Oslo"})
    found = read_embedded(Page("page.html", markup))
    assert (found.unreadable, found.findings) == (["json-ld"], [("json-ld", 1, [])])


@pytest.mark.parametrize(
    "wrapping", ["<!--\n%s\n-->", "//<![CDATA[\n%s\n//]]>", "/*<![CDATA[*/%s/*]]>*/", "%s;"]
)
def test_json_ld_is_read_within_the_wrapping_of_a_script(wrapping):
    block = wrapping % json.dumps({NAME: "Oslo"})
    assert statements(f"<script type='Application/LD+JSON'>{block}</script>") == {(NAME, "Oslo")}


@pytest.mark.parametrize(
    "markup",
    [
        script({"@id": "#the port", NAME: "Oslo"}),
        script({NAME: {"@value": "Oslo", "@language": "nb_NO"}}),
        f"<p itemscope itemid='#the port'><b itemprop='{NAME}'>Oslo</b>",
    ],
)
def test_an_untidy_address_or_language_loses_no_statement(markup):
    assert statements(markup) == {(NAME, "Oslo")}


def test_a_link_in_microdata_is_an_iri():
    markup = "<p itemscope><a itemprop=url href=/riga>Riga</a>"
    assert b" <https://ports.example/riga> " in read_embedded(Page("p", markup, url=URL)).quads


def test_two_pages_share_no_blank_node():
    markup = script({"@id": "_:b0", "name": "Oslo"})
    first, second = (read_embedded(Page("p", markup, url=URL + end)).quads for end in "ab")
    assert first.split()[0] != second.split()[0]


KEYS = st.sampled_from(["@id", "@type", "@value", "@language", "@graph", "@list", "url", "a b", ""])
JSON = st.recursive(
    st.text(max_size=5) | st.sampled_from(["http://a b/%", "_:x", "en-", 1.5, True, None]),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(KEYS, inner, max_size=3),
)


@given(JSON)
def test_any_json_ld_gives_valid_quads(document):
    broken = script({"@context": "https://schema.org", "about": document})
    assert (NAME, "Oslo") in statements(broken + script({NAME: "Oslo"}))


def test_the_command_adds_embedded_data_and_counts_it(tmp_path):
    page = tmp_path / "page.html"
    page.write_text(script({"@context": "https://schema.org", "@type": "Place"}))
    plain, full = (
        CliRunner().invoke(command, [str(page), "--format", "nquads", *more])
        for more in ([], ["--embedded"])
    )
    assert (plain.stdout, full.stdout.count("\n")) == ("", 1)
    assert "1  http://schema.org/Place" in full.stderr
