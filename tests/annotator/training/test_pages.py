import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

from annotator.gold.adjudication import decide
from annotator.models import Exposure
from annotator.training.comparison import Filters, compare
from extraction.labels import Labels
from tests.annotator.tables import add_tables, numbered_markup
from tests.annotator.training.samples import add_gold, menu, sites, train

MATRIX = [["label"] * 3, *[["label", "value", "value"]] * 2]


@pytest.fixture
def get(project, owner, client_of):
    client = client_of(owner)
    return lambda name, *pk, **query: client.get(reverse(name, args=[project.slug, *pk]), query)


@pytest.fixture
def rules(project):
    """Two rules, on two header-row tables and a matrix."""
    listed = add_gold(project, sites(2))[::2]
    (matrix,) = add_tables(project, [{"roles": MATRIX, "type": "matrix", "site": sites(3)[2]}])
    return *train(project, "first-row", "first-row-and-column", task="roles"), listed, matrix


def test_filters(rules):
    row, both, listed, matrix = rules
    comparison, listed = compare([row, both]), [table.pk for table in listed]

    def found(**filters):
        return comparison.matching(Filters(**filters)).tolist()

    assert found(show="errors") == [*listed, matrix.pk]
    assert found(show="false-negative") == found(type="matrix") == [matrix.pk]
    assert found(right=row.pk, wrong=both.pk) == listed
    assert found(site=sites(1)[0]) == listed[:1]
    assert found(size="medium") == found(confidence="low") == found(part="test") == []


def test_side_by_side_marks_the_differing_cells_and_records_the_exposure(rules, get):
    row, both, listed, matrix = rules
    page = get("compare", run=[row.pk, both.pk], table=matrix.pk).context
    assert [column["view"].get("marked") for column in page["columns"]] == [None, [3, 6], []]
    assert [column["records"]["count"] for column in page["columns"]] == [4, 2, 4]
    assert (page["place"], page["previous"], page["next"]) == (3, listed[1].pk, None)
    seen = Exposure.objects.values_list("table", "shown")
    assert sorted(seen) == [(matrix.pk, "gold"), (matrix.pk, "prediction")]


def test_the_gallery_makes_as_many_queries_for_more_tables(project, rules, get):
    def queries(run):
        with CaptureQueriesContext(connection) as captured:
            cards = get("compare", run=run.pk, view="gallery", show="all").context["cards"]
        return len(cards), len(captured)

    few, count = queries(rules[0])
    add_gold(project, sites(12)[3:])
    assert (few, queries(train(project, "th", task="roles")[0])) == (3, (12, count))


def test_a_strange_address_is_no_server_error(rules, get):
    run = rules[0].pk
    assert get("compare", run="x").status_code == get("compare", run="9" * 30).status_code == 404
    odd = {"table": "²", "size": "?", "right": 0, "site": "é", "show": "", "page": "-"}
    assert get("compare", run=run, **odd).status_code == 200


def test_a_flipped_verdict_is_suspect_until_it_is_adjudicated(project, owner, get):
    add_gold(project, sites(12))
    (wrong,) = add_tables(project, [{"html": menu(), "genuine": True, "site": sites(1)[0]}])
    (run,) = train(project, curve=True)
    assert get("suspects").context["shown"].table == wrong
    assert [row["table"] for row in get("api-run-suspects", run.pk).json()["results"]] == [wrong.pk]
    assert "Learning curve" in get("run", run.pk).text
    assert "Too early to say" in get("learning").text

    decide(member=owner, table=wrong, labels=Labels(False))
    assert "No suspect is left" in get("suspects").text
    assert "gold has changed" in get("compare", table=wrong.pk).text


@pytest.mark.parametrize("name", ["runs", "compare", "suspects", "learning", "trial", "api-runs"])
def test_pages_open_in_an_empty_project_but_not_to_judges(
    name, project, get, new_member, outsider, client_of
):
    url = reverse(name, args=[project.slug])
    assert get(name).status_code == 200
    assert client_of(new_member("judge")).get(url).status_code == 403
    assert client_of(outsider).get(url).status_code == 404


def test_only_an_owner_changes_the_loop(project, owner, new_member, client_of):
    url, form = (
        reverse("learning", args=[project.slug]),
        {"order": "uncertainty", "random_share": 0.3},
    )
    assert client_of(new_member("viewer")).post(url, form).status_code == 403
    client_of(owner).post(url, form)
    project.refresh_from_db()
    assert (project.random_share, project.jobs.get().kind) == (0.3, "steer")


def test_chosen_methods_are_trained_and_listed(project, owner, client_of, run_jobs, get):
    add_gold(project, sites(4))
    form = {"genuine": ["wang-hu", "hurst-both-bayes"], "sampler": "tabu", "seed": 3, "folds": 2}
    client_of(owner).post(reverse("choose-methods", args=[project.slug]), form)
    assert "hurst-both-bayes" in get("job", run_jobs().pk).text
    assert {row["run"].method for row in get("runs").context["rows"]} == set(form["genuine"])


def test_a_script_retrains_promotes_and_deletes(project, owner, client_of, run_jobs, get):
    add_gold(project, sites(3))
    client, runs = client_of(owner), reverse("api-runs", args=[project.slug])
    assert client.post(runs, {"methods": ["th"]}, "application/json").status_code == 202
    (pk,) = run_jobs().result["runs"]
    assert get("api-run-predictions", pk).json()["results"][0]["roles"] == "V" * 9
    assert Exposure.objects.count() == 3
    assert client.put(f"{runs}{pk}/active/").json()["active"] is True
    assert client.delete(f"{runs}{pk}/").status_code == 400
    assert client.delete(f"{runs}{pk}/active/").status_code == 204
    assert client.delete(f"{runs}{pk}/").status_code == 204
    assert get("api-runs").json()["results"] == []


def test_try_it_shows_records_as_text_and_notes_a_table_of_the_corpus(project, owner, client_of):
    html = numbered_markup(5).replace("Port", "&lt;b&gt;Port")
    (known,) = add_tables(project, [html])
    client, url = client_of(owner), reverse("trial", args=[project.slug])
    page = client.post(url, {"html": html + menu()})
    assert [table.genuine for table, _ in page.context["tables"]] == [True, False]
    assert "<b>Port" not in page.text
    client.post(url, {"html": html})
    assert Exposure.objects.get().table == known
    assert "takes up to 200 tables" in client.post(url, {"html": menu() * 201}).text
