"""Each cell's style in full: computed by the browser if the page was rendered, else from markup."""

import re
from collections.abc import Mapping
from functools import lru_cache
from typing import Final

from PIL import ImageColor

from extraction.features.cell_markup import LOOK_FEATURES, Look, read_looks
from extraction.features.outline import Outline
from extraction.rendering.rendering import CellStyle, Colour, Sides, rendering_of
from extraction.tables.table import Table

_LENGTH: Final = re.compile(r"(?:^| )(\d{1,4}(?:\.\d+)?)(pt|r?em|%)?")
_PIXELS: Final = {None: 1, "pt": 4 / 3, "em": 16, "rem": 16, "%": 0.16}
_COLOUR: Final = re.compile(r"rgba?\([^)]*\)|#?\w+")
_SIDES: Final = ("top", "right", "bottom", "left")
# Which of the one to four values of a shorthand each side takes.
_SHORTHAND: Final = {1: (0, 0, 0, 0), 2: (0, 1, 0, 1), 3: (0, 1, 2, 1), 4: (0, 1, 2, 3)}
_BLACK, _WHITE = (0, 0, 0), (255, 255, 255)


def cell_styles(table: Table, outline: Outline) -> list[tuple[CellStyle, Sides]]:
    """For each slot of the outline, its style and its margins.

    A cell has no margin of its own, so these are the margins of what it holds, from the markup.
    """
    styles = [_from_markup(look) for look in read_looks(outline.cells, leaf=table.leaf)]
    if rendering := rendering_of(table):
        for place, anchor in enumerate(outline.anchors.ravel().tolist()):
            if cell := rendering.cells.get(anchor):
                styles[place] = (cell.style, styles[place][1])
    return styles


@lru_cache(maxsize=1024)
def _from_markup(look: Look) -> tuple[CellStyle, Sides]:
    styles = look.styles
    borders = [styles.get(f"border-{side}", styles.get("border", "")) for side in _SIDES]
    top, right, bottom, left = map(_pixels, borders)
    style = CellStyle(
        colour=_colour(styles.get("color", ""), _BLACK),
        background=_colour(styles.get("background-color", ""), _WHITE),
        font_family=styles.get("font-family", ""),
        font_size=_pixels(styles.get("font-size", "")) or 16,
        font_weight=700 if look.features[LOOK_FEATURES.index("bold")] else 400,
        italic=styles.get("font-style") == "italic",
        underlined="underline" in styles.get("text-decoration", ""),
        text_transform=styles.get("text-transform", "none"),
        text_align=styles.get("text-align", "left"),
        vertical_align=styles.get("vertical-align", "middle"),
        padding=_sides(styles, "padding"),
        border_width=(top, right, bottom, left),
        border_colour=_colour(styles.get("border-color", borders[2]), _BLACK),
    )
    return style, _sides(styles, "margin")


def _pixels(value: str) -> float:
    match = _LENGTH.search(value)
    return float(match[1]) * _PIXELS[match[2]] if match else 0.0


def _sides(styles: Mapping[str, str], name: str) -> Sides:
    values = styles.get(name, "0").split()[:4]
    top, right, bottom, left = (
        _pixels(styles.get(f"{name}-{side}", values[place]))
        for side, place in zip(_SIDES, _SHORTHAND[len(values)], strict=True)
    )
    return top, right, bottom, left


def _colour(value: str, default: Colour) -> Colour:
    """The first colour in a value, which may be a shorthand, or `bgcolor` without its #."""
    for word in _COLOUR.findall(value):
        for spelling in (word, f"#{word}") if len(word) == 6 else (word,):
            try:
                red, green, blue, *_ = ImageColor.getrgb(spelling)
            except ValueError:
                continue
            return red, green, blue
    return default
