"""The dates of one column, where only one reading is possible."""

import re
from collections.abc import Sequence
from datetime import date
from typing import Final

from extraction.records.rdf.languages import Customs

_YEAR = r"(?P<year>[12][0-9]{3})"
# Iran and Thailand write their own years in figures too, as in 1403/05/02 and 02/05/2567.
_BARE_YEAR = r"(?P<year>(?:1[5-9]|2[0-3])[0-9]{2})"
_DAY = r"(?P<day>[0-9]{1,2})"
_NAME = r"(?P<name>[^\W\d]{3,})\.?"

PLAIN: Final = [
    re.compile(pattern)
    for pattern in (
        rf"{_BARE_YEAR}([-/.])(?P<month>[0-9]{{1,2}})\2{_DAY}",
        rf"{_YEAR} ?[年년] ?(?P<month>[0-9]{{1,2}}) ?[月월] ?{_DAY} ?[日일]",
        rf"{_DAY}(?:\.|st|nd|rd|th|er|º)?[ -](?:de |of )?{_NAME},?[ -](?:de )?{_YEAR}(?: [гr]\.)?",
        rf"{_NAME} {_DAY}(?:st|nd|rd|th)?,? {_YEAR}",
    )
]
YEAR_LAST: Final = re.compile(rf"([0-9]{{1,2}})([-/.])([0-9]{{1,2}})\2{_BARE_YEAR}")
ANY_YEAR: Final = re.compile(r"[12][0-9]{3}")


def read_dates(texts: Sequence[str], customs: Customs) -> list[date | None]:
    """A year of two digits is never read, and `03/04/2005` only if the order is settled."""
    if not ANY_YEAR.search(" ".join(texts)):
        return [None] * len(texts)

    readings = [_readings(text, customs) for text in texts]
    possible = {True, False}.intersection(*filter(None, readings))
    if customs.day_first in possible:
        possible = {True}
    elif customs.day_first or not possible:
        possible = {True, False}
    found = ({each[order] for order in possible if order in each} for each in readings)
    return [dates.pop() if len(dates) == 1 else None for dates in found]


def _readings(text: str, customs: Customs) -> dict[bool, date]:
    """The date, by whether the day is taken to come first."""
    if len(text) < len("1/1/2000"):
        return {}
    if match := YEAR_LAST.fullmatch(text):
        first, _, second, year = match.groups()
        both = {True: _date(year, second, first), False: _date(year, first, second)}
        return {order: day for order, day in both.items() if day}

    for pattern in PLAIN:
        if match := pattern.fullmatch(text):
            parts = match.groupdict()
            month = parts.get("month") or customs.months.get(parts["name"].casefold(), 0)
            day = _date(parts["year"], month, parts["day"])
            return {True: day, False: day} if day else {}
    return {}


def _date(year: str, month: str | int, day: str) -> date | None:
    try:
        return date(int(year), int(month), int(day))
    except ValueError:
        return None
