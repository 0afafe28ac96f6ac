"""Media queries and `@supports`, answered for a desktop browser in its default settings."""

import operator
import re
from collections.abc import Callable
from functools import lru_cache
from typing import Final

_NUMBERS: Final = {
    "width": 1280,
    "height": 900,
    "aspect-ratio": 1280 / 900,
    "resolution": 1,
    "pixel-ratio": 1,
    "color": 8,
    "monochrome": 0,
    "grid": 0,
}
_KEYWORDS: Final = {
    "orientation": "landscape",
    "hover": "hover",
    "any-hover": "hover",
    "pointer": "fine",
    "any-pointer": "fine",
    "prefers-color-scheme": "light",
    "prefers-reduced-motion": "no-preference",
    "prefers-contrast": "no-preference",
    "forced-colors": "none",
    "scripting": "enabled",
    "display-mode": "browser",
}
_UNITS: Final[dict[str, float]] = {
    "": 1,
    "px": 1,
    "em": 16,
    "rem": 16,
    "pt": 4 / 3,
    "in": 96,
    "cm": 96 / 2.54,
}
_UNITS.update({"mm": 96 / 25.4, "dppx": 1, "x": 1, "dpi": 1 / 96})
_COMPARISONS: Final = {
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
    "=": operator.eq,
}
_LONGEST: Final = 2000
_INNERMOST: Final = re.compile(r"(?<![a-z-])([a-z-]*)\(([^()]*)\)")
_SUM: Final = re.compile(r"(\S+) ([-+]) (\S+)")
_QUANTITY: Final = re.compile(r"([0-9]*\.?[0-9]+)([a-z]*)(?:\s*/\s*([1-9][0-9]{0,8}))?")

# What a part in brackets is replaced by, once it is answered.
_TRUE, _FALSE, _UNKNOWN = "\1", "\2", "\3"


@lru_cache(maxsize=1024)
def media_matches(queries: str) -> bool:
    return not queries.strip() or any(
        _holds(query, _media_feature) for query in queries.lower().split(",")
    )


def supports(condition: str) -> bool:
    """Takes whatever is not another browser's prefix as supported."""
    return _holds(condition.lower(), lambda test: not re.search("-(moz|ms|o|apple)-", test))


def _holds(condition: str, test: Callable[[str], bool | None]) -> bool:
    def answer(match: re.Match[str]) -> str:
        name, inner = match.groups()
        if name == "calc":
            return inner
        nested = ":" not in inner and any(mark in inner for mark in (_TRUE, _FALSE, _UNKNOWN))
        result = _combine(inner.split()) if nested else test(inner.strip())
        mark = _UNKNOWN if result is None else _TRUE if result else _FALSE
        return f"{name if name in ('not', 'and', 'or') else ''} {mark} "

    if len(condition) > _LONGEST:
        return False
    while _INNERMOST.search(condition):
        condition = _INNERMOST.sub(answer, condition)
    return bool(_combine(condition.split()))


def _combine(words: list[str]) -> bool | None:
    """Three-valued, since `not` of what is unknown stays unknown."""
    negated = words[:1] == ["not"]
    if words[:1] in (["not"], ["only"]):
        words = words[1:]
    joints = set(words[1::2])
    if len(words) % 2 == 0 or not (joints <= {"and"} or joints == {"or"}):
        return None
    values = [None if w == _UNKNOWN else w in (_TRUE, "all", "screen") for w in words[::2]]
    deciding = "or" in joints
    if deciding in values:
        return deciding != negated
    return None if None in values else deciding == negated


def _media_feature(test: str) -> bool | None:
    name, colon, value = (part.strip() for part in test.partition(":"))
    name = name.replace("-webkit-", "").replace("device-", "")
    if name in _KEYWORDS:
        return value == _KEYWORDS[name] if colon else not _KEYWORDS[name].startswith("no")
    if colon:
        sign = {"min-": ">=", "max-": "<="}.get(name[:4])
        name = f"{name[4:]}{sign}{value}" if sign else f"{name}={value}"

    parts = re.split("([<>]=?|=)", name)
    numbers = [_number(part.strip()) for part in parts[::2]]
    known = [number for number in numbers if number is not None]
    if len(known) < len(numbers):
        return None
    if len(known) == 1:
        return bool(known[0])
    return all(
        _COMPARISONS[s](a, b) for s, a, b in zip(parts[1::2], known, known[1:], strict=False)
    )


def _number(text: str) -> float | None:
    if added := _SUM.fullmatch(text):
        first, second = _number(added[1]), _number(added[3])
        if first is None or second is None:
            return None
        return first + second if added[2] == "+" else first - second
    match = _QUANTITY.fullmatch(text)
    if match and match[2] in _UNITS:
        return float(match[1]) * _UNITS[match[2]] / int(match[3] or 1)
    return _NUMBERS.get(text)
