import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

from annotator.models import Exposure
from tests.annotator.gold.steps import HEADED, LAYOUT, MATRIX, all_say, import_labels, say, state
from tests.annotator.tables import add_tables

JSON = {"content_type": "application/json"}

LISTS = ["agreement", "agreement-tables", "judges", "adjudication"]
API_LISTS = ["api-agreement", "api-agreement-tables", "api-judges", "api-adjudication"]


def url(name, *arguments):
    return reverse(name, args=["harbour", *arguments])


@pytest.fixture
def disputes(project, judges):
    """Worst first."""
    agreed, cells, verdict = add_tables(project, 3)
    all_say(judges, agreed, LAYOUT, LAYOUT)
    all_say(judges, cells, HEADED, MATRIX)
    all_say(judges, verdict, HEADED, LAYOUT)
    return verdict, cells


@pytest.mark.parametrize("name", LISTS + API_LISTS)
def test_lists_are_for_viewers_and_expose_nobody(name, new_member, outsider, client_of, request):
    viewer = client_of(new_member("viewer"))
    assert viewer.get(url(name)).status_code == 200
    request.getfixturevalue("disputes")
    assert viewer.get(url(name)).status_code == 200
    assert not Exposure.objects.exists()
    assert client_of(new_member("judge")).get(url(name)).status_code == 403
    assert client_of(outsider).get(url(name)).status_code == 404


@pytest.mark.parametrize("name", ["agreement-tables", "api-agreement-tables"])
def test_a_list_of_one_type_tells_the_judges_answer(name, owner, judges, table, client_of):
    all_say(judges, table, MATRIX, MATRIX)
    client_of(owner).get(url(name), {"type": "matrix"})
    assert list(Exposure.objects.values_list("member", "table")) == [(owner.pk, table.pk)]


@pytest.mark.parametrize("name", LISTS)
def test_the_queries_of_a_list_do_not_grow(name, project, owner, judges, disputes, client_of):
    client, queries = client_of(owner), []
    client.get(url(name))
    for count in (1, 8):
        for table in add_tables(project, count):
            all_say(judges, table, HEADED, MATRIX)
        with CaptureQueriesContext(connection) as captured:
            client.get(url(name))
        queries.append(len(captured))
    assert queries[0] == queries[1]


@pytest.mark.parametrize("name", ["adjudicate", "api-adjudicate", "api-table-history"])
def test_showing_answers_is_recorded(name, owner, disputes, client_of):
    assert client_of(owner).get(url(name, disputes[0].pk)).status_code == 200
    assert list(owner.exposures.values_list("table", "shown")) == [(disputes[0].pk, "answer")]


def test_listing_gold_is_recorded(owner, disputes, client_of):
    [gold] = client_of(owner).get(url("api-gold")).json()["results"]
    assert (gold["labels"]["genuine"], gold["origin"]) == (False, "unanimous")
    assert list(owner.exposures.values_list("table", "shown")) == [(gold["table"], "gold")]


def test_versions_are_anonymous_by_default_and_comments_stay_text(owner, judges, table, client_of):
    say(judges[2], table, HEADED, comment="<script>x</script>")
    say(judges[3], table, MATRIX)
    page = client_of(owner).get(url("adjudicate", table.pk)).text
    assert (">cyd<" in page, "<script>x" in page, page.count(" differs")) == (False, False, 4)
    assert ">cyd<" in client_of(owner).get(url("adjudicate", table.pk), {"names": 1}).text


def test_deciding_goes_on_to_the_next_dispute_and_then_to_the_list(owner, disputes, client_of):
    client, (first, second) = client_of(owner), disputes
    response = client.post(url("decide", first.pk), {"choice": "genuine::LLLVVVVVV"})
    assert response.url == url("adjudicate", second.pk) + "?list=disputed"
    response = client.post(url("decide", second.pk), {"choice": "exclude", "note": "Spam"})
    assert response.url == url("adjudication") + "?list=disputed"
    assert [state(first), state(second)] == [(HEADED, "adjudicated"), "excluded"]
    assert "Spam" in client.get(url("adjudication"), {"list": "excluded"}).text


@pytest.mark.parametrize(("given", "followed"), [("/back/", True), ("//example.org/", False)])
def test_only_a_local_next_is_followed(owner, table, client_of, given, followed):
    response = client_of(owner).post(
        f"{url('decide', table.pk)}?next={given}", {"choice": "layout"}
    )
    assert (response.url == given) == followed


def test_confirming_a_verdict_keeps_imported_roles(project, owner, table, client_of):
    project.task = "tables"
    project.save()
    import_labels(table, HEADED)
    page = client_of(owner).get(url("adjudicate", table.pk))
    assert page.context["genuine"] == "genuine:horizontal:LLLVVVVVV"


@pytest.mark.parametrize(
    "choice", ["", "maybe", "genuine:round:", "genuine::LV", "layout::VVVVVVVVV"]
)
def test_a_faulty_choice_changes_nothing(owner, table, client_of, choice):
    assert client_of(owner).post(url("decide", table.pk), {"choice": choice}).status_code == 400
    assert state(table) == "judging"


def test_only_those_with_the_right_change_anything(new_member, judges, table, client_of):
    viewer, adjudicator = client_of(new_member("viewer")), client_of(new_member("adjudicator"))
    responses = [
        viewer.post(url("decide", table.pk), {"choice": "layout"}),
        viewer.post(url("api-adjudicate", table.pk), {"genuine": False}, **JSON),
        adjudicator.post(url("exclude-judge", judges[0].pk), {"excluded": 1}),
        adjudicator.put(url("api-judge-exclusion", judges[0].pk), {"excluded": True}, **JSON),
        adjudicator.post(url("consensus"), {"consensus": "majority"}),
        adjudicator.patch(url("api-consensus"), {"consensus": "majority"}, **JSON),
    ]
    assert {response.status_code for response in responses} == {403}


def test_a_script_adjudicates(owner, disputes, client_of):
    client = client_of(owner)
    listed = client.get(url("api-adjudication")).json()["results"]
    assert [row["table"] for row in listed] == [table.pk for table in disputes]

    address = url("api-adjudicate", disputes[1].pk)
    case = client.get(address).json()
    assert (case["disputed"], case["concern"]) == ([3, 6], "The judges disagree on cells")
    decision = case["versions"][0]["labels"] | {"basis": case["basis"]}
    gold = client.post(address, decision, **JSON).json()["gold"]
    assert (gold["labels"], gold["origin"]) == (case["versions"][0]["labels"], "adjudicated")
    assert client.post(address, decision, **JSON).status_code == 400
    assert client.get(address).json()["concern"] is None
    assert client.post(address, {"action": "withdraw"}, **JSON).json()["status"] == "disputed"


def test_the_owner_excludes_a_judge_and_takes_it_back(owner, judges, disputes, client_of):
    client, bob = client_of(owner), judges[1]
    page = client.post(url("exclude-judge", bob.pk), {"excluded": 1}, follow=True).text
    assert ("Alpha before any exclusion" in page, state(disputes[0])) == (True, "judging")
    assert "Before excluding bob" in client.get(url("agreement")).text
    response = client.put(url("api-judge-exclusion", bob.pk), {"excluded": False}, **JSON)
    assert (response.json()["job"], state(disputes[0])) == (None, "disputed")


def test_the_owner_changes_the_rule(owner, judges, disputes, client_of):
    client = client_of(owner)
    say(judges[2], disputes[0], HEADED)
    form = {"consensus": "majority", "confidence_threshold": 0.9, "check_share": 0.1}
    assert client.post(url("consensus"), form | {"check_share": 2}).context["form"].errors
    client.post(url("consensus"), form)
    assert state(disputes[0]) == (HEADED, "aggregated")

    changed = client.patch(url("api-consensus"), {"consensus": "unanimous"}, **JSON).json()
    assert (changed["check_share"], state(disputes[0])) == (0.1, "disputed")
    assert client.patch(url("api-consensus"), {"check_share": "nan"}, **JSON).status_code == 400


@pytest.mark.parametrize("name", ["agreement", "agreement-tables", "api-agreement-tables"])
@pytest.mark.parametrize("query", ["round=x", "since=soon", "type=round", "judge=" + "9" * 30])
def test_a_faulty_filter_is_refused(owner, client_of, name, query):
    assert client_of(owner).get(f"{url(name)}?{query}").status_code == 400
