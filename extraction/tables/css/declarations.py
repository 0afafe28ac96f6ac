"""The declarations that decide whether text shows, and whether it runs into its neighbours."""

import re
from functools import lru_cache
from typing import Final, NamedTuple

INLINE: Final = frozenset({"inline", "contents", "ruby", "ruby-text", "math"})
INLINE_BOXES: Final = frozenset({"inline-block", "inline-flex", "inline-grid", "inline-table"})
CONTAINERS: Final = frozenset({"flex", "grid", "inline-flex", "inline-grid"})
"""Their children are blocks, whatever those say themselves."""

_BLOCKS: Final = (
    {"block", "flow-root", "list-item", "flex", "grid", "table"}
    | {"table-row", "table-cell", "table-caption", "table-column", "table-column-group"}
    | {"table-row-group", "table-header-group", "table-footer-group"}
)
_VALUES: Final = {
    "display": INLINE | INLINE_BOXES | _BLOCKS | {"none"},
    "visibility": {"visible", "hidden", "collapse"},
    "content-visibility": {"visible", "hidden", "auto"},
    "float": {"none", "left", "right", "inline-start", "inline-end"},
    "position": {"static", "relative", "absolute", "fixed", "sticky"},
    "text-transform": {"none", "uppercase", "lowercase", "capitalize"},
}
_NAMES: Final = {*_VALUES, "all"}
_WIDE: Final = {"inherit", "initial", "unset", "revert", "revert-layer"}
_ANY_VALUE: Final = _WIDE.union(*_VALUES.values())
_SYNONYMS: Final = {
    "-webkit-box": "block",
    "-webkit-inline-box": "inline-block",
    "-webkit-flex": "flex",
    "-webkit-inline-flex": "inline-flex",
    "flow": "block",
    "block flow": "block",
    "inline flow": "inline",
    "inline flow-root": "inline-block",
    **{f"block {inner}": inner for inner in ("flow-root", "flex", "grid", "table")},
    **{f"inline {inner}": f"inline-{inner}" for inner in ("flex", "grid", "table")},
}

MENTION: Final = re.compile(r"display|visibility|float|position|text-transform|--|all:", re.I)
VARIABLE: Final = re.compile(r"var\(\s*(--[^\s,()]+)\s*(?:,(.*))?\)", re.IGNORECASE)
_IMPORTANT: Final = re.compile(r"!\s*important\s*\Z", re.IGNORECASE)
_QUOTED: Final = re.compile(
    r"""/\*.*?(?:\*/|\Z)|"(?:[^"\\\n]|\\.)*+"?|'(?:[^'\\\n]|\\.)*+'?|url\([^()"']*+\)|\\.""",
    re.DOTALL,
)
_DELIMITERS: Final = {ord(mark): f"\\{ord(mark):x} " for mark in "{};"}


class Declaration(NamedTuple):
    name: str
    value: str
    important: bool


def plain(css: str) -> str:
    """Drop comments and escape quoted `{`, `}` and `;`, so that each one left is syntax."""

    def replace(match: re.Match[str]) -> str:
        text = match[0]
        if text[0] == "/":
            return ""
        if text[0] == "\\":
            return _DELIMITERS.get(ord(text[1]), text)
        return text.translate(_DELIMITERS) if "{" in text or "}" in text or ";" in text else text

    return _QUOTED.sub(replace, css)


def read_declarations(block: str) -> tuple[Declaration, ...]:
    """The valid declarations of a `plain` block that matter here, in order."""
    found = []
    for declaration in block.split(";"):
        name, _, value = declaration.partition(":")
        name = name.strip()
        if not name.startswith("--") and (name := name.lower()) not in _NAMES:
            continue
        value, important = _IMPORTANT.subn("", value)
        keyword = " ".join(value.lower().split())
        keyword = _SYNONYMS.get(keyword, keyword)
        if name == "all":
            names = _VALUES if keyword in _WIDE else ()
            found += [Declaration(each, keyword, bool(important)) for each in names]
        elif keyword in _VALUES.get(name, _ANY_VALUE) or keyword in _WIDE:
            found.append(Declaration(name, keyword, bool(important)))
        elif name in _VALUES and VARIABLE.fullmatch(value.strip()):
            found.append(Declaration(name, value.strip(), bool(important)))
    return tuple(found)


@lru_cache(maxsize=2048)
def read_style_attribute(style: str) -> tuple[Declaration, ...]:
    return read_declarations(plain(style)) if MENTION.search(style) else ()
