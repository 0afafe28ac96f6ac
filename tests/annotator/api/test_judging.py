from uuid import uuid4

import pytest

from annotator.models import Assignment, Exposure, Judgment
from tests.annotator.judging.work import GOLD_LINE, main_round, suggest, work_off
from tests.annotator.tables import add_tables

API = "/api/projects/harbour/"


@pytest.fixture
def judge(new_member):
    return new_member()


@pytest.fixture
def post(client_of, judge):
    def send(path, who=judge, **body):
        return client_of(who).post(API + path, body, content_type="application/json")

    return send


def submit(post, offer, **labels):
    return post("judgments/", assignment=offer["id"], submit_id=uuid4(), **labels)


def test_a_blind_judge_is_sent_nothing_but_the_table(project, new_member, post):
    [table] = add_tables(project, [{"site": "port.example"}])
    suggest(table)
    work_off(new_member())

    [offer] = post("queue/next/").json()["assignments"]
    source = {"title": "", "caption": "", "headings": [], "before": "", "url": ""}
    assert offer == {
        "id": offer["id"],
        "round": {"name": "Main round", "kind": "main", "assisted": False},
        "guideline": 1,
        "rows": table.rows,
        "spans": [],
        "source": source | {"site": "port.example", "has_page": False},
        "frame": f"/projects/harbour/assignments/{offer['id']}/frame/",
        "proposal": None,
        "answer": None,
    }
    receipt = submit(post, offer, genuine=False).json()
    assert receipt == {"assignment": offer["id"], "revision": 1, "feedback": None}
    assert not Exposure.objects.exists()


def test_no_response_tells_a_hidden_check_apart(project, post):
    add_tables(project, [GOLD_LINE | {"site": "port.example"}, {"site": "port.example"}])
    project.check_share = 1
    project.save()

    def visit():
        reply = post("queue/next/").json()
        [offer] = reply["assignments"]
        receipt = submit(post, offer, genuine=False).json()
        del offer["id"], offer["frame"], offer["rows"], receipt["assignment"]
        return reply, receipt

    assert visit() == visit()
    assert list(Assignment.objects.order_by("pk").values_list("reason", flat=True)) == [
        "check",
        "random",
    ]


def test_an_assisted_judge_gets_the_proposal_and_that_is_recorded(project, post):
    main_round(project, assisted=True)
    suggest(add_tables(project)[0], chances=bytes([255, 250, 140, 90, 0, 0, 0, 0, 10]))
    [offer] = post("queue/next/").json()["assignments"]
    assert offer["proposal"] == {
        "genuine": True,
        "genuine_probability": 0.9,
        "roles": "LLLVVVVVV",
        "doubtful": [2, 3],
    }
    main_round(project, assisted=False)
    submit(post, offer, roles="LLLVVVVVV")
    assert Judgment.objects.get().assisted
    assert Assignment.objects.get().independent is None
    assert Exposure.objects.get().shown == "prediction"


def test_a_judge_can_look_up_their_own_answers_only(project, post, client_of, judge, new_member):
    add_tables(project, 2)
    work_off(new_member())
    first, second = post("queue/next/", count=2).json()["assignments"]
    submit(post, first, roles="LLLVVVVVV")
    submit(post, second, roles="LLLVVVVVV", type="other")

    listed = client_of(judge).get(f"{API}assignments/").json()
    assert [(each["id"], each["answer"]["type"]) for each in listed] == [
        (second["id"], "other"),
        (first["id"], None),
    ]
    earlier = client_of(judge).get(f"{API}assignments/", {"before": second["id"]}).json()
    assert earlier == listed[1:]


def test_the_preview_gives_the_type_and_the_records(project, post):
    add_tables(project, ["<table><tr><td>Port<td>Depth<tr><td>Kiel<td>9 m</table>"])
    [offer] = post("queue/next/").json()["assignments"]
    assert post(f"assignments/{offer['id']}/preview/", roles="LLVV").json() == {
        "type": "horizontal",
        "count": 1,
        "records": [[["Port", "Kiel"], ["Depth", "9 m"]]],
    }


def test_others_are_refused(project, post, client_of, new_member, outsider):
    [table] = add_tables(project)
    [offer] = post("queue/next/").json()["assignments"]
    other = new_member()
    statuses = [
        post("queue/next/", outsider),
        post("queue/next/", new_member("viewer")),
        post("judgments/", other, assignment=offer["id"], submit_id=uuid4(), genuine=True),
        post("skips/", other, assignment=offer["id"], reason="Not mine"),
        post(f"assignments/{offer['id']}/preview/", other, roles="LLLVVVVVV"),
        post(f"tables/{table.pk}/preview/", other, roles="LLLVVVVVV"),
        client_of(other).get(offer["frame"]),
        client_of(other).get(f"/projects/harbour/tables/{table.pk}/frame/"),
    ]
    assert [each.status_code for each in statuses] == [404, 403, 404, 404, 404, 403, 404, 403]


@pytest.mark.parametrize(
    "fault",
    [{"assignment": 2**70}, {"submit_id": "x"}, {"comment": "a\0"}, {"duration_ms": 2**40}],
)
def test_bad_input_is_named(project, post, fault):
    add_tables(project)
    [offer] = post("queue/next/").json()["assignments"]
    body = {"assignment": offer["id"], "submit_id": uuid4(), "genuine": True} | fault
    assert list(post("judgments/", **body).json()["error"]["fields"]) == list(fault)
