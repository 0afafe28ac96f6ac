"""Which of a project's answers each figure rests on."""

import json
from datetime import UTC, datetime

import pytest
from click.testing import CliRunner

from annotator.agreement import stored
from annotator.agreement.answers import independent_answers
from annotator.agreement.quality import judge_quality
from annotator.agreement.report import agreement_report
from annotator.agreement.scope import Scope
from annotator.agreement.tasks import quick_report
from annotator.agreement.worst import worst_tables
from annotator.cli.main import main
from annotator.gold.adjudication import decide
from annotator.gold.choices import exclude_judge
from annotator.jobs.running import cancel_job
from annotator.judging.exposure import record_exposure
from annotator.models import Judgment
from tests.annotator.gold.steps import (
    HEADED,
    LAYOUT,
    MATRIX,
    all_say,
    import_labels,
    new_round,
    roles,
    say,
    unqueued_table,
)
from tests.annotator.judging.work import main_round
from tests.annotator.tables import add_tables


@pytest.fixture
def judged(project, judges):
    """Agreed; agreed layout; a split verdict; and two cells in dispute."""
    tables = add_tables(project, [{"site": site} for site in "aabb"])
    opinions = [(HEADED, HEADED), (LAYOUT, LAYOUT), (HEADED, LAYOUT), (HEADED, MATRIX)]
    for table, said in zip(tables, opinions, strict=True):
        all_say(judges, table, *said)
    return tables


def counts(rows, key):
    return {row[key]: (row["tables"], row["disputed_tables"]) for row in rows}


def test_the_figures_of_each_question(project, judged):
    report = agreement_report(project)
    verdict, cells, type = (report[name] for name in report["questions"])
    assert report["alpha"] == verdict["alpha"] == pytest.approx(1 - 7 * 2 / (2 * 5 * 3))
    assert (cells["tables"], cells["units"], cells["agreed_in_full"]) == (2, 18, 0.5)
    assert cells["alpha"] == pytest.approx(1 - 35 * 4 / (2 * 14 * 22))
    assert (type["tables"], type["raw_agreement"]) == (2, 0.5)
    assert counts(verdict["by_site"], "site") == {"b": (2, 1), "a": (2, 0)}
    assert counts(verdict["by_type"], "type") == {"horizontal": (3, 1), "none": (1, 0)}


def test_an_empty_project_says_why_there_is_no_figure(project):
    report = agreement_report(project)
    assert [report[name]["undefined"] for name in report["questions"]] == [
        "Undefined, because there are no answers to compare."
    ] * 3
    assert judge_quality(project) == {"judges": []}
    assert worst_tables(project, Scope(judge=1), "cells")["tables"] == []


@pytest.mark.parametrize(("task", "questions"), [("tables", "verdict"), ("cells", "cells type")])
def test_only_what_the_project_asks_is_reported(project, judged, task, questions):
    project.task = task
    assert agreement_report(project)["questions"] == questions.split()


def test_a_spanning_cell_counts_once_and_an_empty_one_not_at_all(project, judges):
    [table] = add_tables(project, ["<table><tr><td colspan=2>a<td><tr><td>b<td>c<td>d</table>"])
    all_say(judges, table, roles("LLLVVV"), roles("VVVVV."))
    cells = agreement_report(project)["cells"]
    assert (cells["units"], cells["raw_agreement"]) == (3, pytest.approx(2 / 3))


def test_a_revision_counts_only_if_it_came_before_exposure(project, judges, judged):
    say(judges[1], judged[3], HEADED)
    record_exposure(member=judges[1], table_ids=[judged[2].pk], shown="answer")
    say(judges[1], judged[2], HEADED)
    report = agreement_report(project)
    assert (report["verdict"]["disputed_tables"], report["cells"]["disputed_tables"]) == (1, 0)


def test_the_headline_rests_on_independent_random_draws(project, judges, judged):
    before = agreement_report(project)["verdict"]["alpha"]
    picked, assisted = add_tables(project, 2)
    all_say(judges, picked, HEADED, LAYOUT, reason="model")
    all_say(judges, assisted, HEADED, HEADED, assisted=True)
    say(judges[2], judged[2], HEADED, reason="tie-break")
    say(judges[2], judged[0], LAYOUT, reason="check")
    all_say(judges, judged[0], LAYOUT, HEADED, round=new_round(judged[0], kind="pilot"))

    report = agreement_report(project)
    assert report["verdict"]["alpha"] == before
    assert {why: count for why, count in report["left_out"].items() if count} == {
        "not_independent": 2,
        "not_drawn_at_random": 3,
        "pilots": 2,
    }
    assert counts(report["verdict"]["by_round"], "round") == {1: (4, 1), 2: (1, 1)}
    assert agreement_report(project, Scope(everything=True))["verdict"]["ratings"] == 11
    assert set(independent_answers(project)) == {table.pk for table in judged}


def test_a_superseded_round_keeps_its_own_figure_only(project, judges, judged):
    guideline = project.guidelines.create(version=2, text="Stubs are values.")
    all_say(judges, judged[2], HEADED, HEADED, round=new_round(judged[2], guideline=guideline))
    verdict = agreement_report(project)["verdict"]
    assert (verdict["tables"], verdict["alpha"]) == (4, 1)
    assert counts(verdict["by_guideline"], "guideline") == {1: (4, 1), 2: (1, 0)}


def test_a_judge_does_not_agree_with_themselves(project, judges, table):
    say(judges[0], table, HEADED)
    say(judges[0], table, HEADED, new_round(table, supersedes=False))
    assert "only one judge" in agreement_report(project)["verdict"]["undefined"]


def test_a_pilot_is_reported_until_there_is_a_main_round(project, judges):
    table = unqueued_table(project)
    all_say(judges, table, HEADED, LAYOUT, round=new_round(table, kind="pilot"))
    report = agreement_report(project)
    assert (report["verdict"]["tables"], "from pilot rounds" in report["basis"]) == (1, True)


def test_alpha_before_and_after_an_exclusion(project, judges):
    main_round(project, overlap=3)
    for table, said in zip(add_tables(project, 2), (HEADED, LAYOUT), strict=True):
        all_say(judges, table, said, said, LAYOUT)
    before = quick_report(project).report.content["alpha"]
    exclude_judge(judge=judges[2])
    report = quick_report(project).report.content
    assert (report["alpha"], report["excluded_judges"]) == (1, ["cyd"])
    assert report["verdict"]["before_exclusion"]["alpha"] == pytest.approx(before)


def test_each_period_leads_to_its_tables(project, judged):
    for table, month in zip(judged, (1, 1, 6, 6), strict=True):
        when = datetime(2026, month, 5, tzinfo=UTC)
        Judgment.objects.filter(assignment__table=table).update(created=when)
    first, last = agreement_report(project)["verdict"]["over_time"]
    assert (first["since"], first["until"], first["alpha"]) == ("2026-01-05", "2026-01-11", 1)
    behind = worst_tables(project, Scope(since=last["since"], until=last["until"]), "verdict")
    assert behind["tables"] == [
        {"table": judged[2].pk, "disagreement": 1},
        {"table": judged[3].pk, "disagreement": 0},
    ]


def test_the_tables_behind_a_judge_and_a_pair(project, judges, judged):
    ann, bob, cyd, _ = (judge.pk for judge in judges)
    say(judges[2], judged[2], HEADED)

    def worst(**scope):
        return worst_tables(project, Scope(**scope), "verdict")["tables"][0]["disagreement"]

    assert [worst(judge=ann), worst(judge=bob), worst(judge=ann, other=cyd)] == [0.5, 1, 0]


def test_accuracy_confusion_and_pace(project, owner, judges, judged):
    checks = [unqueued_table(project) for _ in range(3)]
    for table, said, ms in zip(checks, (HEADED, MATRIX, LAYOUT), (1000, 2000, 60_000), strict=True):
        import_labels(table, HEADED)
        say(judges[2], table, said, reason="check", duration_ms=ms)
    decide(member=owner, table=judged[2], labels=HEADED)

    _, bob, cyd = judge_quality(project)["judges"]
    assert (cyd["checks"]["right"], cyd["checks"]["tables"], cyd["median_seconds"]) == (1, 3, 2)
    assert cyd["checks"]["verdict"]["confusion"] == [[2, 1], [0, 0]]
    assert cyd["checks"]["cells"]["confusion"] == [[6, 0, 0], [2, 10, 0], [0, 0, 0]]
    assert (bob["work"]["disputed"], bob["work"]["accuracy_range"]) == (1, [0.5, 0.75])


def test_a_large_projects_report_comes_from_one_job(project, judges, judged, run_jobs, monkeypatch):
    monkeypatch.setattr(stored, "QUICK_ANSWERS", 0)
    first = quick_report(project)
    assert (first.report, quick_report(project).job) == (None, first.job)
    run_jobs()
    assert quick_report(project)[1:] == (None, False)

    say(judges[1], judged[2], HEADED)
    assert quick_report(project)[1:] == (None, True)
    assert stored.current_report(project, "agreement", Scope()).content["alpha"] == 1

    exclude_judge(judge=judges[1])
    job = quick_report(project).job
    cancel_job(job)
    assert quick_report(project).job == job


def test_the_command_reports_on_a_project(judged):
    def run(*arguments):
        return CliRunner().invoke(main, ["agreement", *arguments])

    assert json.loads(run("Harbour", "--json").stdout)["cells"]["units"] == 18
    assert "0.533  (95% interval" in run("Harbour").stdout
    assert "has no round 7" in run("Harbour", "--round", "7").stderr
    assert "There is no file" in run("typo.csv").stderr
