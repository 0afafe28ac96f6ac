"""What pages from web archives, MHTML and the web itself have in common."""

import re
from typing import Final
from urllib.parse import quote, urldefrag, urljoin

HTML_TYPES: Final = ("text/html", "application/xhtml+xml")

_CHARSET: Final = re.compile(r"""charset\s*=\s*["']?([\w.:-]+)""", re.IGNORECASE)


def content_type(header: str | None) -> tuple[str, str | None]:
    """The media type and the charset of a Content-Type header."""
    charset = _CHARSET.search(header or "")
    return (header or "").partition(";")[0].strip().lower(), charset[1] if charset else None


def absolute(base: str, address: str) -> str:
    """An address as it is asked for: whole, escaped, and without a fragment. "" if it is none."""
    try:
        return quote(urldefrag(urljoin(base, address)).url, safe="%/:=&?~+!$,;'@()*[]|")
    except ValueError:
        return ""
