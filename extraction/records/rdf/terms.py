"""The vocabularies, and what a graph is made of."""

from typing import Final, NamedTuple

from rdflib import Namespace, URIRef
from rdflib.term import Node

from extraction.records.rdf.names import PREFIXES

TG: Final = Namespace(PREFIXES["tg"])
RDF: Final = Namespace(PREFIXES["rdf"])
RDFS: Final = Namespace(PREFIXES["rdfs"])
XSD: Final = Namespace(PREFIXES["xsd"])
DCTERMS: Final = Namespace(PREFIXES["dcterms"])
PROV: Final = Namespace(PREFIXES["prov"])
QB: Final = Namespace(PREFIXES["qb"])
SCHEMA: Final = Namespace(PREFIXES["schema"])
SH: Final = Namespace(PREFIXES["sh"])

TYPE: Final = RDF["type"]
DATATYPES: Final = {kind: XSD[kind] for kind in ("integer", "decimal", "date")}

Triple = tuple[Node, Node, Node]


class NamedGraph(NamedTuple):
    name: URIRef
    triples: list[Triple]
