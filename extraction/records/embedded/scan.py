"""Which syntaxes a page may hold, told from its bytes. It may say too many, never too few."""

import re
from typing import Final

from extraction.sources.kinds import UTF16_MARKS

SYNTAXES: Final = ("json-ld", "microdata", "microformat", "rdfa")

OLD_ROOTS: Final = "adr|geo|hentry|hfeed|hproduct|hrecipe|hresume|hreview|vcard|vevent"

# Each pattern begins with plain text, which the search skips to quickly.
_VALUE = rb"""\s*=\s*(?:"[^"]*?|'[^']*?|[^\s>"']*?)"""
SIGNS: Final = {
    "json-ld": [rb"application/ld", rb"ld\+json"],
    "microdata": [rb"itemscope"],
    "microformat": [rb"class%s(?<![\w-])(?:h-[a-z0-9]*-?[a-z]|%s)" % (_VALUE, OLD_ROOTS.encode())],
    "rdfa": [
        *(name + rb"\s*=" for name in (b"property", b"typeof", b"vocab", b"role")),
        rb"re[lv]%s(?::|license|describedby|role)" % _VALUE,
        rb"rdfa",
    ],
}
_PATTERNS: Final = {syntax: list(map(re.compile, signs)) for syntax, signs in SIGNS.items()}


def syntaxes_in(content: bytes | str) -> list[str]:
    if isinstance(content, str):
        content = content.encode(errors="replace")
    elif content.startswith(UTF16_MARKS) or b"\0" in content[:64]:
        return list(SYNTAXES)
    content = content.lower()
    return [name for name in SYNTAXES if any(sign.search(content) for sign in _PATTERNS[name])]
