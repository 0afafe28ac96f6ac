import pytest

from tests.extraction.tables.reading import tables_of

TABLE = "<table><td>a</table>"


def test_the_context_is_what_a_reader_sees_around_the_table():
    [table] = tables_of(
        "<html lang=de-AT><title>Tides</title><h1>Coast</h1><h3>Old</h3><h2>North</h2>"
        "<p>Costs $1999 here. Measured on Jan. 5, 2019 at noon. Calm<script>x</script>"
        "<table><caption>High <b>water</b></caption><td>in 2001</table>Next<br>Due 3/4/21",
        last_modified="Tue, 04 Aug 2015 15:50:24 GMT",
    )
    assert table.context == {
        "title": "Tides",
        "caption": "High water",
        "headings": ["Coast", "North"],
        "before": "Coast Old North Costs $1999 here. Measured on Jan. 5, 2019 at noon. Calm",
        "after": "Next Due 3/4/21",
        "last_modified": "Tue, 04 Aug 2015 15:50:24 GMT",
        "dated_sentences": ["Measured on Jan. 5, 2019 at noon.", "Due 3/4/21"],
        "language": "de",
        "declared_language": "de-AT",
    }


def test_the_nearest_declared_language_wins():
    context = tables_of(f"<html lang=en><div lang=de-CH>{TABLE}")[0].context
    assert (context["language"], context["declared_language"]) == ("de", "de-CH")


def test_200_words_are_kept_on_each_side():
    words = [f"w{number}" for number in range(300)]
    context = tables_of(f"{' '.join(words)}{TABLE}{' '.join(words)}")[0].context
    assert (context["before"].split(), context["after"].split()) == (words[100:], words[:200])


def test_nested_and_hidden_tables_have_their_own_surroundings():
    tables = tables_of(f"a<table><td>b{TABLE}c</table>d<div hidden>e{TABLE}f</div>")
    sides = [(table.context["before"], table.context["after"]) for table in tables]
    assert sides == [("a", "d"), ("a b", "c d"), ("e", "f")]
    assert tables[0].element.text.split() == ["b", "a", "c"]


@pytest.mark.parametrize(
    ("text", "language"),
    [
        ("The boats leave from the north quay, and you can buy your ticket on board.", "en"),
        ("Les bateaux partent du quai nord, et vous pouvez acheter votre billet à bord.", "fr"),
        ("船は北の埠頭から出発します。チケットは船内で買えます。", "ja"),
        ("12 34", None),
        ("Jean Dupont Lyon Pierre Leroux Nantes Le Havre", None),
    ],
)
def test_an_undeclared_language_is_detected(text, language):
    assert tables_of(f"{text}<table>")[0].context["language"] == language


@pytest.mark.parametrize(
    ("head", "url", "site"),
    [
        ("<link rel=canonical href=http://b.example>", "http://www.shop.co.uk/a", "shop.co.uk"),
        ("<link rel=canonical href=https://News.Example.org/a>", None, "example.org"),
        ("<link rel=canonical href=/a><meta property=og:url content=//b.net>", None, "b.net"),
        ("<!-- saved from url=(0023)http://www.example.com/ -->", None, "example.com"),
        ("<!-- saved from url=(0014)about:internet -->", None, "page.html"),
        ("", "http://203.0.113.9:8080/", "203.0.113.9"),
        ("", "http://[", "page.html"),
    ],
)
def test_the_site_is_the_registered_domain_or_else_the_page(head, url, site):
    assert tables_of(head + TABLE, url=url)[0].site == site
