"""CSV and XLSX in which text stays text, whatever it starts with."""

import csv
import io
import re
from collections.abc import Iterable, Sequence
from typing import IO, Any, Final

from extraction.errors import LimitError

_FORMULA: Final = re.compile(r"[\t\r\n]|\s*[=+\-@＝＋－＠]")
# A signed number, as in "-5", "+1,200.50" and "-3 %", or dashes that stand for "none".
_HARMLESS: Final = re.compile(r" *(?:[+-] ?[$€£¥]?[0-9.,][0-9., ]*(?:[eE][+-]?[0-9]+|[%€])?|[+-]+)")

_XLSX_ROWS: Final = 1_048_576
_XLSX_COLUMNS: Final = 16_384
_XLSX_CHARACTERS: Final = 32_767


def safe_text(value: Any) -> Any:
    """Put an apostrophe before text that a spreadsheet would run as a formula."""
    if isinstance(value, str) and _FORMULA.match(value) and not _HARMLESS.fullmatch(value):
        return f"'{value}"
    return value


def csv_bytes(rows: Iterable[Iterable[Any]]) -> bytes:
    text = io.StringIO()
    csv.writer(text).writerows(map(safe_text, row) for row in rows)
    return text.getvalue().encode()


def check_fits_sheet(rows: Sequence[Sequence[str]]) -> None:
    """Raises `LimitError` for what Excel would cut off."""
    if len(rows) > _XLSX_ROWS or any(len(row) > _XLSX_COLUMNS for row in rows):
        raise LimitError(
            f"An XLSX sheet holds at most {_XLSX_ROWS:,} rows and {_XLSX_COLUMNS:,} columns. "
            "Use another format."
        )
    if any(len(text) > _XLSX_CHARACTERS for row in rows for text in row):
        raise LimitError(
            f"An XLSX cell holds at most {_XLSX_CHARACTERS:,} characters. Use another format."
        )


def write_xlsx(sheets: Iterable[tuple[str, Sequence[Sequence[str]]]], file: IO[bytes]) -> None:
    """Named sheets of rows. Each value is stored as a string, so none is run or changed."""
    from xlsxwriter import Workbook

    with Workbook(file, {"in_memory": True, "use_zip64": True}) as workbook:
        text = workbook.add_format({"num_format": "@"})
        for name, rows in sheets:
            check_fits_sheet(rows)
            sheet = workbook.add_worksheet(name)
            for row, values in enumerate(rows):
                for column, value in enumerate(values):
                    _write_text(sheet, row, column, value, text)
            sheet.autofit(400)


def _write_text(sheet: Any, row: int, column: int, value: str, style: Any) -> None:
    if value.startswith("<r>") and value.endswith("</r>"):
        # XlsxWriter takes such a string for its own XML, and would not escape it.
        sheet.write_rich_string(row, column, value[:1], value[1:2], value[2:], style)
    elif value:
        sheet.write_string(row, column, value, style)
