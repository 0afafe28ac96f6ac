import io

import openpyxl
import pytest

from extraction.errors import LimitError
from extraction.spreadsheets import safe_text, write_xlsx

FORMULAS = ["=1+1", "+A1", "-2+3", "@SUM(A1)", " =A1", "\t1", "-cmd|x", "＝1"]
HARMLESS = ["-5", "+1,200.50", "-3 %", "-1e-9", "-", "007", "a=b", "http://example.org"]


def test_in_csv_only_what_would_run_is_escaped():
    assert [safe_text(text) for text in FORMULAS] == [f"'{text}" for text in FORMULAS]
    assert [safe_text(value) for value in [*HARMLESS, -5, None]] == [*HARMLESS, -5, None]


def test_in_xlsx_all_is_text_and_unchanged():
    texts, file = [*FORMULAS, *HARMLESS, "<r><broken</r>"], io.BytesIO()
    write_xlsx([("Sheet", [texts])], file)
    [row] = openpyxl.load_workbook(file)["Sheet"].rows
    assert [(cell.value, cell.data_type) for cell in row] == [(text, "s") for text in texts]


def test_what_excel_would_cut_off_is_refused():
    with pytest.raises(LimitError, match="32,767 characters"):
        write_xlsx([("Sheet", [["x" * 40_000]])], io.BytesIO())
