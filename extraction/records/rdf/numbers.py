"""The numbers of one column, where only one reading is possible."""

import re
from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import Final, NamedTuple


def _codes(table: str) -> dict[str, str]:
    return dict(entry.strip().partition("=")[::2] for entry in table.split(","))


UNITS: Final = _codes("""
    mm=MMT, cm=CMT, km=KMT, mi=SMI, ft=FOT, yd=YRD, m²=MTK, km²=KMK, km2=KMK, ha=HAR, sq mi=MIK,
    sq ft=FTK, m³=MTQ, ml=MLT, mg=MGM, g=GRM, kg=KGM, lb=LBR, lbs=LBR, km/h=KMH, mph=HM, W=WTT,
    kW=KWT, MW=MAW, kWh=KWH, V=VLT, ms=C26, s=SEC, min=MIN, minutes=MIN, h=HUR, hours=HUR, Hz=HTZ,
    kHz=KHZ, MHz=MHZ, GHz=A86, °C=CEL, °F=FAH, %=P1, m, in, t, l, kcal, hp, kB, KB, MB, GB, TB
""")
"""Each with its UN/CEFACT code, if the symbol has only one meaning."""

CURRENCIES: Final = _codes("""
    €=EUR, US$=USD, R$=BRL, zł=PLN, ₹=INR, ₩=KRW, 円=JPY, EUR=EUR, USD=USD, GBP=GBP, JPY=JPY,
    CHF=CHF, CNY=CNY, CAD=CAD, AUD=AUD, $, £, ¥, kr
""")

AMOUNT: Final = re.compile(
    r"(?P<sign>[-+−–]?)(?:(?P<before>[^\d\s.,+−–-]{1,3}) ?)?"
    r"(?P<figures>[0-9](?:[0-9.,'’ ]{0,30}[0-9])?|\.[0-9]+)"
    r"(?P<space> ?)(?P<after>[^\d\s.,(].{0,6}?)?(?P<aside> \([^()0-9]{0,9}[0-9][^()]*\))?"
)
WRITINGS: Final = {
    mark: re.compile(
        rf"(0|[1-9][0-9]*|[1-9][0-9]{{0,2}}([{groups} '’])[0-9]{{3}}(?:\2[0-9]{{3}})*|)"
        rf"(?:[{mark}]([0-9]+))?"
    )
    for mark, groups in ((".", ","), (",", "."))
}
"""By decimal mark."""

ADDRESS: Final = re.compile(r"\+[0-9 ]{9,}|(?:[12][0-9]{2}\.){3}[12][0-9]{2}")
"""A telephone number or an IP address."""
LEADING_ZERO: Final = re.compile(r"0[0-9]")
NOT_A_DIGIT: Final = re.compile(r"\D")
MOST_DIGITS: Final = 15
"""A longer run of digits is an identifier."""


class Amount(NamedTuple):
    number: str
    """As XML Schema writes it."""
    unit: str = ""


def read_numbers(texts: Sequence[str], decimal_mark: str | None) -> list[Amount | None]:
    """`decimal_mark` is the language's. It settles `1,234` unless the column speaks against it."""
    parts = [_split(text) for text in texts]
    figures = {part.number.lstrip("-") for part in parts if part}
    if any(LEADING_ZERO.match(each) for each in figures):
        return [None] * len(texts)

    readings = {each: _readings(each) for each in figures}
    possible = {".", ","}.intersection(*filter(None, readings.values()))
    if decimal_mark in possible:
        possible = {decimal_mark}
    elif decimal_mark or not possible:
        possible = {".", ","}

    def amount(part: Amount) -> Amount | None:
        found = readings[part.number.lstrip("-")]
        numbers = {found[mark] for mark in possible if mark in found}
        # Where a point is the custom, `1,5` may as well be a list.
        if len(numbers) != 1 or (decimal_mark == "." and "." not in found):
            return None
        return Amount("-" * part.number.startswith("-") + numbers.pop(), part.unit)

    return [part and amount(part) for part in parts]


def decimal_mark_of(texts: Iterable[str]) -> str | None:
    """The decimal mark, if some of these numbers show it and none shows another."""
    parts = filter(None, map(_split, set(texts)))
    shown = (_readings(part.number.lstrip("-")) for part in parts)
    possible = {".", ","}.intersection(*filter(None, shown))
    return possible.pop() if len(possible) == 1 else None


def _split(text: str) -> Amount | None:
    """The signed figures as they are written, and the unit."""
    match = AMOUNT.fullmatch(text)
    if match is None or ADDRESS.fullmatch(text):
        return None
    sign, before, figures, space, after, aside = match.groups()
    if before:
        known = before in CURRENCIES and not after
    elif after:
        # `5m`, `1990s` and `3W` mean other things more often.
        known = (after in UNITS or after in CURRENCIES) and bool(
            space or len(after) > 1 or not after.isascii() or not after.isalpha()
        )
    else:
        known = not aside
    minus = "" if sign in ("", "+") else "-"
    return Amount(minus + figures, before or after or "") if known else None


@lru_cache(maxsize=4096)
def _readings(figures: str) -> dict[str, str]:
    readings = {}
    for mark, writing in WRITINGS.items():
        match = writing.fullmatch(figures)
        if match and len(whole := NOT_A_DIGIT.sub("", match[1]) or "0") <= MOST_DIGITS:
            readings[mark] = f"{whole}.{match[3]}" if match[3] else whole
    return readings
