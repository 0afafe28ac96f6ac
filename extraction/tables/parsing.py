"""A page, parsed."""

from functools import cached_property

import turbohtml
from turbohtml import Document, Element, Text

from extraction.sources.page import Page


def parse(page: Page) -> Document:
    """A fresh tree of the page as it is written."""
    return turbohtml.parse(page.content, positions=False)


class ParsedPage:
    def __init__(self, page: Page) -> None:
        self.page = page
        self.url = page.url
        self.document = parse(page)
        self.tables = self.document.find_all("table")
        for e in self.document.select(
            'script,style,noscript,[hidden],[style*="display:none"],[style*="display: none"]'
        ):
            e.extract()
        for e in self.document.find_all(
            ["p", "div", "br", "li", "td", "th", "table", "option", "h1", "h2", "h3", "h4"]
        ):
            e.insert_before(Text(" "))
            e.insert_after(Text(" "))

    @cached_property
    def written_tables(self) -> list[Element]:
        return parse(self.page).find_all("table")

    def site_of(self, url: str | None) -> str:
        return url.split("/")[2] if url and "//" in url else self.page.name
