"""A page's tree, as a browser builds it."""

import turbohtml
from turbohtml import Document

from extraction import limits
from extraction.errors import LimitError
from extraction.sources.page import Page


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

    try:
        document = _parse(content, page.charset if isinstance(content, bytes) else None)
    except LookupError:  # A browser ignores a charset that it does not know.
        document = _parse(content, None)
    for template in document.select("template"):
        template.clear()
    return document


def _parse(content: bytes | str, charset: str | None) -> Document:
    # No script ever runs. The flag makes `noscript` plain text, as in a reader's browser.
    return turbohtml.parse(
        content,
        encoding=charset,
        positions=False,
        scripting=True,
        allow_declarative_shadow_roots=False,
    )
