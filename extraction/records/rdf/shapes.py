"""Constraints as SHACL shapes."""

from collections.abc import Iterable

from rdflib import BNode, Literal, URIRef
from rdflib.term import Node

from extraction.records.rdf.constraints import SINGLE
from extraction.records.rdf.names import digest
from extraction.records.rdf.terms import DATATYPES, RDF, SCHEMA, SH, TYPE, XSD, NamedGraph, Triple


def shapes_graph(rules: Iterable[tuple[str, str]]) -> NamedGraph:
    """A property shape for each pair of property and rule."""
    triples: list[Triple] = []
    for name, rule in rules:
        stamp = digest(f"{rule} {name}")
        shape, path = URIRef(f"urn:tablegold:shape:{stamp}"), URIRef(name)
        triples += [
            (shape, TYPE, SH["PropertyShape"]),
            (shape, SH["targetSubjectsOf"], path),
            (shape, SH["path"], path),
            *_demands(shape, rule, stamp),
        ]
    return NamedGraph(URIRef("urn:tablegold:shapes"), triples)


def _demands(shape: Node, rule: str, stamp: str) -> list[Triple]:
    if rule != "decimal":
        demands: dict[str, tuple[Node, Node]] = {
            SINGLE: (SH["maxCount"], Literal(1)),
            "link": (SH["nodeKind"], SH["IRI"]),
            "quantity": (SH["class"], SCHEMA["QuantitativeValue"]),
        }
        return [(shape, *demands.get(rule, (SH["datatype"], DATATYPES.get(rule, XSD["string"]))))]

    first, rest, decimal, integer = (BNode(f"s{stamp}n{number}") for number in range(4))
    return [
        (shape, SH["or"], first),
        *[(first, RDF["first"], decimal), (first, RDF["rest"], rest)],
        *[(rest, RDF["first"], integer), (rest, RDF["rest"], RDF["nil"])],
        (decimal, SH["datatype"], DATATYPES["decimal"]),
        (integer, SH["datatype"], DATATYPES["integer"]),
    ]
