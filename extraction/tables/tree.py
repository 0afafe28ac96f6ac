"""A page's tree, as a browser builds it."""

import re
from typing import Final

import turbohtml
from turbohtml import Document

from extraction import limits
from extraction.errors import LimitError
from extraction.sources.page import Page

_XML_DECLARATION: Final = re.compile(rb"""<\?xml[^>]{0,200}?encoding\s*=\s*["']([\w.:-]+)""")


def parse(page: Page) -> Document:
    """A fresh tree of the page as it is written.

    What is in a `template` is no part of the page, and is left out.
    """
    content = page.content
    if len(content) > limits.PAGE_BYTES:
        raise LimitError(f"It is larger than the limit of {limits.megabytes(limits.PAGE_BYTES)}.")
    if len(content) > limits.PAGE_TAGS:
        tags = content.count("<") if isinstance(content, str) else content.count(b"<")
        if tags > limits.PAGE_TAGS:
            raise LimitError(f"It has more than the limit of {limits.PAGE_TAGS:,} tags.")

    document = _parse(content, page.charset)
    # A browser falls back on the XML declaration where nothing else names an encoding.
    if isinstance(content, bytes) and document.encoding_confidence == "tentative":
        declared = _XML_DECLARATION.match(content)
        if declared and not declared[1].lower().startswith(b"utf-16"):
            document = _parse(content, declared[1].decode())
    for template in document.select("template"):
        template.clear()
    return document


def _parse(content: bytes | str, charset: str | None) -> Document:
    try:
        # No script ever runs. The flag makes `noscript` plain text, as in a reader's browser.
        return turbohtml.parse(
            content,
            encoding=charset if isinstance(content, bytes) else None,
            positions=False,
            scripting=True,
            allow_declarative_shadow_roots=False,
        )
    except LookupError:  # A browser ignores a charset that it does not know.
        return _parse(content, None)
