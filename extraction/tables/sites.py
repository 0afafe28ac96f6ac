"""Where a page says that it comes from, and the site of an address."""

import re
from functools import cache, lru_cache
from typing import TYPE_CHECKING, Final
from urllib.parse import urlsplit

from turbohtml import Document

if TYPE_CHECKING:
    from publicsuffixlist import PublicSuffixList

_SAVED_FROM: Final = re.compile(
    r"<!--\s*(?:saved from url=\(\d+\)|Mirrored from |Page saved with SingleFile\s+url: )(\S+)"
)


def stated_url(document: Document, content: bytes | str) -> str | None:
    """The page's canonical, `og:url` or saved-from address."""
    stated = [
        *(link.attr("href") for link in document.select("link[rel~=canonical i]")),
        *(meta.attr("content") for meta in document.select("meta[property='og:url']")),
    ]
    head = content[:4096]
    if match := _SAVED_FROM.search(head if isinstance(head, str) else head.decode("latin-1")):
        address = match[1].removesuffix("-->")
        stated.append(f"http://{address}" if "Mirrored" in match[0] else address)
    for url in filter(None, stated):
        url = url.strip()
        url = f"https:{url}" if url.startswith("//") else url
        if url.lower().startswith(("http://", "https://")) and site_of(url):
            return url
    return None


@lru_cache(maxsize=4096)
def site_of(url: str) -> str | None:
    """The registered domain, or the host where there is none, as with an IP address."""
    try:
        host = urlsplit(url if "//" in url or ":" in url else f"//{url}").hostname
    except ValueError:
        return None
    if not host:
        return None
    host = host.rstrip(".")
    if ":" in host or host.replace(".", "").isdigit():
        return host
    return _suffixes().privatesuffix(host) or host


@cache
def _suffixes() -> PublicSuffixList:
    from publicsuffixlist import PublicSuffixList

    # Blogs on one platform share its templates, so they count as one site.
    return PublicSuffixList(only_icann=True)
