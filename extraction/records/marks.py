"""Values as a reader takes them: without footnote marks, and with an image's alt text."""

import re
from collections import defaultdict
from collections.abc import Sequence
from typing import Final

from turbohtml import Element, Text

from extraction.grid import Grid

Marks = dict[int, tuple[str, ...]]

RAISED: Final = "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁻⁻ⁿ"
RAISE: Final = str.maketrans("0123456789+-−–n", RAISED)
LOWER: Final = str.maketrans(RAISED[:10], "0123456789")

MAY_BE_MARKED = re.compile(r"[\[*†‡¹²³⁴-⁹]")
WRITTEN_MARK = re.compile(
    r"""(?<=\S)\ ?(?:
        \[(?:[1-9]\d{0,2}|[a-z]|(?:note|nb|n|fn)\ ?\d{1,3}|citation\ needed)\]
        | (?<![*†‡\ ])\*{1,3}$ | [†‡]{1,3}(?=$|[\ ,)])
        | (?<=\d)(?<!\b10)(?<!\b2)(?<![×x]10)[¹²³⁴-⁹][⁰¹²³⁴-⁹]?$
    )""",
    re.VERBOSE,
)
CODE = re.compile(r"[a-z_$][\w.]*\[|\w?\D\*+$|[*\[]")
"""Texts in which brackets and stars are content: `argv[1]`, `A*`, `*new*`, `[1][2]`."""

EXPONENT = re.compile(r"[-+−–]?\d{1,3}|n")
POWER_BASE = re.compile(
    r"(?:(?<![\d.,])(?:10|2)|(?<![^\W\d])(?:[^\W\d]|[kcdmµμn]m|[ксдм]м|ft|mi|in|yd))$"
)
CENTS = re.compile(r"[$€£]\s?[\d,]+\.?$")
SUFFIX = re.compile(r"st|nd|rd|th|er|re|ère|ème|eme|e|o|h|m|s|TM|SM|[®™°ºª+-]", re.IGNORECASE)
LONGEST_BARE_MARK = 8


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


def split_written_marks(text: str) -> tuple[str, tuple[str, ...]]:
    """Take off the marks that show in plain text: `14[1]`, `14*`, `14†` and `14²`."""
    if CODE.match(text):
        return text, ()
    marks = WRITTEN_MARK.findall(text)
    return WRITTEN_MARK.sub("", text), tuple(mark.strip(" []").translate(LOWER) for mark in marks)


def _read_markup(
    grid: Grid, cells: Sequence[Element | None], table: Element
) -> dict[int, tuple[str, tuple[str, ...]]]:
    found = table.select("sup, img[alt]")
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


def _read_cell(cell: Element, inside: list[Element], frozen: str) -> tuple[str, tuple[str, ...]]:
    if not frozen:
        alts = (image.attr("alt") or "" for image in inside if image.tag == "img")
        return " ".join(" ".join(dict.fromkeys(alts)).split()), ()
    # A frozen grid wins over markup that no longer gives its text.
    if all(element.tag == "img" for element in inside) or " ".join(cell.text.split()) != frozen:
        return frozen, ()

    parts: list[str] = []
    marks: list[str] = []
    pieces = _pieces(cell)
    for (piece, raised), (after, _) in zip(pieces, [*pieces[1:], ("", False)], strict=True):
        if not raised:
            parts.append(piece)
        elif (kept := _as_text("".join(parts[-4:])[-20:], piece.strip(), after)) is not None:
            parts.append(kept)
        else:
            marks += filter(None, (mark.strip(" ()") for mark in re.split(r"[\[\],]", piece)))
            parts.append(" " if after[:1].isalnum() else "")
    text = " ".join("".join(parts).split())
    return (text, tuple(marks)) if text else (frozen, ())


def _pieces(cell: Element) -> list[tuple[str, bool]]:
    """The cell's text in order, each piece with whether it is a superscript."""
    pieces = []
    stack = list(reversed(cell.children))
    while stack:
        node = stack.pop()
        if isinstance(node, Text):
            pieces.append((node.text, False))
        elif isinstance(node, Element) and node.tag == "sup":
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
    if SUFFIX.fullmatch(raised) and not (raised.isalpha() and re.search(r"\d[.,]\d+$", before)):
        return raised
    return f" {raised} " if len(raised) > LONGEST_BARE_MARK and "," not in raised else None


def _is_power(before: str, raised: str, after: str) -> bool:
    if not before.strip():
        return after[:1].isalpha() and not after[1:3].isalpha()  # An isotope, such as ¹⁴C.
    if not raised[0].isalnum():
        return True
    base = POWER_BASE.search(before)
    if base is None:
        return False
    return base[0].isdigit() or raised in ("2", "3", "n")
