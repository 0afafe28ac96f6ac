"""A table as a named graph."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any, Final

from rdflib import BNode, Literal, URIRef
from rdflib.term import Node

from extraction.grid import Grid
from extraction.records.headers import number_repeats
from extraction.records.rdf.languages import trusted_language
from extraction.records.rdf.mappings import Mappings, generated_for
from extraction.records.rdf.names import digest, iri, local_name
from extraction.records.rdf.numbers import CURRENCIES, UNITS
from extraction.records.rdf.terms import (
    DATATYPES,
    DCTERMS,
    PROV,
    QB,
    RDFS,
    SCHEMA,
    TG,
    TYPE,
    NamedGraph,
    Triple,
)
from extraction.records.rdf.things import Fact, Thing, read_things
from extraction.records.record import Records
from extraction.tables.context import Context

LONGEST_NAME: Final = 60

Statement = tuple[Node, Node]


@dataclass(frozen=True)
class ReadTable:
    id: Any
    url: str | None
    table_index: int
    grid: Grid
    context: Context
    reading: Records | None
    """`None` for a table without roles, whose graph only says where it is."""
    origin: str | None = None
    """Where its gold came from; `None` if its roles are predicted."""


def table_graph(table: ReadTable, mappings: Mappings | None = None) -> NamedGraph:
    """The same table gives the same IRIs and the same order, subject by subject."""
    mappings = mappings or Mappings()
    stamp = digest(repr((table.id, table.url, table.origin is None, table.grid.rows)))
    name = URIRef(f"urn:tablegold:table:{stamp}")
    triples: list[Triple] = [(name, *statement) for statement in _description(table)]

    things = read_things(table.reading, table.url, table.context) if table.reading else []
    fragments = number_repeats([thing.name[:LONGEST_NAME] or _kind(thing) for thing in things])
    taken: set[str] = set()
    for number, (thing, fragment) in enumerate(zip(things, fragments, strict=True), 1):
        local = local_name(fragment.replace(" (", " ").removesuffix(")"))
        local = f"{local}~{number}" if local in taken else local
        taken.add(local)
        triples += _thing(URIRef(f"{name}#{local}"), thing, name, mappings, f"q{stamp}n{number}")
    return NamedGraph(name, triples)


def _kind(thing: Thing) -> str:
    return "entity" if thing.row is None else "observation"


def _description(table: ReadTable) -> Iterator[Statement]:
    reading, context = table.reading, table.context
    yield TYPE, TG["Table"]
    if reading and reading.type == "matrix":
        yield TYPE, QB["DataSet"]
    if page := iri(table.url or ""):
        yield PROV["wasDerivedFrom"], URIRef(page)
    yield TG["tableIndex"], Literal(table.table_index)
    if reading:
        yield TG["roles"], TG["Gold" if table.origin else "Predicted"]
    texts = {
        DCTERMS["identifier"]: str(table.id),
        DCTERMS["title"]: context.get("caption") or (reading and reading.title),
        DCTERMS["language"]: trusted_language(context),
        TG["pageTitle"]: context.get("title"),
        TG["type"]: reading and reading.type,
        TG["origin"]: table.origin,
    }
    yield from ((name, Literal(text)) for name, text in texts.items() if text)


def _thing(
    subject: URIRef, thing: Thing, table: URIRef, mappings: Mappings, stamp: str
) -> list[Triple]:
    statements = list(_identity(thing, table, mappings))
    quantities: list[Triple] = []
    for number, fact in enumerate(thing.facts):
        if thing.row is None:
            properties, text = [mappings.property_of(fact.label)], generated_for(fact.label).text
        else:
            statements.append((TG["column"], Literal(fact.label)))
            mapped = [mappings.property_of(fact.label)] if mappings.is_mapped(fact.label) else []
            properties, text = [TG["value"], *mapped], TG["text"]

        if fact.value:
            node = _node(fact, f"{stamp}n{number}", quantities)
            statements += [(URIRef(each), node) for each in properties]
        if not fact.value or fact.value.lexical != fact.text:
            statements.append((URIRef(text), Literal(fact.text)))
    return [(subject, *statement) for statement in statements] + quantities


def _identity(thing: Thing, table: URIRef, mappings: Mappings) -> Iterator[Statement]:
    if thing.row is None:
        yield from ((TYPE, URIRef(each)) for each in [TG["Entity"], *mappings.classes_of(thing)])
        yield TG["table"], table
    else:
        yield from [(TYPE, QB["Observation"]), (QB["dataSet"], table)]
        yield TG["row"], Literal(thing.row)
    if thing.name:
        yield RDFS["label"], Literal(thing.name)
    if thing.link:
        yield SCHEMA["sameAs"], URIRef(thing.link)
    if thing.section:
        yield TG["section"], Literal(thing.section)


def _node(fact: Fact, blank: str, quantities: list[Triple]) -> Node:
    assert fact.value
    kind, lexical, unit = fact.value
    if kind == "link":
        return URIRef(lexical)
    if kind != "quantity":
        return Literal(lexical, datatype=DATATYPES.get(kind), normalize=False)

    node = BNode(blank)
    datatype = DATATYPES["decimal" if "." in lexical else "integer"]
    quantities += [
        (node, TYPE, SCHEMA["QuantitativeValue"]),
        (node, SCHEMA["value"], Literal(lexical, datatype=datatype, normalize=False)),
        (node, SCHEMA["unitText"], Literal(unit)),
    ]
    if code := UNITS.get(unit):
        quantities.append((node, SCHEMA["unitCode"], Literal(code)))
    elif code := CURRENCIES.get(unit):
        quantities.append((node, SCHEMA["currency"], Literal(code)))
    return node
