"""A style sheet's rules, with conditions answered and nesting undone."""

import re
from collections.abc import Iterator
from functools import lru_cache
from typing import Final, NamedTuple

from turbohtml.convert import css_specificity

from extraction.tables.css.conditions import media_matches, supports
from extraction.tables.css.declarations import MENTION, Declaration, plain, read_declarations

Layer = tuple[str, ...]

_PIECE: Final = re.compile(r"([^{};]*+)(?:\{([^{}]*+)\}|([{};]))")
_AT_RULE: Final = re.compile(r"@([\w-]*)(.*)", re.DOTALL)
_LIST_MARKS: Final = re.compile(r"""\\.|"[^"]*"|'[^']*'|[,()\[\]]""")
_PSEUDO_ELEMENT: Final = re.compile(r"::|:(?:before|after|first-line|first-letter)\b", re.I)
_FOREIGN: Final = re.compile(r":-(?:moz|ms|o)-")
# Chromium knows these, and the selector engine does not. No page is in such a state as it loads.
_STATES: Final = re.compile(
    r":(?:-webkit-(?:autofill|full-screen)|placeholder-shown|(?:in)?valid|indeterminate"
    r"|(?:in|out-of)-range|popover-open|(?:host(?:-context)?|state)\([^()]*\)|host)(?![\w-])"
)
_NAME: Final = re.compile(r"[.#]([\w-]+)")
_LONGEST_SELECTOR: Final = 20_000


class Rule(NamedTuple):
    selectors: str
    declarations: tuple[Declaration, ...]
    layer: Layer


class Selector(NamedTuple):
    text: str
    specificity: tuple[int, int, int]


class _Scope(NamedTuple):
    active: bool = True
    layer: Layer = ()
    selectors: str | None = None


@lru_cache(maxsize=64)
def read_rules(css: str) -> tuple[Rule, ...]:
    """A rule without declarations only announces its layer, which fixes the layers' order."""
    return tuple(_rules(plain(css).replace("<!--", " ").replace("-->", " ") + "}"))


def _rules(css: str) -> Iterator[Rule]:
    scopes = [_Scope()]
    spoiled = False
    for match in _PIECE.finditer(css):
        head, block, mark = match.groups()
        scope = scopes[-1]
        head = head.strip()
        at_rule = head.startswith("@")

        if mark in (";", "}"):
            if at_rule and scope.active and head[:7].lower() == "@layer ":
                yield from (Rule("", (), _within(scope, name)) for name in head[7:].split(","))
            yield from _declared(scope, head)
            if mark == "}" and len(scopes) > 1:
                scopes.pop()
                spoiled = False
            else:
                # A browser takes a stray mark for the start of the next rule, and drops that.
                spoiled = not at_rule and scope.selectors is None
            continue

        if at_rule or mark or MENTION.search(block):
            inner = _Scope(active=False) if spoiled else _enter(scope, head, match.start())
            if inner.active and inner.layer != scope.layer:
                yield Rule("", (), inner.layer)
            if mark:
                scopes.append(inner)
            else:
                yield from _declared(inner, block)
        spoiled = False


def _declared(scope: _Scope, block: str) -> Iterator[Rule]:
    if scope.active and scope.selectors and (declarations := read_declarations(block)):
        yield Rule(scope.selectors, declarations, scope.layer)


def _within(scope: _Scope, name: str) -> Layer:
    return (*scope.layer, *name.strip().split("."))[:16]


def _enter(scope: _Scope, head: str, position: int) -> _Scope:
    if not scope.active:
        return scope
    if at_rule := _AT_RULE.match(head):
        name, condition = at_rule[1].lower(), at_rule[2].strip()
        if name == "layer":
            return scope._replace(layer=_within(scope, condition or f"unnamed {position}"))
        if name == "supports":
            return scope._replace(active=supports(condition))
        return scope._replace(active=name == "media" and media_matches(condition))

    if scope.selectors:
        parent = f":is({scope.selectors})"
        if len(parent) * (head.count("&") + head.count(",") + 1) > _LONGEST_SELECTOR:
            return _Scope(active=False)
        parts = split_list(head)
        head = ",".join(p.replace("&", parent) if "&" in p else f"{parent} {p}" for p in parts)
    return _Scope(bool(head), scope.layer, head)


def split_list(selectors: str) -> list[str]:
    if "(" not in selectors and "[" not in selectors and "\\" not in selectors:
        return selectors.split(",")
    parts = []
    start = depth = 0
    for match in _LIST_MARKS.finditer(selectors):
        depth += (match[0] in "([") - (match[0] in ")]")
        if match[0] == "," and not depth:
            parts.append(selectors[start : match.start()])
            start = match.end()
    return [*parts, selectors[start:]]


def needed_names(selector: str) -> list[str]:
    """Classes and ids, in lower case, without which the selector cannot match."""
    if "\\" in selector:
        return []
    return _NAME.findall(selector.partition("(")[0].partition("[")[0].lower())


@lru_cache(maxsize=4096)
def read_selectors(selectors: str) -> tuple[Selector, ...]:
    """Those of a list that select elements. One invalid selector spoils the list."""
    if _FOREIGN.search(selectors):
        return ()
    selectors = _STATES.sub(":hover", selectors)
    parts = [part for part in split_list(selectors) if not _PSEUDO_ELEMENT.search(part)]
    try:
        return tuple(Selector(part, css_specificity(part)[0]) for part in parts)
    except ValueError, RecursionError:
        return ()
