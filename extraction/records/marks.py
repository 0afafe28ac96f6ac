"""Values as a reader takes them: without footnote marks, and with an image's alt text."""

import re
from collections import defaultdict
from collections.abc import Sequence
from typing import Final

from turbohtml import Element, Text

from extraction.grid import Grid
from extraction.records.written_marks import MAY_BE_MARKED, split_marks, split_written_marks

Marks = dict[int, tuple[str, ...]]

RAISED: Final = "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁻⁻ⁿ"
RAISE: Final = str.maketrans("0123456789+-−–n", RAISED)

SUPERSCRIPTS: Final = "sup, [style*=super i], .sup, .superscript, a[href^='#']:not([href='#'])"
RAISING_STYLE = re.compile(r"vertical-align\s*:\s*super", re.IGNORECASE)
LINKED_MARK = re.compile(r"\d{1,3}|[a-z*†‡]")

EXPONENT = re.compile(r"[-+−–]?\d{1,3}|n|\d[-+−–]")
POWER_BASE = re.compile(
    r"(?:(?<![\d.,])(?:10|2)|(?<![^\W\d])(?:[^\W\d]|[kcdmµμn]m|[ксдм]м|ft|mi|in|yd))$"
)
CENTS = re.compile(r"[$€£]\s?[\d,]+\.?$")
SUFFIX = re.compile(r"st|nd|rd|th|er|re|ère|[èe]?me|lle|e|o|h|m|s|TM|SM|[®™°ºª+-]", re.IGNORECASE)
LONGEST_BARE_MARK = 8
ZERO_WIDTH = "\u200b\u200c\u200d\u200e\u200f\ufeff"


def separate_marks(
    grid: Grid, cells: Sequence[Element | None], table: Element | None
) -> tuple[Grid, Marks]:
    """The grid with cleaned texts, and the marks that were taken off, by slot."""
    width = grid.shape[1]
    changes = {} if table is None else _read_markup(grid, cells, table)
    for row, texts in enumerate(grid.rows):
        if not MAY_BE_MARKED.search("".join(texts)):
            continue
        for slot, written in enumerate(texts, row * width):
            text, marks = changes.get(slot, (written, ()))
            if MAY_BE_MARKED.search(text):
                text, more = split_written_marks(text)
                changes[slot] = text, marks + more
    if not changes:
        return grid, {}

    rows = [list(row) for row in grid.rows]
    for slot, (text, _) in changes.items():
        rows[slot // width][slot % width] = text
    return Grid(rows, grid.spans), {slot: marks for slot, (_, marks) in changes.items() if marks}


def _read_markup(
    grid: Grid, cells: Sequence[Element | None], table: Element
) -> dict[int, tuple[str, tuple[str, ...]]]:
    found = table.select("img[alt]") + list(filter(_is_raised, table.select(SUPERSCRIPTS)))
    if not found:
        return {}

    inside: dict[Element | None, list[Element]] = defaultdict(list)
    for element in found:
        inside[element.closest("td, th")].append(element)

    width = grid.shape[1]
    read: dict[Element, tuple[str, tuple[str, ...]]] = {}
    changes = {}
    for slot, cell in enumerate(cells):
        if cell is not None and cell in inside:
            if cell not in read:
                read[cell] = _read_cell(cell, inside[cell], grid.rows[slot // width][slot % width])
            changes[slot] = read[cell]
    return changes


def _is_raised(element: Element) -> bool:
    """Of `SUPERSCRIPTS`. A link into the page counts if it is short and clings to other text."""
    if element.tag == "sup" or element.matches(".sup, .superscript"):
        return True
    if RAISING_STYLE.search(element.attr("style") or ""):
        return True
    before = element.previous_sibling
    if element.tag != "a" or before is None or not LINKED_MARK.fullmatch(element.text):
        return False
    return bool(before.text[-1:].strip())


def _read_cell(cell: Element, inside: list[Element], frozen: str) -> tuple[str, tuple[str, ...]]:
    alts = (image.attr("alt") or "" for image in inside if image.tag == "img")
    alt = " ".join(" ".join(dict.fromkeys(alts)).split())
    raised = {element for element in inside if element.tag != "img"}
    text, marks = frozen, tuple[str, ...]()
    # A frozen grid wins over markup that no longer gives its text.
    if raised and " ".join(cell.text.split()) == frozen:
        text, marks = _without_raised_marks(_pieces(cell, raised))
    if alt and not text.strip(f"{ZERO_WIDTH}*†‡ "):
        return alt + text.strip(f"{ZERO_WIDTH} "), marks
    return (text, marks) if text else (frozen, ())


def _without_raised_marks(pieces: list[tuple[str, bool]]) -> tuple[str, tuple[str, ...]]:
    parts: list[str] = []
    marks: list[str] = []
    for (piece, raised), (after, _) in zip(pieces, [*pieces[1:], ("", False)], strict=False):
        if not raised:
            parts.append(piece)
        elif (kept := _as_text("".join(parts[-4:])[-20:], piece.strip(), after)) is not None:
            parts.append(kept)
        else:
            marks += split_marks(piece)
            parts.append(" " if after[:1].isalnum() else "")
    return " ".join("".join(parts).split()), tuple(marks)


def _pieces(cell: Element, raised: set[Element]) -> list[tuple[str, bool]]:
    """The cell's text in order, each piece with whether it is a superscript."""
    pieces = []
    stack = list(reversed(cell.children))
    while stack:
        node = stack.pop()
        if isinstance(node, Text):
            pieces.append((node.text, False))
        elif isinstance(node, Element) and node in raised:
            # A superscript that is a link is a mark, so it gets the brackets that say so.
            link = node.select_one("a[href]") or node.closest("a[href]")
            linked = link is not None and link.text.strip() in node.text
            pieces.append((f"[{node.text}]" if linked else node.text, True))
        elif isinstance(node, Element):
            stack += reversed(node.children)
    return pieces


def _as_text(before: str, raised: str, after: str) -> str | None:
    """How to write a superscript that belongs to the value; `None` for a footnote mark."""
    if raised.startswith("["):
        return None
    if after.startswith(("/", "⁄")) and raised.isdigit() and not before[-1:].isalpha():
        return f" {raised}"
    if len(raised) == 2 and raised.isdigit() and CENTS.search(before):
        return raised if before.endswith(".") else f".{raised}"
    if EXPONENT.fullmatch(raised) and _is_power(before, raised, after):
        return raised.translate(RAISE)
    # After a decimal, `e` is a note's letter; after a whole number, it is a French ordinal.
    if SUFFIX.fullmatch(raised) and not (raised in "eo" and re.search(r"\d[.,]\d+$", before)):
        return raised
    return f" {raised} " if len(raised) > LONGEST_BARE_MARK and "," not in raised else None


def _is_power(before: str, raised: str, after: str) -> bool:
    if not before.strip():
        return after[:1].isalpha() and not after[1:3].isalpha()  # An isotope, such as ¹⁴C.
    if not raised.isalnum():
        return True
    base = POWER_BASE.search(before)
    if base is None:
        return False
    return base[0].isdigit() or raised in ("2", "3", "n")
