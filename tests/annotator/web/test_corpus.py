import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

from annotator.models import Exposure
from tests.annotator.tables import add_many_tables, add_tables, numbered_markup

ROLES = [["label"] * 3, *[["value"] * 3] * 2]


@pytest.fixture
def visit(project, owner, client_of):
    client = client_of(owner)

    def request(name, *arguments, post=None, **query):
        url = reverse(name, args=[project.slug, *arguments])
        return client.get(url, query) if post is None else client.post(url, post, follow=True)

    return request


def shown(response):
    return [card["table"].pk for card in response.context["cards"]]


def test_an_upload_ends_in_a_report(project, visit, run_jobs):
    files = [
        SimpleUploadedFile("a.html", numbered_markup(1).encode()),
        SimpleUploadedFile("=b.jsonl", b"{broken"),
    ]
    job = visit("import", post={"files": files}).context["job"]
    run_jobs()

    source = project.imports.get()
    for page in (visit("job", job.pk), visit("import-report", source.pk)):
        assert "there was 1 error" in page.text
        assert "=b.jsonl, line 1" in page.text
    assert 'error,"\'=b.jsonl, line 1"' in visit("import-notes", source.pk).text
    assert "1 error" in visit("import").text


def test_an_empty_form_is_refused(visit):
    assert "nothing to import" in visit("import", post={}).text


@pytest.mark.parametrize(
    ("query", "expected"),
    [
        ({"search": "STRASSE zür"}, [0]),
        ({"search": "%"}, []),
        ({"site": "b.example"}, [1]),
        ({"status": "judging"}, [0]),
        ({"label": "layout"}, [1]),
        ({"label": "matrix"}, [2]),
        ({"min_rows": 2, "max_columns": 3, "leaf": "true"}, [1, 2]),
        ({"min_rows": "many"}, []),
    ],
)
def test_filters(project, visit, query, expected):
    layout = {"html": numbered_markup(1), "genuine": False}
    lines = [{"grid": [["Straße", "Zürich"]]}, layout, {"roles": ROLES, "type": "matrix"}]
    tables = add_tables(project, [*lines, layout | {"site": "b.example"}])

    assert shown(visit("tables", **query)) == [tables[place].pk for place in expected]


def test_paging_reaches_every_table_with_as_many_queries(project, visit):
    ids = add_many_tables(project, 30)
    visit("tables")
    with CaptureQueriesContext(connection) as first:
        assert shown(visit("tables")) == ids[:24]
    count = len(first)
    with CaptureQueriesContext(connection) as second:
        assert shown(visit("tables", after=ids[23])) == ids[24:]

    assert len(second) == count
    assert shown(visit("tables", before=ids[24])) == ids[:24]


def test_only_gold_that_is_shown_is_an_exposure(project, visit):
    gold, waiting = add_tables(project, [{"roles": ROLES}, {}])
    visit("tables")
    assert visit("table", waiting.pk).context["history"] is None
    assert list(Exposure.objects.values_list("table", flat=True)) == [gold.pk]


def test_a_tables_page_shows_its_gold_and_occurrences_as_text(project, visit):
    line = {"html": numbered_markup(1), "roles": ROLES}
    table, _ = add_tables(project, [line, line | {"id": "<script>"}])
    page = visit("table", table.pk).text

    assert page.count('<td class="role-label"') >= 3
    assert "&lt;script&gt;" in page


def test_sampling_and_statistics(project, visit, run_jobs):
    add_tables(project, 5, queue=False)
    visit("sample", post={"round": project.rounds.get().pk, "size": 2, "seed": 1})
    assert "Drew 2 tables of 5 that match" in visit("job", run_jobs().pk).text

    page = visit("grouping", post={"grouping": "page"})
    assert [count for _, _, count in page.context["statuses"]] == [3, 2, 0, 0, 0]
    assert "grouped by page" in page.text


@pytest.mark.parametrize(
    "name", ["import", "tables", "corpus-statistics", "sample", "export", "releases", "new-release"]
)
def test_pages_open_when_empty_but_not_to_judges_or_outsiders(
    project, visit, new_member, outsider, client_of, name
):
    url = reverse(name, args=[project.slug])
    assert visit(name).status_code == 200
    assert client_of(new_member("judge")).get(url).status_code == 403
    assert client_of(outsider).get(url).status_code == 404


def test_releasing_comparing_and_downloading(project, owner, visit, run_jobs):
    gold, _ = add_tables(project, [{"roles": ROLES}, {}])
    form = {"name": "1.0", "answers": "pseudonyms"}
    assert (
        "1 unresolved table" in visit("new-release", post=form).context["form"].errors["__all__"][0]
    )

    for name in ("1.0", "1.1"):
        job = visit("new-release", post=form | {"name": name, "allow_unresolved": "on"})
        run_jobs()
        assert "is ready" in visit("job", job.context["job"].pk).text
        add_tables(project, [{"genuine": False}])

    assert "<h2>Splits</h2>" in visit("release", "1-1").text
    assert not Exposure.objects.exists()
    assert visit("release-file", "1-0").getvalue().startswith(b"PK")
    assert list(owner.exposures.values_list("table", flat=True)) == [gold.pk]
    assert "Newly released" in visit("release-changes").text
    assert len(visit("export-file", "jsonl").getvalue().splitlines()) == 3
