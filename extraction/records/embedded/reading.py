"""A page's embedded data as a graph that has the page's URL for its name."""

import logging
import re
from collections import defaultdict
from collections.abc import Callable
from itertools import count
from typing import Any, Final

import webencodings
from lxml.etree import LxmlError
from rdflib import BNode, Graph, Literal, URIRef
from rdflib.plugins.parsers.jsonld import to_rdf
from rdflib.term import Node

from extraction.records.embedded.counts import Embedded, Finding
from extraction.records.embedded.documents import AS_JSON_LD, UNKNOWN
from extraction.records.embedded.items import Item, readers
from extraction.records.embedded.scan import syntaxes_in
from extraction.records.rdf.names import digest, iri, local_name
from extraction.records.rdf.terms import RDF, TYPE, NamedGraph, Triple
from extraction.records.rdf.writing import nquads
from extraction.sources.page import Page
from extraction.tables.sites import site_of, stated_url
from extraction.tables.tree import parse

LANGUAGE_TAG: Final = re.compile(r"[a-zA-Z]{2,3}(-[a-zA-Z]{4})?(-[a-zA-Z]{2}|-[0-9]{3})?")
NO_ADDRESS: Final = "https://page.invalid/"
"""Relative addresses need a base, even in a page that does not say where it is from."""

# rdflib logs a traceback for each literal on the web that does not fit its datatype.
logging.getLogger("rdflib.term").setLevel(logging.ERROR)


def read_embedded(page: Page) -> Embedded:
    """Raises `LimitError` for a page that is too large."""
    syntaxes = syntaxes_in(page.content)
    if not syntaxes:
        return Embedded()
    markup, url = decoded(page)
    name = URIRef(iri(url or "") or NO_ADDRESS + digest(page.name))
    stamp = digest(f"{name} {markup.decode()}")
    numbers = count()

    found: dict[str, list[Triple]] = defaultdict(list)
    unreadable = []
    try:
        for syntax, read in readers(markup, str(name), syntaxes):
            try:
                triples = _triples(syntax, read(), name, lambda: BNode(f"e{stamp}n{next(numbers)}"))
            except Exception:  # These parsers meet broken markup with errors of every kind.
                unreadable.append(syntax)
            else:
                found[syntax] += triples
    except LxmlError:
        unreadable = syntaxes

    return Embedded(
        quads=nquads(NamedGraph(name, [triple for each in found.values() for triple in each])),
        site=site_of(url or "") or page.name,
        findings=[
            Finding(syntax, len(triples), [str(o) for _, p, o in triples if p == TYPE])
            for syntax, triples in found.items()
            if triples
        ],
        unreadable=unreadable,
    )


def decoded(page: Page) -> tuple[bytes, str | None]:
    """The page in UTF-8, decoded as a browser does, and its address."""
    document = parse(page)
    text = page.content
    if isinstance(text, bytes):
        text = webencodings.decode(text, webencodings.lookup(document.encoding) or "utf-8")[0]
    return str(text).encode(errors="replace"), page.url or stated_url(document, page.content)


class _InOrder(Graph):
    """Takes the parser's triples as they come, whichever graph a document puts them in."""

    def __init__(self) -> None:
        super().__init__()
        self.added: dict[Triple, None] = {}

    def add(self, triple: Any) -> _InOrder:
        self.added[triple] = None
        return self


def _triples(
    syntax: str, items: list[Item], base: URIRef, new_blank: Callable[[], BNode]
) -> list[Triple]:
    graph = _InOrder()
    to_rdf(list(map(AS_JSON_LD[syntax], items)), graph, str(base), {"@vocab": UNKNOWN})
    blanks: dict[Node, BNode] = defaultdict(new_blank)

    def strict(node: Node) -> Node:
        if isinstance(node, Literal):
            return _strict_literal(node)
        address = iri(str(node)) if isinstance(node, URIRef) else None
        return URIRef(address) if address else blanks[node]

    return [
        (strict(s), _term(p), _term(o) if p == TYPE and isinstance(o, URIRef) else strict(o))
        for s, p, o in graph.added
    ]


def _term(node: Node) -> URIRef:
    """A property or class. schema.org has two addresses for each, and a query would miss one."""
    name = str(node).replace("https://schema.org/", "http://schema.org/", 1)
    return URIRef(iri(name) or UNKNOWN + local_name(name))


def _strict_literal(literal: Literal) -> Literal:
    if literal.language:
        return literal if LANGUAGE_TAG.fullmatch(literal.language) else Literal(str(literal))
    if literal.datatype is None:
        return literal
    datatype = None if literal.datatype == RDF["langString"] else iri(str(literal.datatype))
    return Literal(str(literal), datatype=datatype, normalize=False)
