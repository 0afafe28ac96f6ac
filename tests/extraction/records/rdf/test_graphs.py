import io

import pyoxigraph
import pyshacl
import pytest
import rdflib
from hypothesis import given, settings
from hypothesis import strategies as st

from extraction.records.rdf import writing
from extraction.records.rdf.constraints import SINGLE, Usage, add_usage
from extraction.records.rdf.graphs import ReadTable, table_graph
from extraction.records.rdf.mappings import Mappings
from extraction.records.rdf.names import PREFIXES, expand, iri, label_key
from extraction.records.rdf.shapes import shapes_graph
from extraction.records.rdf.things import read_things
from extraction.records.rdf.values import KINDS
from extraction.records.reading import read_records
from tests.extraction.records.sketches import labelled_tables, read, sketch, table_of

FORMATS = {
    writing.write_nquads: pyoxigraph.RdfFormat.N_QUADS,
    writing.write_turtle: pyoxigraph.RdfFormat.TURTLE,
    writing.write_jsonld: pyoxigraph.RdfFormat.JSON_LD,
}
ANY_TEXT = st.text(st.characters(exclude_categories=()), max_size=8)
ANY_URL = st.builds(
    str.__add__,
    st.sampled_from(
        ["", "http://", "https://ports.example/", "http://a:", "x:", "http://[", "a:/"]
    ),
    ANY_TEXT | st.text('%#[]@:/?<>" \\^{}|aF0é\n', max_size=8),
)


def graph_of(grid, roles, mappings=None, url="https://ports.example/a", cells=None, origin=None):
    reading = read_records(grid, roles, cells=cells)
    return table_graph(
        ReadTable("t", url, 0, grid, {"declared_language": "en"}, reading, origin), mappings
    )


def written(graph, write=writing.write_nquads):
    file = io.BytesIO()
    write([graph], file)
    return file.getvalue()


def select(graph, pattern):
    store = pyoxigraph.Store()
    store.load(written(graph), pyoxigraph.RdfFormat.N_QUADS)
    query = f"SELECT ?a ?b {{ GRAPH ?g {{ {pattern} }} }}"
    return sorted((row["a"].value, row["b"].value) for row in store.query(query, prefixes=PREFIXES))


def test_each_row_is_an_entity_with_typed_values_and_their_text():
    graph = graph_of(*sketch("*Port | *Tons \n Oslo | 1,234 \n Oslo | 56"))
    assert select(graph, "?e rdfs:label ?a; p:tons ?b. FILTER(?b > 100)") == [("Oslo", "1234")]
    assert select(graph, "?e rdfs:label ?a; text:tons ?b") == [("Oslo", "1,234")]
    assert len(set(select(graph, "?a rdfs:label ?b"))) == 2


@pytest.mark.parametrize(
    ("context", "other", "expected"),
    [
        ({"language": "fr"}, "7", ("text", "4,541", "")),
        ({"language": "fr", "before": "mot " * 60}, "7", ("decimal", "4.541", "")),
        ({"language": "fr"}, "7.5", ("integer", "4541", "")),
    ],
)
def test_a_language_guessed_from_the_table_alone_settles_nothing(context, other, expected):
    [thing] = read_things(read(f"*Staff | 4,541 \n *Share | {other}"), None, context)
    assert thing.facts[0].value == expected


def test_an_infobox_is_one_entity():
    graph = graph_of(*sketch("~Aurora | < \n *Length | 142 m \n *Flag | Malta \n *Flag | Cyprus"))
    assert select(graph, "?e rdfs:label ?a; p:flag ?b") == [
        ("Aurora", "Cyprus"),
        ("Aurora", "Malta"),
    ]
    assert select(graph, "?e p:length [schema:value ?a; schema:unitText ?b]") == [("142", "m")]


def test_each_cell_of_a_matrix_is_an_observation():
    graph = graph_of(*sketch(" | *2023 | *2024 \n *Imports | 412 | 436"))
    pattern = "?o a qb:Observation; tg:row 'Imports'; tg:column ?a; tg:value ?b"
    assert select(graph, pattern) == [("2023", "412"), ("2024", "436")]


@pytest.mark.parametrize(("origin", "roles"), [(None, "Predicted"), ("unanimous", "Gold")])
def test_a_graph_says_where_it_and_its_roles_came_from(origin, roles):
    graph = graph_of(*sketch("*Port | Oslo"), origin=origin)
    assert select(graph, "?g prov:wasDerivedFrom ?a; tg:roles ?b") == [
        ("https://ports.example/a", PREFIXES["tg"] + roles)
    ]


def test_links_are_resolved_and_scripts_are_not_links():
    table = table_of(
        "<table><tr><th>Port<th>Map<tr><td><a href='/Oslo fjord'>Oslo</a>"
        "<td><a href='javascript:show()'>Show</a></table>"
    )
    graph = graph_of(table.grid, "LLVV", cells=table.cells)
    assert select(graph, "?e schema:sameAs ?a; p:map ?b") == [
        ("https://ports.example/Oslo%20fjord", "Show")
    ]


def test_spellings_share_a_mapping():
    mappings = Mappings(
        {label_key("Tiefe"): expand("schema:depth")}, {label_key("hafen"): expand("dbo:Port")}
    )
    graph = graph_of(*sketch("*Hafen | *TIEFE: \n Kiel | 11"), mappings)
    assert select(graph, "?e a dbo:Port; rdfs:label ?a; schema:depth ?b") == [("Kiel", "11")]


def test_an_infobox_does_not_take_the_class_of_what_its_labels_name():
    mappings = Mappings({}, {"country": "urn:x:Country"}, {"director": "urn:x:Film"})
    graph = graph_of(*sketch("~Tide | < \n *Director | Unknown \n *Country | Malta"), mappings)
    pattern = "?e rdfs:label ?a; a ?b. FILTER(?b != tg:Entity)"
    assert select(graph, pattern) == [("Tide", "urn:x:Film")]


@settings(max_examples=150)
@given(labelled_tables(ANY_TEXT | st.sampled_from(["5 km", "-.5", "2020-01-01"])), ANY_URL)
def test_any_text_gives_the_same_valid_rdf_in_each_format(table, url):
    graph = graph_of(*table, url=url)
    parsed = [
        {quad.triple for quad in pyoxigraph.parse(written(graph, write), syntax)}
        for write, syntax in FORMATS.items()
    ]
    assert parsed[0] == parsed[1] == parsed[2] != set()


@settings(max_examples=500)
@given(ANY_URL)
def test_any_address_gives_a_valid_iri_or_none(url):
    address = iri(url)
    assert address is None or pyoxigraph.NamedNode(address).value == iri(address)


@pytest.mark.parametrize("rule", [*KINDS, SINGLE])
def test_breaches_are_what_a_shacl_validator_finds(rule):
    text = "*Port | *Depth | *Tiefe \n Oslo | 11 | 11 \n Riga | 15.5 | 9 m \n Faro | Deep | 7"
    name = expand("schema:depth")
    mappings, usages = Mappings({"depth": name, "tiefe": name}), {}
    for thing in read_things(read(text), None, {"declared_language": "en"}):
        add_usage(usages, 1, thing, mappings)

    data, shapes = (
        rdflib.Graph().parse(data=written(graph, writing.write_turtle), format="turtle")
        for graph in (graph_of(*sketch(text), mappings), shapes_graph([(name, rule)]))
    )
    report = pyshacl.validate(data, shacl_graph=shapes)[1]
    results = list(report.objects(None, rdflib.SH.result))
    assert len(results) == len(list(usages[name].breaches(rule))) > 0


def test_nothing_is_suggested_without_data_that_agrees():
    usages = {}
    for thing in read_things(read("*Port | *Depth \n Oslo | 11 \n Riga | 15"), None, {}):
        add_usage(usages, 1, thing, Mappings())
    assert [list(usage.suggestions()) for usage in usages.values()] == [[], []]
    assert Usage().support("integer") == (0, 0)
