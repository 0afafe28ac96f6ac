"""The whole loop, in Chromium, with three judges and real workers."""

import json
import zipfile

import pytest

from tests.browser.judge import CURRENT, Judge
from tests.servers import Server, shared_home

SITES = 12
PASSWORD = "tide-tables-1871"
HEADER_ROW = [["label"] * 3, *[["value"] * 3] * 3]


def page(number):
    rows = "".join(
        f"<tr><td>{port}<td>{number + 3}:{minute}<td>{number * 7 + minute}"
        for port, minute in (("Bergen", 10), ("Dover", 25), ("Faro", 40))
    )
    return f"""<!doctype html><title>Ferries</title>
        <link rel="canonical" href="https://ferries-{number}.example/">
        <table><tr><td><a href="/">Home</a><td><a href="/{number}">Line {number}</a></table>
        <table><tr><th>Port<th>Leaves<th>Seats on line {number}{rows}</table>"""


@pytest.fixture
def server(transactional_db):
    with Server(shared_home()) as running:
        yield running


def create_and_import(owner, name, path):
    owner.open("/")
    owner.follow("New project")
    owner.fill(name=name)
    owner.follow("Create project")
    owner.follow("Import tables")
    owner.fill(files=path)
    owner.follow("Start the import")
    owner.wait_for(f"Imported {2 * SITES} new tables", seconds=180)


def shown_text(judge):
    frame = f"document.querySelector('{CURRENT} iframe').contentDocument"
    return judge.evaluate(f"{frame}.querySelector('[data-target]').innerText")


def join_and_judge(judge, link, name, *, dissents=False):
    judge.open(link)
    judge.fill(username=name, password1=PASSWORD, password2=PASSWORD)
    judge.follow("Create account and join")
    judge.follow("Start judging")
    judge.wait(lambda: judge.state == "judging")

    while judge.state != "empty":
        text = shown_text(judge)
        if "Home" in text or (dissents and "line 4" in text):
            judge.answer("x")
        elif dissents and "line 5" in text:
            before = judge.assignment
            judge.drag({"slot": 0}, {"slot": 2})
            judge.click(slot=3)
            judge.find("#submit").click()
            judge.wait_until_past(before)
        else:
            judge.answer("ArrowDown", "Enter")
    judge.wait_until_saved()
    judge.open("/")
    judge.follow("Sign out")


def adjudicate_two(owner):
    owner.follow("Adjudication")
    owner.find("#start").click()
    for _ in range(2):
        table = owner.find("#adjudicate[data-state=ready]").get_attribute("data-table")
        owner.press("j")  # The version that most judges gave comes first.
        owner.wait(lambda table=table: not owner.find_all(f'#adjudicate[data-table="{table}"]'))
    owner.find(".empty")


def export(owner, folder):
    before = set(folder.glob("*.jsonl"))
    owner.follow("Export")
    owner.find("#export-jsonl").click()
    [path] = owner.wait(lambda: set(folder.glob("*.jsonl")) - before)
    return path, [json.loads(line) for line in path.read_text().splitlines()]


def gold_of(lines):
    keys = ("site", "grid", "spans", "genuine", "type", "roles")
    return {line["id"]: [line[key] for key in keys] for line in lines}


def test_import_judge_agree_retrain_compare_export(server, tmp_path):
    with zipfile.ZipFile(tmp_path / "pages.zip", "w") as archive:
        for number in range(SITES):
            archive.writestr(f"ferries-{number}.html", page(number))

    downloads = {"download.default_directory": str(tmp_path)}
    with Judge(server.url, preferences=downloads) as owner, Judge(server.url) as judge:
        owner.open(server.sign_in_link)
        create_and_import(owner, "Ferries", tmp_path / "pages.zip")
        owner.follow("Rounds")
        owner.follow("Main round")
        owner.fill(overlap=3)
        owner.follow("Save")
        owner.wait_for("Each table wants 3 judges")
        owner.follow("Members")
        owner.follow("Make a link")
        link = owner.find(".copy input").get_attribute("value")

        join_and_judge(judge, link, "judge-a")
        join_and_judge(judge, link, "judge-b")
        join_and_judge(judge, link, "judge-c", dissents=True)

        # 72 verdicts, 35 of them genuine, and one dissent: 1 - 71 / (35 * 37).
        owner.follow("Agreement")
        assert owner.find("#alpha-verdict").text == "0.945"
        # 420 roles, 106 of them labels, and one dissent: 1 - 419 / (106 * 314).
        assert owner.find("#alpha-cells").text == "0.987"
        adjudicate_two(owner)

        owner.follow("Overview")
        owner.follow("Retrain")
        owner.find("progress")
        owner.wait(lambda: owner.find_all("#new-runs"), seconds=300)
        runs = owner.find("#new-runs").text
        assert all(method in runs for method in ("default", "classifier", "luperq", "Sampler"))

        owner.open("/projects/ferries/runs/?task=roles")
        baseline = next(a for a in owner.find_all("a") if a.text.startswith("first-row-and-column"))
        run = baseline.get_attribute("href").split("/")[-2]
        owner.open(f"/projects/ferries/compare/?task=roles&run={run}")
        assert "0.667" in owner.find("#scores").text  # It takes three stubs for labels.
        owner.wait(lambda: len(owner.find_all(".mark.differs")) == 3)

        path, lines = export(owner, tmp_path)
        origins = [line["origin"] for line in lines]
        assert (origins.count("unanimous"), origins.count("adjudicated")) == (22, 2)
        assert [line["roles"] for line in lines if line["genuine"]] == [HEADER_ROW] * SITES

        create_and_import(owner, "Copy", path)
        assert gold_of(export(owner, tmp_path)[1]) == gold_of(lines)
        assert owner.console_errors() == judge.console_errors() == []
