"""How a language writes numbers and dates, from the Unicode CLDR."""

from functools import lru_cache
from typing import Final, NamedTuple

from babel import Locale, UnknownLocaleError
from babel.numbers import get_decimal_symbol

# A page's country is not known, and within these languages it decides.
MIXED_DECIMALS: Final = ("es", "ar")
MIXED_DATES: Final = ("en", "es", "fil", "tl")


class Customs(NamedTuple):
    """`None` stands for not known."""

    decimal_mark: str | None
    day_first: bool | None
    months: dict[str, int]
    """By lower-case name, full or short. English names are understood everywhere."""


@lru_cache(maxsize=256)
def customs_of(language: str | None) -> Customs:
    english = _months(Locale("en")) | {"sept": 9}
    try:
        locale = Locale.parse(language or "")
    except (UnknownLocaleError, ValueError):
        return Customs(None, None, english)

    mark = get_decimal_symbol(locale)
    day_first = locale.date_formats["short"].pattern.startswith("d")
    return Customs(
        decimal_mark=mark if mark in ".," and language not in MIXED_DECIMALS else None,
        day_first=True if day_first and language not in MIXED_DATES else None,
        months=english | _months(locale),
    )


def _months(locale: Locale) -> dict[str, int]:
    return {
        name.casefold().rstrip("."): number
        for use in ("format", "stand-alone")
        for width in ("abbreviated", "wide")
        for number, name in locale.months[use][width].items()
    }
