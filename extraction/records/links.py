"""Cells that are links."""

from collections.abc import Sequence
from contextlib import suppress
from urllib.parse import urljoin

from turbohtml import Element

from extraction.grid import Grid


def cell_links(grid: Grid, cells: Sequence[Element | None], table: Element) -> dict[int, str]:
    """By slot, the address of a link that makes up all of the slot's text."""
    found = {
        (link.closest("td, th"), " ".join(link.text.split())): link.attr("href") or ""
        for link in table.select("a[href]:not([href^='#'], [href*='redlink=1'])")
    }
    if not found:
        return {}
    texts = (text for row in grid.rows for text in row)
    links = {
        slot: found[key]
        for slot, key in enumerate(zip(cells, texts, strict=True))
        if key in found and key[1]
    }
    root = table.closest("html")
    base = root.select_one(":scope > head > base[href]") if root and links else None
    with suppress(ValueError):
        if base is not None:
            return {slot: urljoin(base.attr("href") or "", href) for slot, href in links.items()}
    return links
