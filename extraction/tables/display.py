"""Inert HTML documents that show tables as they looked on their page.

Each cell of a marked table carries `data-slot`, the place of its top left slot in the grid.
"""

import re
from collections.abc import Sequence
from html import escape
from typing import Final

from turbohtml import Doctype, Document, Element, parse_fragment

from extraction.sources.markup import grid_markup
from extraction.tables.appearance import hidden_elements
from extraction.tables.css.cascade import cascade
from extraction.tables.inert import SLOT, TABLE, TARGET, make_inert
from extraction.tables.inert_css import LINK, Inliner
from extraction.tables.parsing import CELLS, ParsedPage
from extraction.tables.resources import base_of, style_sheets
from extraction.tables.table import Table
from extraction.tables.tree import parse

POLICY: Final = (
    "default-src 'none'; style-src 'unsafe-inline'; img-src data:; font-src data:; "
    "form-action 'none'; base-uri 'none'"
)
"""Each document carries this content security policy, as a second barrier."""

# In a layer, so that every rule of the page outranks it.
_LINKS: Final = f"@layer tablegold{{[{LINK}]{{color:#00e;color:%s;text-decoration:underline}}}}"
_STILL: Final = "*,::before,::after{animation:none!important;transition:none!important}"
_OUTLINE: Final = (
    f"[{TARGET}]{{outline:4px solid #d55e00!important;outline-offset:2px!important;"
    "box-shadow:0 0 0 10px #fff,0 0 0 100vmax #0003!important}"
)
_SHOWN: Final = "visibility:visible;opacity:1;content-visibility:visible"
_UNBOXED: Final = (
    "display:block;position:static;float:none;width:auto;height:auto;min-width:0;min-height:0;"
    "max-width:none;max-height:none;margin:0;padding:0;border:0;overflow:visible;transform:none;"
    "clip-path:none;box-shadow:none;columns:auto;contain:none"
)
_MOST_SIBLINGS: Final = 100


def table_document(table: Table) -> str:
    """The table alone, within its emptied ancestors, so that the page's selectors still match."""
    return _document([table], alone=True, css="")


def page_document(table: Table) -> str:
    """The whole page, with the table outlined."""
    return _document([table], alone=False, css=_OUTLINE)


def marked_document(tables: Sequence[Table]) -> str:
    """The whole page of these tables, each with its index in `data-table`."""
    return _document(tables, alone=False, css="")


def _document(tables: Sequence[Table], *, alone: bool, css: str) -> str:
    parsed = tables[0].parsed
    document = parse(parsed.page)
    root = document.root
    assert root is not None
    base, sheets = base_of(document), style_sheets(document, parsed.page)
    twins = _twins(parsed, document)
    hidden = set(hidden_elements(document, cascade(document, (sheet.css for sheet in sheets))))

    targets = [_target(table, twins) for table in tables]
    if alone:
        _isolate(targets[0][0])
    links = _LINKS % _link_colour(root)
    inliner = Inliner(parsed.page)
    make_inert(root, inliner, base)

    for table, (element, slots) in zip(tables, targets, strict=True):
        element.attrs[TABLE] = str(table.index)
        for cell, slot in slots.items():
            cell.attrs[SLOT] = str(slot)
    if len(tables) == 1:
        targets[0][0].attrs[TARGET] = ""
    _reveal([element for element, _ in targets], hidden)
    if alone:
        _unbox(targets[0][0])

    styles = [links, *(inliner.sheet(*sheet) for sheet in sheets), _STILL + css]
    head = (
        f'<meta charset="utf-8"><meta http-equiv="Content-Security-Policy" content="{POLICY}">'
        + "".join(f"<style>{style}</style>" for style in styles)
    )
    body = "".join(body.html for body in root.select(":scope > body"))
    attributes = "".join(f' {name}="{escape(root.attr(name) or "")}"' for name in root.attrs)
    doctype = "<!DOCTYPE html>" if parsed.page.bare else _doctype(document)
    return f"{doctype}<html{attributes}><head>{head}</head>{body}</html>"


def _twins(parsed: ParsedPage, document: Document) -> dict[Element, Element]:
    """For each table and cell of the tree that was read, the same element in a fresh tree."""
    fresh = [*document.select("table"), *document.iter_elements(CELLS)]
    return dict(zip(parsed.tables + parsed.cells, fresh, strict=True))


def _target(table: Table, twins: dict[Element, Element]) -> tuple[Element, dict[Element, int]]:
    """The element that shows a table, and the anchor slot of each of its cells."""
    element = twins[table.element]
    if any(table.cells) or not table.cells:
        backwards = reversed(list(enumerate(table.cells)))
        return element, {twins[cell]: slot for slot, cell in backwards if cell}

    # The frozen grid no longer fits the markup. Labels refer to the grid, so that is shown.
    for child in element.children:
        child.extract()
    plain = parse_fragment(grid_markup(table.grid))[0]
    element.extend(plain.children)
    anchors = sorted(set(table.grid.anchors()))
    return element, dict(zip(element.iter_elements(CELLS), anchors, strict=False))


def _isolate(element: Element) -> None:
    """Remove all but the element and its ancestors. Their siblings stay as hidden shells."""
    while isinstance(parent := element.parent, Element) and parent.tag != "html":
        siblings = [node for node in parent.children if node != element]
        shells = sum(isinstance(node, Element) for node in siblings) <= _MOST_SIBLINGS
        for node in siblings:
            if shells and isinstance(node, Element):
                node.clear()
                for name in set(node.attrs) - {"class", "id"}:
                    del node.attrs[name]
                _force(node, "display:none")
            else:
                node.extract()
        element = parent


def _reveal(tables: list[Element], hidden: set[Element]) -> None:
    """Show tables that the page keeps in a closed tab, or fades in by a script."""
    ancestry = {e for t in tables for e in (t, *t.ancestors) if isinstance(e, Element)}
    for element in ancestry:
        closed = element in hidden or element.tag in ("html", "body")
        _force(element, f"{_SHOWN};display:revert" if closed else _SHOWN)
        element.attrs.pop("hidden", None)
        if element.tag in ("details", "dialog"):
            element.attrs["open"] = ""


def _unbox(table: Element) -> None:
    _force(table, "float:none;position:static;margin:0;transform:none")
    for ancestor in table.ancestors:
        if isinstance(ancestor, Element):
            _force(ancestor, _UNBOXED + (";margin:8px" if ancestor.tag == "body" else ""))


def _force(element: Element, declarations: str) -> None:
    forced = "".join(f"{declaration}!important;" for declaration in declarations.split(";"))
    element.attrs["style"] = f"{element.attr('style') or ''};{forced}".lstrip(";")


def _link_colour(root: Element) -> str:
    """Old pages with a dark background set it in an attribute."""
    body = root.select_one("body[link]")
    match = (
        re.fullmatch("#?([0-9a-fA-F]{6})|([a-zA-Z]+)", body.attr("link") or "") if body else None
    )
    return match[2] or f"#{match[1]}" if match else "#00e"


def _doctype(document: Document) -> str:
    """The page's own, since tables and fonts differ in quirks mode."""
    for node in document:
        if isinstance(node, Doctype) and node.name == "html":
            ids = [f'"{escape(text)}"' for text in (node.public_id, node.system_id) if text]
            keyword = ["PUBLIC" if node.public_id else "SYSTEM"] if ids else []
            return f"<!DOCTYPE {' '.join(['html', *keyword, *ids])}>"
    return ""
