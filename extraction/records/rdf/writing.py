"""N-Quads, Turtle and JSON-LD, a graph at a time.

rdflib's own writers need the whole dataset in memory, and their order changes from run to run,
which a release cannot allow.
"""

import re
from collections.abc import Iterable
from functools import lru_cache
from itertools import groupby
from json import dumps
from json.encoder import encode_basestring
from operator import itemgetter
from typing import IO, Any

from rdflib import BNode, Literal
from rdflib.term import Node

from extraction.records.rdf.names import PREFIXES, shorten
from extraction.records.rdf.terms import TYPE, NamedGraph

PREFIXED = re.compile(r"[a-z]+:(?!//)[A-Za-z0-9_](?:[A-Za-z0-9_.-]*[A-Za-z0-9_])?")


def nquads(graph: NamedGraph) -> bytes:
    end = f" <{graph.name}> .\n"
    return _bytes("".join([f"{_term(s)} <{p}> {_term(o)}{end}" for s, p, o in graph.triples]))


def write_nquads(graphs: Iterable[NamedGraph], file: IO[bytes]) -> None:
    file.writelines(map(nquads, graphs))


def write_turtle(graphs: Iterable[NamedGraph], file: IO[bytes]) -> None:
    """Turtle has no named graphs, so these are merged."""
    file.write(_bytes("".join(f"@prefix {name}: <{to}> .\n" for name, to in PREFIXES.items())))
    for graph in graphs:
        for subject, triples in groupby(graph.triples, itemgetter(0)):
            statements = (f"{'a' if p == TYPE else _turtle(p)} {_turtle(o)}" for _, p, o in triples)
            file.write(_bytes(f"\n{_turtle(subject)}\n    " + " ;\n    ".join(statements) + " .\n"))


def write_jsonld(graphs: Iterable[NamedGraph], file: IO[bytes]) -> None:
    """In expanded form, which needs no context; a graph a line."""
    file.write(b"[")
    for number, graph in enumerate(graphs):
        nodes: dict[Node, dict[str, Any]] = {}
        for subject, predicate, value in graph.triples:
            node = nodes.setdefault(subject, _json(subject))
            node.setdefault(str(predicate), []).append(_json(value))
        line = dumps({"@id": graph.name, "@graph": list(nodes.values())}, ensure_ascii=False)
        file.write((b",\n" if number else b"\n") + _bytes(line))
    file.write(b"\n]\n")


def _term(node: Node) -> str:
    if type(node) is Literal:
        # JSON's escapes are all valid in N-Quads and Turtle.
        text = encode_basestring(node)
        if node.language:
            return f"{text}@{node.language}"
        return f"{text}^^<{node.datatype}>" if node.datatype else text
    return f"_:{node}" if type(node) is BNode else f"<{node}>"


def _turtle(node: Node) -> str:
    if type(node) is Literal and node.datatype:
        return f"{encode_basestring(node)}^^{_prefixed(str(node.datatype))}"
    return _term(node) if type(node) in (Literal, BNode) else _prefixed(str(node))


@lru_cache(maxsize=4096)
def _prefixed(address: str) -> str:
    short = shorten(address)
    return short if short != address and PREFIXED.fullmatch(short) else f"<{address}>"


def _json(node: Node) -> dict[str, Any]:
    if type(node) is Literal:
        return {"@value": str(node)} | ({"@type": str(node.datatype)} if node.datatype else {})
    return {"@id": f"_:{node}" if type(node) is BNode else str(node)}


def _bytes(text: str) -> bytes:
    return text.encode(errors="replace")
