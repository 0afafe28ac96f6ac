"""The style sheets, images and fonts that a page refers to."""

import posixpath
import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from typing import Final, NamedTuple
from urllib.parse import urljoin

from turbohtml import Document, Element

from extraction import limits
from extraction.sources.page import Page, Resource, ResourceLoader
from extraction.tables.css.conditions import media_matches
from extraction.tables.css.declarations import plain
from extraction.tables.tree import parse

CSS_URL: Final = r"""url\(\s*+(?:"([^"\n]*+)"|'([^'\n]*+)'|([^()\s"']*+))\s*\)"""
IMAGE_SELECTOR: Final = "img, input[type=image i], [background]"

_IMPORT: Final = re.compile(
    rf"""@import\s*(?:{CSS_URL}|"([^"\n]*)"|'([^'\n]*)')"""
    r"\s*+(layer(?:\(([^()]*)\))?)?([^;{}@]*+);?",
    re.IGNORECASE,
)
_MOST_SHEETS: Final = 200
_SIGNATURES: Final = {
    "image/png": rb"\x89PNG",
    "image/gif": rb"GIF8",
    "image/jpeg": rb"\xff\xd8\xff",
    "image/webp": rb"RIFF....WEBP",
    "image/avif": rb"....ftypavi",
    "image/bmp": rb"BM....\0\0\0\0",
    "image/x-icon": rb"\0\0\x01\0",
    "image/svg+xml": rb"(?:\xef\xbb\xbf)?\s*(?:<[?!][^>]*>\s*)*<svg",
    "font/woff2": rb"wOF2",
    "font/woff": rb"wOFF",
    "font/ttf": rb"\0\x01\0\0|OTTO",
}


class Sheet(NamedTuple):
    css: str
    address: str
    """What the references in the sheet are relative to."""


def join(base: str, reference: str) -> str:
    """The address of a reference. Relative ones stay so, with their leading `..`."""
    reference = reference.strip()
    if reference[:5].lower() == "data:":
        return reference
    reference = reference.partition("#")[0]
    if not base or not reference:
        return reference
    if "//" in base or ":" in reference.partition("/")[0] or reference.startswith("/"):
        with suppress(ValueError):
            return urljoin(base, reference)
        return reference
    path, mark, query = reference.partition("?")
    folder = posixpath.dirname(base.partition("?")[0])
    return posixpath.normpath(posixpath.join(folder, path)) + mark + query


def base_of(document: Document) -> str:
    element = document.select_one("base[href]")
    return (element.attr("href") or "").strip() if element else ""


def media_type_of(content: bytes) -> str | None:
    """An image's or font's type by its first bytes, so that no other file passes for one."""
    head = content[:1024]
    return next((name for name, sign in _SIGNATURES.items() if re.match(sign, head, re.S)), None)


def style_sheets(document: Document, page: Page) -> list[Sheet]:
    """The sheets that apply on a screen, in the order of the cascade."""
    if not document.select("style") and not document.select("link"):
        return []
    base = base_of(document)
    reader = _SheetReader(page)
    for element in document.iter_elements(("style", "link")):
        kind = (element.attr("type") or "text/css").strip().lower()
        if not kind.startswith("text/css") or not media_matches(element.attr("media") or ""):
            continue
        relations = (element.attr("rel") or "").lower().split()
        switched_off = "alternate" in relations or element.attr("disabled") is not None
        if element.tag == "style":
            reader.add(element.text, base)
        elif "stylesheet" in relations and not switched_off:
            reader.load(join(base, element.attr("href") or ""))
    return reader.sheets


class _SheetReader:
    def __init__(self, page: Page) -> None:
        self.page = page
        self.sheets: list[Sheet] = []
        self.loads = self.size = 0

    def load(self, address: str, layers: tuple[str, ...] = (), chain: tuple[str, ...] = ()) -> None:
        self.loads += 1
        if not address or address in chain or self.loads > _MOST_SHEETS:
            return
        resource = None if self.size > limits.DISPLAY_BYTES else load(self.page, address)
        if resource and resource.media_type == "text/css":
            self.size += len(resource.content)
            css = resource.content.decode("utf-8-sig", "replace")
            self.add(css, address, layers, (*chain, address))

    def add(
        self, css: str, address: str, layers: tuple[str, ...] = (), chain: tuple[str, ...] = ()
    ) -> None:
        if "@import" in css.lower():
            # An import counts only above the first rule.
            head = plain(css).partition("{")[0].replace("\\3b ", ";")
            for *references, layered, layer, media in _IMPORT.findall(head):
                if media_matches(media):
                    inner = (*layers, layer) if layered else layers
                    self.load(join(address, "".join(references)), inner, chain)
            css = _IMPORT.sub("", css)
        for layer in reversed(layers):
            css = f"@layer {layer}{{{css}}}"
        self.sheets.append(Sheet(css, address))


def load(page: Page, address: str) -> Resource | None:
    if address[:5].lower() != "data:":
        return page.resources.get(address) if address else None
    from urllib.request import DataHandler, Request  # Slow to import, and seldom needed.

    with suppress(ValueError):
        response = DataHandler().data_open(Request(address.replace("#", "%23")))
        return Resource(response.headers.get_content_type(), response.read())
    return None


def image_references(element: Element) -> list[str]:
    """Where an element's image may be, best first. Lazy loaders keep it in `data-src`."""
    if element.tag not in ("img", "input"):
        return [element.attr("background") or ""]
    first_of_set = (element.attr("srcset") or "").split(None, 1)[:1]
    references = [element.attr("data-src"), element.attr("src"), *first_of_set]
    return [reference.rstrip(",") for reference in references if reference]


def page_resources(page: Page) -> dict[str, Resource]:
    """All that the page uses and has. With these alone, its tables read and look the same."""
    found: dict[str, Resource] = {}
    if not page.resources:
        return found

    def keep_sheet(address: str) -> Resource | None:
        resource = page.resources.get(address)
        if resource and resource.media_type == "text/css":
            found[address] = resource
        return resource

    document = parse(page)
    sheets = style_sheets(document, replace(page, resources=ResourceLoader(keep_sheet)))
    room = limits.DISPLAY_BYTES
    for address in dict.fromkeys(_images_and_fonts(document, sheets)):
        resource = None if address[:5].lower() == "data:" else load(page, address)
        if resource and (media_type := media_type_of(resource.content)):
            room -= len(resource.content)
            if room < 0:
                break
            found[address] = Resource(media_type, resource.content)
    return found


def _images_and_fonts(document: Document, sheets: list[Sheet]) -> Iterator[str]:
    base = base_of(document)
    for element in document.select("table img") + document.select(IMAGE_SELECTOR):
        yield from (join(base, reference) for reference in image_references(element))
    inline = [Sheet(element.attr("style") or "", base) for element in document.select("[style]")]
    for css, address in inline + sheets:
        for references in re.findall(CSS_URL, css, re.IGNORECASE):
            yield join(address, "".join(references))
