"""Which declaration wins on each element."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from contextlib import suppress
from operator import itemgetter
from typing import Any, Final

from turbohtml import Document, Element

from extraction import limits
from extraction.errors import LimitError
from extraction.tables.css.declarations import (
    VARIABLE,
    Declaration,
    read_declarations,
    read_style_attribute,
)
from extraction.tables.css.rules import (
    Layer,
    Rule,
    needed_names,
    read_rules,
    read_selectors,
    split_list,
)

Styles = dict[str, dict[Element, str]]
"""By property, the elements on which the page sets it, with the value that wins."""

_Match = tuple[tuple[Any, ...], str, str, list[Element]]

_INITIAL: Final = {"display": "inline", "visibility": "visible"}
_INHERITED: Final = ("visibility", "text-transform")
_MATCH_COST: Final = 20
"""Noting a match takes about as long as testing this many elements."""


def cascade(document: Document, sheets: Iterable[str]) -> Styles:
    rules = [rule for sheet in sheets for rule in read_rules(sheet)]
    inline = [
        (element, declaration)
        for element in document.select("[style]")
        for declaration in read_style_attribute(element.attr("style") or "")
    ]
    styles: Styles = defaultdict(dict)
    if not rules and not inline:
        return styles

    variables = {
        match[1]
        for declaration in [d for rule in rules for d in rule.declarations] + [d for _, d in inline]
        if "(" in declaration.value and (match := VARIABLE.match(declaration.value))
    }
    matches = sorted(_matches(document, rules, variables), key=itemgetter(0))
    for important in (False, True):
        for rank, name, value, elements in matches:
            if rank[0] == important:
                styles[name].update(dict.fromkeys(elements, value))
        for element, declaration in inline:
            if declaration.important == important:
                styles[declaration.name][element] = declaration.value

    for name in [name for name in styles if not name.startswith("--")]:
        _resolve(styles, name)
    return styles


def _matches(document: Document, rules: list[Rule], variables: set[str]) -> Iterator[_Match]:
    if not rules:
        return
    layers = _layer_ranks(rules)
    names = _names(document)
    size = work = 0
    for order, (selectors, declared, layer) in enumerate(rules):
        declarations = [d for d in declared if d.name[0] != "-" or d.name in variables]
        # Most rules of a site's sheets are for other pages, and are not worth compiling.
        if not declarations or not any(
            names.issuperset(needed_names(part)) for part in split_list(selectors)
        ):
            continue
        size = size or len(document.select("*"))
        for selector, specificity in read_selectors(selectors):
            if not names.issuperset(needed_names(selector)):
                continue
            elements = []
            with suppress(ValueError, RecursionError):
                elements = document.select(selector)
            work += size + _MATCH_COST * len(elements) * len(declarations)
            if work > limits.STYLE_WORK:
                raise LimitError("Its style sheets have too many rules for a page of its size.")
            for name, value, important in declarations if elements else ():
                # Among important declarations, the order of the layers is reversed.
                place = -layers[layer] if important else layers[layer]
                yield (important, place, specificity, order), name, value, elements


def _names(document: Document) -> set[str]:
    values = {element.attr("class") or "" for element in document.select("[class]")}
    values.update(element.attr("id") or "" for element in document.select("[id]"))
    return set(" ".join(values).lower().split())


def _layer_ranks(rules: list[Rule]) -> dict[Layer, int]:
    """Layers rank as they first appear, and each below the rules that stand directly around it."""
    first: dict[Layer, int] = {(): 0}
    for layer in dict.fromkeys(rule.layer for rule in rules):
        for depth in range(len(layer)):
            first.setdefault(layer[: depth + 1], len(first))

    def path(layer: Layer) -> list[int]:
        return [first[layer[: depth + 1]] for depth in range(len(layer))] + [len(first)]

    return {layer: rank for rank, layer in enumerate(sorted(first, key=path))}


def _resolve(styles: Styles, name: str) -> None:
    """Replace variables and keywords such as `inherit`; drop what leaves the default in force."""
    values = styles[name]
    for element, value in list(values.items()):
        if "(" in value:
            value = _substitute(styles, element, name, value)
        if value == "inherit" and name not in _INHERITED:
            value = values.get(element.parent, "revert")  # type: ignore[arg-type]
        if value == "initial" or (value == "unset" and name not in _INHERITED):
            value = _INITIAL.get(name, "none")
        if value in ("inherit", "unset", "revert", "revert-layer"):
            del values[element]
        else:
            values[element] = value


def _substitute(styles: Styles, element: Element, name: str, value: str) -> str:
    match = VARIABLE.match(value)
    assert match is not None
    defined = styles.get(match[1], {})
    found = (defined[node] for node in (element, *element.ancestors) if node in defined)  # type: ignore[index]
    declarations: tuple[Declaration, ...] = read_declarations(f"{name}:{next(found, match[2])}")
    return declarations[0].value if declarations and "(" not in declarations[0].value else "unset"
