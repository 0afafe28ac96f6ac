"""A table of the Web Data Commons or the Dresden corpus."""

import posixpath
import re
from collections.abc import Mapping
from itertools import zip_longest
from typing import Any, Final

from extraction import limits
from extraction.errors import InputError, LimitError
from extraction.grid import Grid
from extraction.sources.gold_jsonl import GoldLine
from extraction.sources.markup import grid_markup
from extraction.sources.page import Entry

_DATED: Final = ("TableContextTimeStampBeforeTable", "TableContextTimeStampAfterTable")
_TAKEN: Final = {"relation", "url", "pageTitle", "title", "textBeforeTable", "textAfterTable"}
_TAKEN.update(_DATED, {"lastModified", "termSet"})


def read_wdc(record: Mapping[str, Any], name: str, line: int) -> GoldLine:
    """The corpus's own guesses, such as `tableType`, are kept under `wdc`, and are never labels."""
    columns = record["relation"]
    if not isinstance(columns, list) or not all(isinstance(column, list) for column in columns):
        raise InputError('"relation" must be a list of columns.')
    if len(columns) * max(map(len, columns), default=0) > limits.TABLE_SLOTS:
        raise LimitError(f"It has more than the limit of {limits.TABLE_SLOTS:,} slots.")
    grid = Grid([[_text(value) for value in row] for row in zip_longest(*columns)])

    entry = Entry(
        line=line,
        id=posixpath.basename(name) + (f":{line}" if line > 1 else ""),
        url=_text(record.get("url")) or None,
        extra={"wdc": {key: value for key, value in record.items() if key not in _TAKEN}},
        context={
            "title": _text(record.get("pageTitle")),
            "caption": _text(record.get("title")),
            "headings": [],
            "before": _text(record.get("textBeforeTable")),
            "after": _text(record.get("textAfterTable")),
            "last_modified": _text(record.get("lastModified")) or None,
            "dated_sentences": [s for key in _DATED for s in _sentences(_text(record.get(key)))],
            "language": None,
            "declared_language": None,
        },
    )
    return GoldLine(entry, None, grid_markup(grid))


def _text(value: Any) -> str:
    return "" if value is None else " ".join(str(value).split())


def _sentences(printed: str) -> list[str]:
    """WDC keeps them as Java prints a map: `{position=sentence, position=sentence}`."""
    return re.split(r"(?:^\{|, )\d+=", printed.removesuffix("}"))[1:]
