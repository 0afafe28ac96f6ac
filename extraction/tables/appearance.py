"""Turn a page's tree into what a reader sees of it.

Afterwards the text of any element, with white space collapsed, is what a browser gives as its
`innerText`. That keeps the work for each cell down to one call into the parser's C code.
"""

import re
from collections.abc import Iterator
from typing import Final

from turbohtml import Document, Element, Text

from extraction.tables.css.cascade import Styles
from extraction.tables.css.declarations import CONTAINERS, INLINE, INLINE_BOXES

BREAK: Final = "\f"
"""Stands at the edges of blocks: white space that pages hardly use, so it can end a sentence."""

_NEVER_SHOWN: Final = frozenset(
    {"noscript", "title", "noembed", "noframes", "desc", "metadata", "annotation", "annotation-xml"}
)
_SHOWN_IF_STYLED: Final = frozenset({"script", "style", "datalist", "rp"})
_CONTENT_NOT_SHOWN: Final = frozenset(
    {"textarea", "iframe", "video", "audio", "canvas", "meter", "progress"}
)
_BLOCKS: Final = frozenset(
    {"address", "article", "aside", "blockquote", "caption", "center", "dd", "details", "dialog"}
    | {"dir", "div", "dl", "dt", "fieldset", "figcaption", "figure", "footer", "form", "header"}
    | {"h1", "h2", "h3", "h4", "h5", "h6", "hgroup", "hr", "legend", "li", "listing", "main"}
    | {"menu", "nav", "ol", "optgroup", "option", "p", "plaintext", "pre", "search", "section"}
    | {"summary", "table", "ul", "xmp", "text", "foreignObject"}
)
_INLINE_BOXES: Final = frozenset({"button", "marquee", "select"})
_SPECIAL: Final = _NEVER_SHOWN | _SHOWN_IF_STYLED | _CONTENT_NOT_SHOWN | _INLINE_BOXES | {"details"}
_LETTER_AT_START: Final = re.compile(r"(?<![\w'’])(?<!\w\.)[^\W\d_]")


def hidden_elements(document: Document, styles: Styles) -> list[Element]:
    """Those that have no box, by the page's styles or else the browser's own."""
    display = styles["display"]
    by_default = [
        element
        for element in document.select("[hidden], [popover]")
        + document.select("dialog:not([open])")
        if element not in display
    ]
    hidden = by_default + [element for element, value in display.items() if value == "none"]
    # A page that hides itself whole is waiting for a script to show it.
    return [element for element in hidden if element.tag not in ("html", "body")]


def show_as_seen(document: Document, styles: Styles, cells: list[Element]) -> None:
    """Cut out what is hidden and put a break at each edge of a block.

    What is cut out is treated likewise, so a table in a closed tab reads as it would if opened.
    """
    special = list(document.iter_elements(_SPECIAL))
    blocks = _blocks(document, styles)
    breaks = document.select("br")
    cut = hidden_elements(document, styles)

    _transform_text(styles)
    if unseen := set(_blank_invisible(styles, cut)):
        blocks = [element for element in blocks if element not in unseen]
        breaks = [element for element in breaks if element not in unseen]
    for element in cut + _not_shown(special, styles):
        element.extract()

    boxes = [element for element, value in styles["display"].items() if value in INLINE_BOXES]
    for element in boxes + [e for e in special if e.tag in _INLINE_BOXES]:
        _trim(element)
    for element in breaks:
        element.text = BREAK
    for element in blocks:
        if isinstance(element.parent, Element):
            element.insert_before(Text(BREAK))
    for element in cells + blocks:
        element.append(Text(BREAK))


def _not_shown(special: list[Element], styles: Styles) -> list[Element]:
    """What a browser leaves out although no rule hides it, such as the fallback of a video."""
    cut = []
    for element in special:
        tag = element.tag
        if tag in _NEVER_SHOWN or (tag in _SHOWN_IF_STYLED and element not in styles["display"]):
            cut.append(element)
        elif tag in _CONTENT_NOT_SHOWN:
            cut += _empty(element)
        elif tag == "details" and element.attr("open") is None:
            cut += _empty(element, keep=element.select_one(":scope > summary"))
    for element, value in styles["content-visibility"].items():
        if value == "hidden" and element.tag not in ("table", "thead", "tbody", "tfoot", "tr"):
            cut += _empty(element)
    return cut


def _blocks(document: Document, styles: Styles) -> list[Element]:
    blocks = list(document.iter_elements(_BLOCKS))
    display = styles["display"]
    if display:
        inline = {e for e, value in display.items() if value in INLINE or value in INLINE_BOXES}
        # A paragraph is set apart however it is displayed, if it has a box at all.
        blocks = [
            e for e in blocks if e not in inline or (e.tag == "p" and display[e] != "contents")
        ]
        blocks += [element for element in display if element not in inline]
        for element, value in display.items():
            if value in CONTAINERS:
                blocks += _items(element, display)

    blocks += [e for e in document.select("dialog") if e not in styles["position"]]
    floats = styles["float"]
    blocks += [element for element, value in floats.items() if value != "none"]
    blocks += [e for e, value in styles["position"].items() if value in ("absolute", "fixed")]
    for image in document.select("img[align]"):
        if (image.attr("align") or "").lower() in ("left", "right") and image not in floats:
            blocks.append(image)
    return blocks


def _items(container: Element, display: dict[Element, str]) -> Iterator[Element]:
    for child in container:
        if isinstance(child, Element):
            yield from _items(child, display) if display.get(child) == "contents" else [child]


def _empty(element: Element, keep: Element | None = None) -> list[Element]:
    """Blank an element's own text, and return its children to be cut out."""
    children = []
    for child in element:
        if isinstance(child, Text):
            child.data = ""
        elif isinstance(child, Element) and child != keep:
            children.append(child)
    return children


def _blank_invisible(styles: Styles, cut: list[Element]) -> Iterator[Element]:
    """Blank the text under `visibility: hidden`, and yield the elements that are invisible."""
    values = styles["visibility"]
    pending = [e for e, v in values.items() if v != "visible" and e.tag not in ("html", "body")]
    while pending:
        element = pending.pop()
        if element.tag == "table":
            cut.append(element)
            continue
        yield element
        pending += [child for child in _empty(element) if child not in values]


def _transform_text(styles: Styles) -> None:
    values = styles["text-transform"]
    for root, value in values.items():
        pending: list[Element | Text] = [root] if value != "none" else []
        previous = ""
        while pending:
            node = pending.pop()
            if isinstance(node, Text):
                node.data = _transformed(node.data, value, previous)
                previous = node.data[-1:] or previous
            elif node == root or not (node in values or node.tag in ("button", "select")):
                if node.tag in _BLOCKS or node.tag in ("br", "td", "th"):
                    previous = ""
                pending += [c for c in reversed(node.children) if isinstance(c, Element | Text)]


def _transformed(text: str, transform: str, previous: str) -> str:
    if transform == "capitalize":
        whole = _LETTER_AT_START.sub(lambda match: match[0].title()[0], previous + text)
        return whole[len(previous) :]
    return text.upper() if transform == "uppercase" else text.lower()


def _trim(box: Element) -> None:
    """White space at the edges of an inline box is not laid out."""
    text = box.text
    if not (text[:1].isspace() or text[-1:].isspace()):
        return
    nodes = [node for node in box.descendants if isinstance(node, Text)]
    for strip, ordered in ((str.lstrip, nodes), (str.rstrip, nodes[::-1])):
        for node in ordered:
            node.data = strip(node.data, " \t\n\r")
            if node.data:
                break
