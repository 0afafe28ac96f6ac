"""CSS that can load nothing, with the page's saved images and fonts placed in it."""

import re
from base64 import b64encode
from typing import Final

from extraction import limits
from extraction.sources.page import Page
from extraction.tables.css.conditions import media_matches
from extraction.tables.resources import CSS_URL, join, load, media_type_of

LINK: Final = "data-link"
"""Stands in for `href`, so that a link looks like one and leads nowhere."""

_ESCAPE: Final = re.compile(r"\\(?:([0-9a-fA-F]{1,6})(?:\r\n|[ \t\n\r\f])?|(.))", re.DOTALL)
_LOADER: Final = re.compile(
    rf"{CSS_URL}|(?:url|src|image|image-set|expression)\(|@import", re.IGNORECASE
)
_MEDIA: Final = re.compile(r"@media\b([^{};@]*+)\{", re.IGNORECASE)
_LINK_STATE: Final = re.compile(r":(?:any-)?link\b", re.IGNORECASE)


class Inliner:
    """Turns the references of one document into `data:` URLs, up to a total size."""

    def __init__(self, page: Page) -> None:
        self.page = page
        self.room = limits.DISPLAY_BYTES
        self._urls: dict[str, str] = {}

    def data_url(self, base: str, reference: str) -> str | None:
        address = join(base, reference)
        if address not in self._urls:
            resource = load(self.page, address) if self.room > 0 else None
            media_type = resource and media_type_of(resource.content)
            self._urls[address] = (
                f"data:{media_type};base64,{b64encode(resource.content).decode()}"
                if resource and media_type
                else ""
            )
        url = self._urls[address]
        if not url or len(url) > self.room:
            return None
        self.room -= len(url)
        return url

    def declarations(self, css: str, base: str) -> str:
        """Disarm each way to load something, wherever it stands.

        Comments and strings are not told apart from code, so no trick of quoting can hide one.
        """

        def replace(match: re.Match[str]) -> str:
            if match.lastindex is None:
                return "@blocked" if match[0][0] == "@" else "blocked("
            url = self.data_url(base, match[match.lastindex])
            return f"url({url})" if url else "none"

        return _LOADER.sub(replace, _ESCAPE.sub(_plain_letter, css))

    def sheet(self, css: str, base: str) -> str:
        # The frame's width must not hide columns that the grid has, so media are answered here.
        css = _MEDIA.sub(lambda m: "@media all{" if media_matches(m[1]) else "@media not all{", css)
        css = _LINK_STATE.sub(f"[{LINK}]", css)
        return self.declarations(css, base).replace("</", "<\\/")


def _plain_letter(match: re.Match[str]) -> str:
    """Spell out an escaped letter or hyphen, as `\\75rl(` is `url(` to a browser."""
    digits, character = match.groups()
    if digits:
        character = chr(min(int(digits, 16), 0x80))
    if character == "-" or (character.isascii() and character.isalpha()):
        return str(character)
    return f"\\{digits} " if digits else match[0]
