import io

import pyoxigraph
import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

from annotator.linked import tasks
from annotator.linked.mappings import Meaning, list_meanings, save_mappings
from annotator.models import Exposure
from annotator.releases.exporting import export_gold
from annotator.workflows.importing import import_paths
from annotator.workflows.projects import create_project
from extraction.labels import role_rows
from tests.annotator.tables import add_tables
from tests.extraction.records.sketches import sketch

DEPTH = "http://schema.org/depth"
NO_CLASSES = {"class_iri": ["", ""], "infobox_class_iri": ["", ""]}
JSON = "application/json"


def gold(text):
    grid, roles = sketch(text)
    return {"grid": grid.rows, "roles": role_rows(roles, grid.shape[1])}


@pytest.fixture
def tables(project):
    return add_tables(
        project,
        [
            gold("*Port | *Depth \n Oslo | 11 \n Riga | 15 \n Port | Depth"),
            gold("*Hafen | *Tiefe \n Kiel | 12"),
            gold("*port: | *DEPTH \n Faro | 8"),
            {"genuine": False},
        ],
    )


@pytest.fixture
def visit(owner, client_of):
    client = client_of(owner)

    def call(name, *arguments, data=None, **options):
        url = reverse(name, args=[owner.project.slug, *arguments])
        return client.get(url) if data is None else client.post(url, data, **options)

    return call


def exported(project, format):
    file = io.BytesIO()
    export_gold(project=project, file=file, format=format)
    return file.getvalue()


def test_among_equally_frequent_labels_words_come_before_figures(project, visit):
    add_tables(project, [gold("*2024 | *Port \n 11 | Oslo")])
    listed = visit("api-linked-labels").json()["results"]
    assert [each["label"] for each in listed] == ["Port", "2024"]


def test_labels_are_listed_by_frequency_whatever_their_spelling(tables, visit):
    listed = visit("api-linked-labels").json()["results"]
    assert [(each["label"], each["tables"]) for each in listed] == [
        ("Depth", 2),
        ("Port", 2),
        ("Hafen", 1),
        ("Tiefe", 1),
    ]


@pytest.mark.parametrize(
    ("format", "suffix"), [("nquads", "nq"), ("turtle", "ttl"), ("jsonld", "jsonld")]
)
def test_exports_follow_the_mappings_and_repeat_exactly(project, tables, visit, format, suffix):
    form = NO_CLASSES | {"label": ["Depth", "Tiefe"], "property_iri": ["schema:depth", DEPTH]}
    assert visit("linked-save", data=form).status_code == 302

    content = exported(project, format)
    quads = list(pyoxigraph.parse(content, pyoxigraph.RdfFormat.from_extension(suffix)))
    depths = [quad.object.value for quad in quads if quad.predicate.value == DEPTH]
    assert depths == ["11", "15", "Depth", "12", "8"]
    assert sum(quad.object.value == "urn:tablegold:term:Gold" for quad in quads) == 3
    assert content == exported(project, format)


def test_a_wrong_iri_saves_nothing_and_keeps_what_was_typed(project, tables, visit):
    form = NO_CLASSES | {"label": ["Depth", "Port"], "property_iri": ["schema:depth", "nope:x"]}
    response = visit("linked-save", data=form)
    assert response.status_code == 400
    assert 'value="nope:x"' in response.text
    assert "is not an IRI" in response.text
    assert list_meanings(project) == []


def test_mappings_survive_export_and_import(project, visit):
    meanings = [Meaning("=Größe, m", DEPTH, ""), Meaning("Port", "", "urn:x:Port", "urn:x:Ship")]
    save_mappings(project=project, meanings=meanings)
    content = visit("linked-mappings").getvalue()
    project.mappings.all().delete()
    visit("linked-upload", data={"file": SimpleUploadedFile("m.csv", content)})
    assert list_meanings(project) == meanings


@pytest.mark.parametrize(
    ("content", "outcome"),
    [
        (b"Our mappings\n\nLabel;Property\nDepth;schema:depth\n", "Imported 1 mapping"),
        (b"label,property\nH\xf6he,schema:height\n", "m.csv, line 2: the text is not UTF-8"),
        (b"label,property\nDepth,depth\n", "m.csv, line 2: “depth”"),
        (b"label,property\na,schema:a\nA,schema:b\n", "given twice"),
        (b"a,b\n", "m.csv needs a header"),
    ],
)
def test_a_file_of_mappings_is_read_or_refused_with_its_cause(visit, content, outcome):
    upload = {"file": SimpleUploadedFile("m.csv", content)}
    assert outcome in visit("linked-upload", data=upload, follow=True).text


def test_an_accepted_constraint_lists_its_breaches_and_becomes_a_shape(owner, tables, visit):
    suggested = visit("api-linked-constraints").json()["results"]
    [whole] = [each for each in suggested if each["rule"] == "integer"]
    assert (whole["agreeing"], whole["cases"]) == (3, 4)
    assert visit("api-linked-breaches").json()["results"] == []
    assert b"PropertyShape" not in visit("linked-shapes").getvalue()

    visit("linked-decide", whole["id"], data={"state": "accepted"})
    [breach] = visit("api-linked-breaches").json()["results"]
    assert (breach["table_id"], breach["row"], breach["text"]) == (tables[0].pk, 3, "Depth")
    assert list(Exposure.objects.values_list("member", "table")) == [(owner.pk, tables[0].pk)]
    assert f"/linked/cells/{tables[0].pk}/7/" in visit("linked-breaches").text
    assert 'class="role-value differs"' in visit("linked-cell", tables[0].pk, 7).text
    assert b"sh:datatype xsd:integer" in visit("api-linked-shapes").getvalue()


def test_a_decision_outlasts_new_gold_and_a_large_project_needs_a_job(
    project, tables, visit, run_jobs, monkeypatch
):
    tasks.freshen(project)
    whole = project.constraints.get(rule="integer")
    visit("api-linked-decide", whole.pk, data={"decision": "rejected"}, content_type=JSON)
    add_tables(project, [gold("*Port | *Depth \n Hull | 9")])
    monkeypatch.setattr(tasks, "QUICK_TABLES", 1)
    assert "Count now" in visit("linked-constraints").text

    visit("linked-update", data={})
    run_jobs()
    whole.refresh_from_db()
    assert (whole.state, whole.agreeing, whole.cases) == ("rejected", 4, 5)
    assert visit("api-linked-survey").json() == {"current": True, "job": None}


def test_embedded_data_is_counted_and_exported(project, visit, run_jobs, tmp_path):
    (tmp_path / "page.html").write_text(
        "<link rel=canonical href='https://ports.example/'><table><tr><td>a<td>b</table>"
        "<p itemscope itemtype='https://schema.org/Place'><b itemprop=name>Oslo</b>"
    )
    import_paths(project=project, paths=[tmp_path / "page.html"])
    assert visit("api-linked-embedded").json()["read"] is None
    visit("linked-read", data={})
    assert run_jobs().state == "done"

    counts = visit("api-linked-embedded").json()
    assert counts["formats"] == [{"name": "microdata", "pages": 1, "triples": 2, "unreadable": 0}]
    assert counts["sites"] == [{"name": "ports.example", "count": 2}]
    assert "schema:Place" in visit("linked-embedded").text
    assert visit("linked-embedded-file").getvalue().count(b"<https://ports.example/> .") == 2


@pytest.mark.parametrize("name", ["linked", "linked-constraints", "linked-breaches"])
def test_lists_take_as_many_queries_for_few_rows_as_for_many(project, visit, name):
    counts = []
    for labels in ("a", "bcdefg"):
        add_tables(project, [gold(f"*{each} \n 1 \n 2 \n 3 \n x") for each in labels])
        tasks.freshen(project)
        project.constraints.update(state="accepted")
        with CaptureQueriesContext(connection) as queries:
            assert visit(name).status_code == 200
        counts.append(len(queries))
    assert counts[0] == counts[1]


def test_only_an_owner_changes_anything(project, tables, new_member, outsider, client_of):
    url = reverse("api-linked-mappings", args=[project.slug])
    body = {"mappings": [{"label": "Depth", "property_iri": "schema:depth"}]}
    people = [outsider, new_member("judge"), new_member("viewer"), new_member("owner")]
    clients = list(map(client_of, people))
    assert [client.get(url).status_code for client in clients] == [404, 403, 200, 200]
    assert [c.post(url, body, JSON).status_code for c in clients] == [404, 403, 403, 200]
    assert list_meanings(project) == [Meaning("Depth", DEPTH)]


def test_another_projects_cells_and_constraints_are_not_found(visit):
    other = create_project(name="Other")
    [table] = add_tables(other, [gold("*Depth \n 1 \n 2 \n 3")])
    tasks.freshen(other)
    pk = other.constraints.first().pk
    assert visit("linked-cell", table.pk, 1).status_code == 404
    assert visit("linked-breaches-of", pk).status_code == 404
    assert visit("linked-decide", pk, data={"state": "accepted"}).status_code == 404
