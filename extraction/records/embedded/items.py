"""Run extruct on those parts of a page that can hold data.

Nothing here reaches the network: extruct turns RDFa's vocabulary expansion off, mf2py is always
given the markup, and JSON-LD is only parsed as JSON.
"""

import re
import warnings
from collections.abc import Callable, Iterator
from functools import partial
from itertools import product
from typing import Any, Final

from extruct import JsonLdExtractor, MicrodataExtractor, MicroformatExtractor, RDFaExtractor
from extruct.utils import parse_html, parse_xmldom_html
from lxml import etree

from extraction.records.embedded.scan import OLD_ROOTS

Item = dict[str, Any]
Reader = Callable[[], list[Item]]

ROOT_CLASS: Final = re.compile(rf"(?<!\S)(?:h-[a-z0-9]*-?[a-z]|{OLD_ROOTS})")
STATES_RDFA: Final = etree.XPath("//*[@property or @typeof or @vocab or @role or @rel or @rev]")
WRAPPING: Final = re.compile(
    r"\A(?://|/\*)? ?(?:<!--|<!\[CDATA\[)(?: ?\*/)?|(?:(?://|/\*)? ?(?:-->|\]\]>)(?: ?\*/)?|;)\Z"
)
"""What templates put around any script, and so around JSON-LD too."""
DISGUISE: Final = "tablegold-kept-"
RDFA_TERM: Final = re.compile(r":|license|describedby|role", re.IGNORECASE)


def readers(markup: bytes, base: str, syntaxes: list[str]) -> Iterator[tuple[str, Reader]]:
    """Calls that give the items of UTF-8 markup. Make each in turn; any of them may raise."""
    tree = parse_html(markup, "utf-8") if syntaxes != ["rdfa"] else None
    if tree is not None and "json-ld" in syntaxes:
        for script in tree.xpath("//script[@type]"):
            if "ld+json" in script.get("type").lower() and (script.text or "").strip():
                script.set("type", "application/ld+json")
                script.text = WRAPPING.sub("", script.text.strip())
                yield "json-ld", partial(JsonLdExtractor().extract_items, script)
    if "microdata" in syntaxes:
        yield "microdata", partial(MicrodataExtractor().extract_items, tree, base)
    if "microformat" in syntaxes:  # It cuts the tree down, so it comes last.
        yield "microformat", partial(_microformats, tree, base)
    if "rdfa" in syntaxes:
        yield "rdfa", partial(_rdfa, markup, base)


def _microformats(tree: Any, base: str) -> list[Item]:
    """mf2py parses anew and slowly, so it gets only the elements that have a root class."""
    page = tree.getroottree().getroot()
    roots = {each for each in page.xpath("//*[@class]") if ROOT_CLASS.search(each.get("class"))}
    if not roots:
        return []
    _prune(page, whole=roots, bare=set(page.iter("base")))
    # lxml percent-encodes these attributes as it writes them, unless they go by another name.
    for element, name in product(page.iter(etree.Element), ("href", "src")):
        if name in element.attrib:
            element.set(DISGUISE + name, element.attrib.pop(name))
    markup = etree.tostring(page, method="html", encoding="unicode").replace(DISGUISE, "")
    with warnings.catch_warnings(action="ignore"):
        return list(MicroformatExtractor().extract_items(markup, base))


def _rdfa(markup: bytes, base: str) -> list[Item]:
    """pyRdfa is slow for each element, so those that can add no triple are taken out first."""
    tree = parse_xmldom_html(markup, "utf-8")
    page = tree.getroottree().getroot()
    # RDFa 1.0 and a default vocabulary give a meaning to any `rel`, such as `stylesheet`.
    any_term = page.get("version") is not None or bool(page.xpath("//@vocab"))
    whole, bare = set(), set(page.iter("base"))
    for element in STATES_RDFA(page):
        has = element.attrib
        relation = f"{has.get('rel', '')}{has.get('rev', '')}"
        if "property" in has or (relation and (any_term or RDFA_TERM.search(relation))):
            whole.add(element)
        elif "typeof" in has or "vocab" in has or "role" in has:
            bare.add(element)
    if not whole and not bare:
        return []
    _prune(page, whole, bare)
    return list(RDFaExtractor().extract_items(tree, base))


def _prune(root: Any, whole: set[Any], bare: set[Any]) -> None:
    """Keep `whole` elements with all their content, `bare` ones, and the ancestors of both."""
    kept: set[Any] = set()
    for element in whole | bare:
        while element is not None and element not in kept:
            kept.add(element)
            element = element.getparent()

    stack = [root]
    while stack:
        element = stack.pop()
        if element not in whole:
            element[:] = children = [child for child in element if child in kept]
            stack += children
