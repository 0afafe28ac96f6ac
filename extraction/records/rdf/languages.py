"""How a language writes numbers and dates, from the Unicode CLDR."""

from contextlib import suppress
from functools import lru_cache
from typing import Final, NamedTuple

from babel import Locale, UnknownLocaleError
from babel.numbers import get_decimal_symbol

from extraction.tables.context import Context

MIXED_DECIMALS: Final = ("es", "ar")
"""Within these languages, the country decides."""
MIXED_DATES: Final = ("en", "es", "fil", "tl")

LEAST_PROSE: Final = 200
"""Characters around a table. A language that was guessed from less is often wrong."""


class Customs(NamedTuple):
    """`None` stands for not known."""

    decimal_mark: str | None
    day_first: bool | None
    months: dict[str, int]
    """By lower-case name, full or short. English names are understood everywhere."""


def trusted_language(context: Context) -> str | None:
    prose = len(context.get("before") or "") + len(context.get("after") or "")
    guessed = context.get("language") if prose >= LEAST_PROSE else None
    return context.get("declared_language") or guessed


@lru_cache(maxsize=256)
def customs_of(tag: str | None) -> Customs:
    """`tag` is a language, with or without its country, as in `de` or `de-CH`."""
    english = _months(Locale("en")) | {"sept": 9}
    locale = _locale(tag or "")
    if locale is None:
        return Customs(None, None, english)

    mark = get_decimal_symbol(locale)
    mark_known = mark in ".," and (locale.territory or locale.language not in MIXED_DECIMALS)
    # Month first is never taken for granted: sites in all countries declare `en-US` unawares.
    day_first = locale.date_formats["short"].pattern.startswith("d") and (
        locale.territory or locale.language not in MIXED_DATES
    )
    return Customs(mark if mark_known else None, bool(day_first) or None, english | _months(locale))


def _locale(tag: str) -> Locale | None:
    name = tag.strip().replace("-", "_")
    for each in (name, name.partition("_")[0]):
        with suppress(UnknownLocaleError, ValueError):
            return Locale.parse(each)
    return None


def _months(locale: Locale) -> dict[str, int]:
    return {
        name.casefold().rstrip("."): number
        for use in ("format", "stand-alone")
        for width in ("abbreviated", "wide")
        for number, name in locale.months[use][width].items()
    }
