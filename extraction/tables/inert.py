"""Strip a tree of all that runs, loads or leads anywhere.

No element with unescaped content is left, so a second parse cannot find markup in text. Every
attribute that is kept is named here, and none that takes a URL keeps the page's own value.
"""

import re
from typing import Final

from turbohtml import Element, Namespace, Text

from extraction.tables.inert_css import LINK, Inliner
from extraction.tables.resources import IMAGE_SELECTOR, image_references

SLOT: Final = "data-slot"
TARGET: Final = "data-target"
TABLE: Final = "data-table"


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


_REMOVED: Final = _words("""
    script noscript style template link meta base title embed frame frameset noframes noembed
    source track param area bgsound
""")
_RENAMED: Final = {"xmp": "pre", "plaintext": "pre", "object": "span", "applet": "span"}
_PLACEHOLDERS: Final = _words("iframe fencedframe portal video audio canvas")
_FOREIGN: Final = _words("""
    svg g path rect circle ellipse line polyline polygon text tspan defs symbol use clipPath
    linearGradient radialGradient stop
    math mi mn mo ms mtext mrow mfrac msqrt mroot msub msup msubsup munder mover munderover
    mstyle mspace mpadded mphantom mtable mtr mtd semantics
""")
_ATTRIBUTES: Final = _words("""
    abbr align alt axis bgcolor border bordercolor bordercolordark bordercolorlight cellpadding
    cellspacing char charoff checked class clear color cols colspan compact dir disabled face frame
    headers height hidden hspace id label lang max min multiple name noshade nowrap open
    placeholder readonly reversed role rows rowspan rules scope selected size span start style
    summary text title type valign value vspace width
""")
_FOREIGN_ATTRIBUTES: Final = _words("""
    class id style role width height viewBox preserveAspectRatio d x y x1 y1 x2 y2 cx cy r rx ry dx
    dy points transform fill fill-rule fill-opacity clip-rule stroke stroke-width stroke-linecap
    stroke-linejoin stroke-dasharray stroke-opacity opacity offset stop-color font-size
    text-anchor display mathvariant
""")
_OURS: Final = (SLOT, TARGET, TABLE, LINK)
_TAG: Final = re.compile(r"[a-z][a-z0-9:_.-]*")
_DATA_ATTRIBUTE: Final = re.compile(r"(?:data|aria)-[a-z0-9_-]+")
_FRAGMENT: Final = re.compile(r"#[\w-]+")
_BUTTONS: Final = ("submit", "image", "reset", "file")

_BROKEN_IMAGE: Final = "data:,"
_FAINT_BOX: Final = (
    "data:image/svg+xml,%3Csvg xmlns='http://www.w3.org/2000/svg' width='12' height='12'%3E"
    "%3Crect width='100%25' height='100%25' fill='%238883'/%3E%3C/svg%3E"
)


def make_inert(root: Element, inliner: Inliner, base: str) -> None:
    images = {e: _image(e, inliner, base) for e in root.select(IMAGE_SELECTOR)}
    pending = [root]
    while pending:
        element = pending.pop()
        html = element.namespace is Namespace.HTML
        if html:
            _clean_html(element, inliner, base)
        else:
            _clean_foreign(element, inliner, base)
        if url := images.get(element):
            element.attrs["src" if element.tag in ("img", "input") else "background"] = url

        for child in element.children:
            if isinstance(child, Element) and _allowed(child, html):
                pending.append(child)
            elif not isinstance(child, Text):
                child.extract()


def _allowed(element: Element, within_html: bool) -> bool:
    if element.namespace is Namespace.HTML:
        return within_html and element.tag not in _REMOVED
    return element.tag in _FOREIGN


def _image(element: Element, inliner: Inliner, base: str) -> str | None:
    for reference in image_references(element):
        if url := inliner.data_url(base, reference):
            return url
    if element.tag != "img":
        return None
    return _BROKEN_IMAGE if element.attr("alt") else _FAINT_BOX


def _clean_html(element: Element, inliner: Inliner, base: str) -> None:
    tag, attributes = element.tag, element.attrs
    linked = tag == "a" and "href" in attributes
    for name in list(attributes):
        if name == "style":
            attributes[name] = inliner.declarations(element.attr(name) or "", base)
        elif name not in _ATTRIBUTES and (name in _OURS or not _DATA_ATTRIBUTE.fullmatch(name)):
            del attributes[name]

    if linked:
        attributes[LINK] = ""
    elif tag == "form":
        attributes["method"] = "dialog"  # Submits nowhere.
    elif tag == "button" or (tag == "input" and (element.attr("type") or "").lower() in _BUTTONS):
        attributes["type"] = "button"
    elif tag in _PLACEHOLDERS:
        element.clear()
        element.tag = "img"
        attributes["src"] = _FAINT_BOX
    elif tag in _RENAMED or not _TAG.fullmatch(tag):
        element.tag = _RENAMED.get(tag, "span")


def _clean_foreign(element: Element, inliner: Inliner, base: str) -> None:
    attributes = element.attrs
    used = element.tag == "use" and (element.attr("href") or element.attr("xlink:href"))
    for name in list(attributes):
        if name in _FOREIGN_ATTRIBUTES:
            attributes[name] = inliner.declarations(element.attr(name) or "", base)
        else:
            del attributes[name]
    if used and _FRAGMENT.fullmatch(used):
        attributes["href"] = used
