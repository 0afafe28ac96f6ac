import json

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse

from tests.annotator.tables import add_tables, numbered_markup

JSON = "application/json"


@pytest.fixture
def api(owner, client_of):
    return client_of(owner)


@pytest.fixture
def url(project):
    return lambda name, *arguments: reverse(f"api-{name}", args=[project.slug, *arguments])


def test_files_and_markup_are_imported_and_queued(project, api, url, run_jobs):
    file = SimpleUploadedFile("a.html", numbered_markup(1).encode())
    jobs = [
        api.post(url("imports"), {"files": [file]}),
        api.post(url("imports"), {"html": numbered_markup(2), "queue": False}, JSON),
    ]
    run_jobs()

    results = [api.get(url("job", job.json()["id"])).json()["result"] for job in jobs]
    assert [(result["new_tables"], result["queued"]) for result in results] == [(1, 1), (1, 0)]


def test_tables_with_their_gold_and_occurrences(project, owner, api, url):
    gold, _ = add_tables(project, [{"id": 5, "grid": [["a"]], "roles": [["label"]]}, {}])

    assert [table["gold"] is None for table in api.get(url("tables")).json()["results"]] == [
        False,
        True,
    ]
    assert api.get(url("tables"), {"status": "judging"}).json()["count"] == 1
    assert api.get(url("table", gold.pk)).json()["gold"]["roles"] == [["label"]]
    assert api.get(url("occurrences", gold.pk)).json()["results"][0]["given_id"] == 5
    assert api.get(url("statistics")).json()["verdicts"] == {"genuine": 1}
    assert list(owner.exposures.values_list("table", flat=True)) == [gold.pk]


def test_a_sample_and_the_grouping(project, api, url, run_jobs):
    add_tables(project, 4, queue=False)
    draw = {"round": project.rounds.get().pk, "size": 3, "filters": {"leaf": True}}

    assert api.post(url("samples"), draw, JSON).status_code == 202
    assert run_jobs().result["drawn"] == 3
    assert api.get(url("samples")).json()["results"][0]["filters"] == {"leaf": True}
    assert api.put(url("grouping"), {"grouping": "page"}, JSON).json() == {"grouping": "page"}


def test_an_export_tells_what_still_waits(project, api, url):
    add_tables(project, [{"id": "a", "genuine": False}, {}])
    response = api.get(url("export"), headers={"Accept": "application/jsonlines"})

    assert json.loads(response.getvalue())["id"] == "a"
    assert response["Tablegold-Unresolved"] == "1"
    assert api.get(url("export"), {"format": "pdf"}).status_code == 400


def test_releases(project, api, url, run_jobs):
    for name in ("one", "two"):
        [table] = add_tables(project, [{"genuine": True}])
        assert api.post(url("releases"), {"name": name}, JSON).status_code == 202
        run_jobs()

    assert [each["name"] for each in api.get(url("releases")).json()["results"]] == ["two", "one"]
    size = api.get(url("release", "one")).json()["size"]
    assert len(api.get(url("release-file", "one")).getvalue()) == size
    [change] = api.get(url("release-changes", "two", "one")).json()["results"]
    assert (change["kind"], change["table_id"], change["before"]) == ("added", table.pk, None)
    assert api.post(url("releases"), {"name": "One"}, JSON).status_code == 400


@pytest.mark.parametrize("name", ["imports", "samples", "releases"])
def test_viewers_change_nothing(url, new_member, client_of, name):
    assert client_of(new_member("viewer")).post(url(name), {}, JSON).status_code == 403


@pytest.mark.parametrize("name", ["tables", "statistics", "export", "releases"])
def test_judges_and_outsiders_see_nothing(url, new_member, outsider, client_of, name):
    assert client_of(new_member("judge")).get(url(name)).status_code == 403
    assert client_of(outsider).get(url(name)).status_code == 404
