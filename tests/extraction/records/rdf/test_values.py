from datetime import date
from decimal import Decimal

import pytest
from babel.dates import format_date
from babel.numbers import format_decimal
from hypothesis import given
from hypothesis import strategies as st

from extraction.records.rdf.languages import customs_of
from extraction.records.rdf.values import read_values


def typed(texts, language=None, label="Amount"):
    values = read_values(label, texts, [None] * len(texts), customs_of(language))
    return [v and ("?" if v.kind == "text" else f"{v.lexical} {v.unit}".strip()) for v in values]


@pytest.mark.parametrize(
    ("texts", "language", "expected"),
    [
        (["1,234"], None, ["?"]),
        (["1,234"], "en", ["1234"]),
        (["1,234"], "de", ["1.234"]),
        (["1,234"], "es", ["?"]),
        (["1,234"], "es-MX", ["1234"]),
        (["1.234"], "de-CH", ["1.234"]),
        (["03/04/2005"], "en-GB", ["2005-04-03"]),
        (["03/04/2005"], "en-US", ["?"]),
        (["1,234"], "no such language", ["?"]),
        (["1,234", "5,678,900"], None, ["1234", "5678900"]),
        (["1,234", "0,5"], None, ["1.234", "0.5"]),
        (["1.234", "2.5", "7"], "de", ["?", "2.5", "7"]),
        (["1,234", "1,5", "7", "8", "9"], "en", ["?", "?", "7", "8", "9"]),
        (["1 208", "−3"], "ru", ["1208", "-3"]),
        (["007", "12", "13"], "en", ["?", "?", "?"]),
        (["12", "13", "Total", "–"], "en", ["12", "13", "?", None]),
        (["1984", "Emma", "Ulysses"], "en", ["?", "?", "?"]),
        (["14.2 km (8.8 mi)", "3 km"], "en", ["14.2 km", "3 km"]),
        (["€ 12,50"], "nl", ["12.50 €"]),
        (["£5m"], "en", ["?"]),
        (["1990s"], "en", ["?"]),
        (["1990–1994"], "en", ["?"]),
        (["1234567890123456"], "en", ["?"]),
        (["03/04/05"], "de", ["?"]),
        (["03/04/2005"], "en", ["?"]),
        (["03.04.2005"], "de", ["2005-04-03"]),
        (["03/04/2005", "04/13/2005"], "en", ["2005-03-04", "2005-04-13"]),
        (["03/04/2005", "04/13/2005", "04/14/2005"], "fr", ["?", "2005-04-13", "2005-04-14"]),
        (["March 4, 2005", "4th Sept. 2005"], None, ["2005-03-04", "2005-09-04"]),
        (["12 de mayo de 2024"], "es", ["2024-05-12"]),
        (["1974年4月1日"], "ja", ["1974-04-01"]),
        (["–5", "6"], "en", ["-5", "6"]),
        (["+4940123456"], "de", ["?"]),
        (["192.168.100.200"], "de", ["?"]),
        (["1403/05/02"], "fa", ["?"]),
        (["25/05/2567"], "th", ["?"]),
        (["2023-02-30"], "en", ["?"]),
    ],
)
def test_a_value_is_typed_only_where_there_is_no_doubt(texts, language, expected):
    assert typed(texts, language) == expected


def test_figures_under_the_label_of_a_code_stay_text():
    assert typed(["90210"], "en", label="ZIP code") == ["?"]


LOCALES = st.sampled_from(["en_US", "en_GB", "de_DE", "fr_FR", "es_MX", "es_ES", "pt_BR", "ja_JP"])


@given(st.lists(st.decimals(-(10**7), 10**7, places=3), min_size=1), LOCALES, st.booleans())
def test_a_number_is_never_misread(numbers, locale, declared):
    texts = [" ".join(format_decimal(number, locale=locale).split()) for number in numbers]
    for number, found in zip(numbers, typed(texts, locale[:2] if declared else None), strict=True):
        assert found == "?" or Decimal(found) == number


@given(
    st.lists(st.dates(date(1900, 1, 1), date(2099, 1, 1)), min_size=1),
    LOCALES,
    st.sampled_from(["short", "medium", "long"]),
)
def test_a_date_is_never_misread(days, locale, width):
    texts = [format_date(day, width, locale) for day in days]
    for day, found in zip(days, typed(texts, locale[:2]), strict=True):
        assert found in ("?", day.isoformat())
