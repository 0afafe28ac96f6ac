import pytest
from django.urls import reverse

from annotator.models import Exposure
from annotator.training.schedule import start_retraining
from annotator.workflows.projects import create_project
from tests.annotator.tables import add_tables

MARKUP = (
    "<table><tr><th>Port<th>Berths<th>Depth<tr><td>&lt;script&gt;Riga<td>12<td>14 m"
    "<tr><td>Oslo<td>9<td>11 m</table>"
)


@pytest.fixture
def address(project):
    (table,) = add_tables(project, [MARKUP])
    return reverse("explain", args=[project.slug, table.pk])


@pytest.mark.parametrize("method", ["quantum", "luperq"])
def test_the_page_shows_each_step_and_records_the_exposure(address, owner, client_of, method):
    page = client_of(owner).get(address, {"method": method}).text

    for step in ("Coupling matrix", "Raw clusters", "Denoised clusters", "Roles", "Records"):
        assert f"<h2>{step}</h2>" in page
    assert "data:image/png;base64," in page
    assert "&lt;script&gt;Riga" in page
    assert "<script>Riga" not in page
    assert list(Exposure.objects.values_list("member", "shown")) == [(owner.pk, "prediction")]


def test_the_records_follow_from_the_roles(address, owner, client_of):
    records = client_of(owner).get(address).context["records"]
    assert (records["fields"], records["rows"][1]) == (
        ["Port", "Berths", "Depth"],
        ["Oslo", "9", "11 m"],
    )


def test_a_trained_model_is_used_unless_the_untrained_one_is_asked_for(
    address, project, owner, client_of, run_jobs
):
    roles = [["label"] * 3, *[["label", "value", "value"]] * 2]
    add_tables(project, [{"roles": roles} for _ in range(12)])
    start_retraining(project=project, by=owner, methods={"roles": ["quantum"]}, folds=2)
    run_jobs()
    client, run = client_of(owner), project.runs.get(method="quantum")

    assert client.get(address).context["explanation"].roles == "LLLLVVLVV"
    assert client.get(address, {"run": run.pk}).context["run"] == run
    assert client.get(address, {"untrained": ""}).context["explanation"].roles == "LLLVVVVVV"


def test_a_page_never_goes_to_a_remote_sampler(address, owner, client_of, monkeypatch):
    monkeypatch.setenv("TABLEGOLD_SAMPLER", "qpu")
    monkeypatch.delenv("DWAVE_API_TOKEN", raising=False)
    assert "steepest descent" in client_of(owner).get(address).text


def test_a_table_without_text_says_so(project, owner, client_of):
    (table,) = add_tables(project, ["<table><tr><td><td><tr><td><td></table>"])
    address = reverse("explain", args=[project.slug, table.pk])
    assert "Nothing to cluster" in client_of(owner).get(address).text


def test_judges_and_outsiders_are_refused(address, new_member, outsider, client_of):
    assert client_of(new_member("judge")).get(address).status_code == 403
    assert client_of(outsider).get(address).status_code == 404
    assert not Exposure.objects.exists()


def test_other_methods_and_other_projects_tables_are_not_found(address, project, owner, client_of):
    (foreign,) = add_tables(create_project(name="Elsewhere"))
    client = client_of(owner)
    assert client.get(address, {"method": "th"}).status_code == 404
    assert client.get(reverse("explain", args=[project.slug, foreign.pk])).status_code == 404
