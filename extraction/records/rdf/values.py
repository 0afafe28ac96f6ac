"""Types for the values of one column."""

import re
from collections.abc import Sequence
from typing import Final, NamedTuple

from extraction.records.rdf.dates import read_dates
from extraction.records.rdf.languages import Customs
from extraction.records.rdf.numbers import Amount, read_numbers

KINDS: Final = ("integer", "decimal", "quantity", "date", "link", "text")

MISSING: Final = re.compile(r"[-–—−－―?.…]*|n/a|n\.a\.", re.IGNORECASE)
CODE_LABEL: Final = re.compile(
    r"\b(zip|postal|postcode|plz|code|id|isbn|issn|ean|sku|(tele)?phone|tel|fax|version)\b",
    re.IGNORECASE,
)
DIGIT: Final = re.compile(r"[0-9]")


class Value(NamedTuple):
    kind: str
    lexical: str
    unit: str = ""


def read_values(
    label: str, texts: Sequence[str], links: Sequence[str | None], customs: Customs
) -> list[Value | None]:
    """A type is given only where most of the column has it. `None` is a value that is missing.

    `links` has, for each text, the absolute address that it links to.
    """
    present = [not MISSING.fullmatch(text) for text in texts]
    typed = _most_common_type(label, texts, links, customs, sum(present))
    return [
        (value or Value("text", text)) if there else None
        for text, value, there in zip(texts, typed, present, strict=True)
    ]


def _most_common_type(
    label: str, texts: Sequence[str], links: Sequence[str | None], customs: Customs, size: int
) -> list[Value | None]:
    def is_most(values: Sequence[object]) -> bool:
        return 2 * sum(map(bool, values)) > size

    if is_most([DIGIT.search(text) for text in texts]) and not CODE_LABEL.search(label):
        if is_most(amounts := read_numbers(texts, customs.decimal_mark)):
            return [amount and _amount(amount) for amount in amounts]
        if is_most(dates := read_dates(texts, customs)):
            return [Value("date", day.isoformat()) if day else None for day in dates]
    if is_most(links):
        return [Value("link", link) if link else None for link in links]
    return [None] * len(texts)


def _amount(amount: Amount) -> Value:
    if amount.unit:
        return Value("quantity", *amount)
    return Value("decimal" if "." in amount.number else "integer", amount.number)
