"""How a cell looks, as far as its markup says, without a browser.

A cell's look comes from its row and from the tags that open before its first text. Tables
repeat those, so each distinct run of tags is read once.
"""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import lru_cache
from typing import Final

from turbohtml import Element

LOOK_FEATURES: Final = (
    "th", "thead", "tfoot", "bold", "italic", "centred", "right-aligned", "background",
    "text colour", "indented", "link", "image", "control", "class says label", "class says value",
)  # fmt: skip

_OPENING: Final = re.compile(r"(?:\s*<[^>]*>){1,8}")
_TAG: Final = re.compile(r"<([a-z][^\s>]*)([^>]*)>")
_ATTRIBUTE: Final = re.compile(r' ([a-z-]+)="([^"]*)"')
# These differ from cell to cell and say nothing about its look.
_PARTICULAR: Final = re.compile(r' (?:href|title|id|src|srcset|alt|headers|data-[\w-]+)="[^"]*"')
_LONGEST_OPENING: Final = 2000
_LABEL_WORDS: Final = re.compile(r"head|hdr|label|lbl|titl|titel|caption|key|\bth\b|legend")
_VALUE_WORDS: Final = re.compile(r"data|value|\bval\b|odd|even|content|\btd\b")
_NONZERO: Final = re.compile(r"[1-9]")

_BOLD: Final = {"font-weight": "700"}
_TAG_STYLES: Final[Mapping[str, Mapping[str, str]]] = {
    **dict.fromkeys(("b", "strong", "h1", "h2", "h3", "h4", "h5", "h6"), _BOLD),
    **dict.fromkeys(("i", "em"), {"font-style": "italic"}),  # noqa: RUF024
    "th": {**_BOLD, "text-align": "center"},
    "center": {"text-align": "center"},
    "u": {"text-decoration": "underline"},
    "small": {"font-size": "13px"},
    "big": {"font-size": "19px"},
}
_ATTRIBUTE_STYLES: Final = {
    "bgcolor": "background-color",
    "color": "color",
    "align": "text-align",
    "valign": "vertical-align",
    "face": "font-family",
}
_FONT_SIZES: Final = {
    "1": 10, "2": 13, "3": 16, "4": 18, "5": 24, "6": 32, "7": 48,
    "-2": 10, "-1": 13, "+1": 18, "+2": 24, "+3": 32,
}  # fmt: skip
_PLAIN_BACKGROUNDS: Final = {"", "transparent", "none", "0 0", "white", "#fff", "#ffffff"}
_PLAIN_COLOURS: Final = {"", "black", "#000", "#000000", "inherit"}


@dataclass(frozen=True, slots=True, eq=False)
class Look:
    styles: Mapping[str, str]
    """CSS properties, from tags, attributes and `style`."""
    features: tuple[bool, ...]
    """In the order of LOOK_FEATURES."""
    summary: tuple[object, ...]
    """Equal for cells that a reader would take for the same kind."""


def read_looks(cells: Iterable[Element | None], *, leaf: bool) -> list[Look]:
    looks = []
    row, row_tags = None, ""
    for cell in cells:
        if cell is None:
            looks.append(_look(""))
            continue
        if (parent := cell.parent) != row:
            row, row_tags = parent, _row_tags(parent) if isinstance(parent, Element) else ""
        # Serialising cells that hold whole tables would cost the square of the nesting.
        opening = _OPENING.match(cell.html if leaf else _start_tag(cell), 0, _LONGEST_OPENING)
        tags = opening[0] if opening else f"<{cell.tag}>"
        looks.append(_look(row_tags + (_PARTICULAR.sub("", tags) if "<a " in tags else tags)))
    return looks


def _row_tags(row: Element) -> str:
    section = row.parent
    return f"<{section.tag if isinstance(section, Element) else 'tbody'}>{_start_tag(row)}"


def _start_tag(element: Element) -> str:
    attributes = (
        f' {name}="{value[:_LONGEST_OPENING]}"'
        for name in ("style", "class", "bgcolor", "align")
        if (value := element.attr(name))
    )
    return f"<{element.tag}{''.join(attributes)}>"


@lru_cache(maxsize=4096)
def _look(opening: str) -> Look:
    styles: dict[str, str] = {}
    tags, row_classes, classes = set(), "", ""
    for tag, attributes in _TAG.findall(opening):
        declared, named = _declarations(tag, attributes)
        styles.update(declared)
        tags.add(tag)
        if tag == "tr":
            row_classes = named
        else:
            classes += named

    background, colour = styles.get("background-color", ""), styles.get("color", "")
    weight = styles.get("font-weight", "")
    indent = styles.get("margin-left", "") + styles.get("text-indent", "")
    features = (
        "th" in tags,
        "thead" in tags,
        "tfoot" in tags,
        weight.startswith(("bold", "6", "7", "8", "9")),
        styles.get("font-style") == "italic",
        styles.get("text-align") in ("center", "middle"),
        styles.get("text-align") == "right",
        background not in _PLAIN_BACKGROUNDS,
        colour not in _PLAIN_COLOURS,
        bool(_NONZERO.search(indent + styles.get("padding-left", ""))),
        "a" in tags,
        "img" in tags,
        not tags.isdisjoint(("input", "select", "textarea", "button")),
        bool(_LABEL_WORDS.search(row_classes + classes)),
        bool(_VALUE_WORDS.search(row_classes + classes)),
    )
    emphasis = (features[0], features[3], features[4], features[13])
    return Look(styles, features, (*emphasis, background, colour, styles.get("font-size")))


@lru_cache(maxsize=4096)
def _declarations(tag: str, markup: str) -> tuple[dict[str, str], str]:
    """The styles that one start tag sets, and its class names."""
    attributes = dict(_ATTRIBUTE.findall(markup.lower()))
    styles = dict(_TAG_STYLES.get(tag, ()))
    for name, value in attributes.items():
        if name in _ATTRIBUTE_STYLES:
            styles[_ATTRIBUTE_STYLES[name]] = value
    if tag == "font" and attributes.get("size") in _FONT_SIZES:
        styles["font-size"] = f"{_FONT_SIZES[attributes['size']]}px"
    for declaration in attributes.get("style", "").split(";"):
        name, _, value = map(str.strip, declaration.partition(":"))
        # An inner element's transparent background leaves the outer one showing.
        if name in ("background", "background-color"):
            if value not in ("transparent", "none", "0 0"):
                styles["background-color"] = value
        elif value:
            styles[name] = value
    return styles, f" {attributes.get('class', '')}"
