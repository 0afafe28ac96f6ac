"""The agreement report for a CSV file of `item,judge,label`. It needs no database."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path

import numpy as np

from annotator.agreement.dawid_skene import expected_accuracy, fit_dawid_skene
from annotator.agreement.ratings import Ratings, table_ratings
from annotator.agreement.spreadsheets import read_columns
from annotator.agreement.summary import Json, summarise
from annotator.agreement.tallies import tally
from extraction.errors import InputError, LimitError

ITEM = {"item": ("task", "unit", "table")}
JUDGE = {"judge": ("annotator", "coder", "rater", "worker")}
LABEL = {"label": ("answer", "category", "rating")}

MISSING = frozenset(["", "NA", "#N/A", "NaN", "nan", "NULL"])
"""As spreadsheets, R, pandas and databases write an answer that is not there."""

FAULTS = frozenset(["#DIV/0!", "#NAME?", "#NULL!", "#NUM!", "#REF!", "#VALUE!"])

MOST_COUNTS = 20_000_000
"""Items times labels, and for Dawid-Skene, judges times labels times labels."""

_NUMBER = re.compile(r"(-?\d+)(?:[.,](\d*?)0*)?")


@dataclass(frozen=True)
class Sheet:
    ratings: Ratings
    items: dict[str, int]
    judges: list[str]
    notes: list[str]
    """Wherever the file was not taken letter for letter, or looks mistyped."""


def file_report(path: Path, truth: Path | None = None) -> Json:
    sheet = read_sheet(path)
    ratings = sheet.ratings
    summary = summarise(ratings, tally(ratings), "item", sheet.judges)
    for figures in (summary, *summary["by_judge"]):
        del figures["units"]
        figures["items"] = figures.pop("tables")
    summary["disputed_items"] = summary.pop("disputed_tables")
    accuracy = {"accuracy": _accuracy(sheet, truth)} if truth else {}
    return summary | accuracy | {"notes": sheet.notes}


class _Names:
    """Numbers names by first appearance. Spellings of one name share its number."""

    def __init__(self, kind: str) -> None:
        self.kind = kind
        self.numbers: dict[str, int] = {}
        self.spellings: list[dict[str, None]] = []

    def number(self, spelling: str, key: str) -> int:
        number = self.numbers.setdefault(key, len(self.numbers))
        if number == len(self.spellings):
            self.spellings.append({})
        self.spellings[number][spelling] = None
        return number

    def names(self) -> list[str]:
        return [next(iter(each)) for each in self.spellings]

    def notes(self) -> list[str]:
        merged = [each for each in self.spellings if len(each) > 1]
        return [f"Taken as one {self.kind}: {_quoted(each)}." for each in merged[:20]]


def read_sheet(path: Path) -> Sheet:
    items: dict[str, int] = {}
    judges, labels = _Names("judge"), _Names("label")
    given: dict[tuple[int, int], tuple[int, int]] = {}
    missing = repeated = 0

    for line, (item, judge, label) in read_columns(path, ITEM | JUDGE | LABEL):
        if label in MISSING:
            missing += 1
            continue
        _check_row(f"{path}, line {line}", item, judge, label)
        key = items.setdefault(item, len(items)), judges.number(judge, judge.casefold())
        value = labels.number(label, _label_key(label))
        first_value, first_line = given.setdefault(key, (value, line))
        if first_value != value:
            raise InputError(
                f"{path}, line {line}: “{judge}” gives item “{item}” the label “{label}”, but "
                f"another on line {first_line}. Keep one answer for each judge and item."
            )
        repeated += first_line != line

    if not given:
        raise InputError(f"{path} has a header, but no answers.")
    if len(items) * len(labels.numbers) > MOST_COUNTS:
        raise LimitError(
            f"{path} has {len(labels.numbers):,} different labels on {len(items):,} items. "
            f"Labels are categories, and labels times items can be at most {MOST_COUNTS:,}."
        )

    unit, who = np.array(list(given), np.int64).T
    values = np.array([value for value, _ in given.values()], np.int64)
    notes = [*judges.notes(), *labels.notes()]
    notes += [f"Rows without a label, left out: {missing:,}."] if missing else []
    notes += [f"Rows that repeat an answer, counted once: {repeated:,}."] if repeated else []
    if lone := [labels.names()[at] for at in np.flatnonzero(np.bincount(values) == 1)[:10]]:
        notes.append(f"Labels that occur only once, and may be mistyped: {_quoted(lone)}.")
    ratings = table_ratings(unit, who, values, labels.names(), len(items))
    return Sheet(ratings, items, judges.names(), notes)


def _check_row(where: str, item: str, judge: str, label: str) -> None:
    # A judge's initials may well be NA.
    if item in MISSING or not judge:
        raise InputError(f"{where}: the {'item' if judge else 'judge'} is missing.")
    for field in (item, judge, label):
        if field in FAULTS:
            raise InputError(f"{where}: “{field}” is a spreadsheet's error, not a value.")


@lru_cache(maxsize=1000)
def _label_key(label: str) -> str:
    """A spreadsheet turns `true` into `TRUE`, and pandas `1` into `1.0`."""
    if number := _NUMBER.fullmatch(label):
        return f"{number[1]}.{number[2] or ''}"
    return label.casefold().removesuffix(".")


def _quoted(names: Iterable[str]) -> str:
    return ", ".join(f"“{name}”" for name in names)


def _accuracy(sheet: Sheet, path: Path) -> Json:
    """Of each consensus rule, on the answered items whose true label the file gives."""
    ratings = sheet.ratings
    if len(sheet.judges) * len(ratings.classes) ** 2 > MOST_COUNTS:
        raise LimitError("There are too many judges and labels for Dawid-Skene.")
    classes = {_label_key(name): number for number, name in enumerate(ratings.classes)}
    known: dict[int, str] = {}
    for line, (item, label) in read_columns(path, ITEM | {"label": (*LABEL["label"], "truth")}):
        if item in sheet.items and label not in MISSING:
            key = _label_key(label)
            if known.setdefault(sheet.items[item], key) != key:
                raise InputError(f"{path}, line {line}: item “{item}” has two true labels.")
    if not known:
        raise InputError(f"{path} has the true label of no item that was answered.")

    rows = list(known)
    truth = np.array([classes.get(key, -1) for key in known.values()])
    return {
        "items": len(known),
        "majority": expected_accuracy(ratings.counts[rows].astype(float), truth),
        "dawid_skene": expected_accuracy(fit_dawid_skene(ratings).posteriors[rows], truth),
    }
