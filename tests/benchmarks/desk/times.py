"""Timing the API over HTTP, and the desk in Chromium."""

import http.client
import json
import random
import time
import uuid
from pathlib import Path
from statistics import median, quantiles

from django.contrib.auth.models import User
from django.test import Client
from selenium.webdriver import Keys

from annotator.judging.rounds import add_to_round, create_round
from annotator.projects.members import add_member
from annotator.workflows.importing import import_paths
from annotator.workflows.projects import create_project
from tests.annotator.tables import add_many_tables
from tests.browser.accessibility import serious_violations
from tests.browser.judge import Judge

CALLS = 300
PAINTS = 120
SECONDS_A_TABLE = 0.5
PROBE = Path(__file__).with_name("paint_probe.js").read_text()
SHOWN = "document.getElementById('desk').dataset.assignment"


def new_project(name):
    project = create_project(name=name)
    for number in range(2):
        user = User.objects.create_user(f"{project.slug}-{number}")
        add_member(project=project, user=user, role="judge")
    return project


def grow(project, size):
    ids = add_many_tables(project, size - project.tables.count(), height=10, width=5)
    add_to_round(round=project.rounds.get(number=1), table_ids=ids)


class Caller:
    """One connection, kept open as a browser would."""

    def __init__(self, port, headers):
        self.connection = http.client.HTTPConnection("127.0.0.1", port, timeout=600)
        self.headers = {"Content-Type": "application/json", **headers}

    def call(self, path, body=None, times=None):
        method, content = ("GET", None) if body is None else ("POST", json.dumps(body).encode())
        start = time.perf_counter()
        self.connection.request(method, path, content, self.headers)
        response = self.connection.getresponse()
        answer = response.read()
        if times is not None:
            times.append(1000 * (time.perf_counter() - start))
        assert response.status < 300, answer[:500]
        return json.loads(answer)


def _signed_in(port, member):
    client, token = Client(), "a" * 32
    client.force_login(member.user)
    cookie = f"sessionid={client.session.session_key}; csrftoken={token}"
    return Caller(port, {"Cookie": cookie, "X-CSRFToken": token})


def time_api(server, project):
    """Two judges take turns, so every other submit makes gold."""
    callers = [_signed_in(server.port, member) for member in project.members.all()]
    api, nexts, submits = f"/api/projects/{project.slug}/", [], []
    for turn in range(CALLS):
        caller = callers[turn % 2]
        [offer] = caller.call(f"{api}queue/next/", {}, nexts)["assignments"]
        answer = {
            "assignment": offer["id"],
            "submit_id": uuid.uuid4().hex,
            "genuine": True,
            "roles": "L" * 5 + "V" * 45,
            "guideline": offer["guideline"],
        }
        caller.call(f"{api}judgments/", answer, submits)
    return {
        "api_next_p50_ms": round(median(nexts), 1),
        "api_submit_p50_ms": round(median(submits), 1),
    }


def time_desk(server, project, data):
    """On a random sample of the tables of whole, real pages, with their styles."""
    last = project.tables.latest("pk").pk
    import_paths(project=project, paths=[data / "pages.zip"])
    real = list(project.tables.filter(pk__gt=last, leaf=True).values_list("pk", flat=True))
    round = create_round(project=project, name="Real tables")
    add_to_round(round=round, table_ids=random.Random(0).sample(real, PAINTS + 10))

    with Judge(server.url) as judge:
        judge.sit_down(project.members.first())
        judge.driver.execute_script(PROBE.replace("SHOWN", SHOWN))
        for _ in range(PAINTS):
            time.sleep(SECONDS_A_TABLE / 2)
            judge.press(Keys.DOWN)
            time.sleep(SECONDS_A_TABLE / 2)
            judge.answer(Keys.ENTER)
        judge.wait_until_saved()
        assert not judge.console_errors()
        return page_figures(judge) | {"axe_serious": len(serious_violations(judge))}


SCRIPT_BYTES = """
    const loaded = performance.getEntriesByType("resource");
    const files = loaded.filter(({ name }) => /\\.m?js($|\\?)/.test(name));
    const inline = [...document.querySelectorAll("script:not([src])")];
    return files.reduce((sum, file) => sum + file.decodedBodySize, 0)
        + inline.reduce((sum, script) => sum + script.text.length, 0);
"""


def page_figures(visitor):
    time.sleep(1)
    paints = visitor.driver.execute_script("return paintTimes()")
    return {
        "next_paint_p50_ms": round(median(paints), 1),
        "next_paint_p95_ms": round(quantiles(paints, n=20)[-1], 1),
        "paints": len(paints),
        "script_kb": round(visitor.driver.execute_script(SCRIPT_BYTES) / 1000, 1),
    }
