import json

import pytest
from click.testing import CliRunner

from annotator.cli.main import main
from annotator.jobs.running import cancel_job, run_job
from annotator.judging.answers import Answer, store_answers
from annotator.models import Gold, Run
from annotator.training.active import model_file, usable_model
from annotator.training.holding_out import Trainer
from annotator.training.outcomes import Part, read_outcomes
from annotator.training.schedule import repeat_run, start_retraining
from extraction.errors import TablegoldError
from extraction.labels import Labels
from tests.annotator.tables import add_tables, numbered_markup
from tests.annotator.training.samples import HEADED, add_gold, answers_of, menu, sites, train


def test_one_click_trains_both_classifiers_and_luperq_on_a_dozen_tables(project, run_jobs):
    add_gold(project, sites(5) + sites(1, test=True))
    start_retraining(project=project, folds=2)
    job = run_jobs()

    runs = {run.method: run for run in job.runs.all()}
    assert set(runs) == {
        *("default", "two-by-two", "quantum", "classifier", "luperq"),
        *("th", "first-row", "first-row-and-column"),
    }
    assert runs["luperq"].sampler == "steepest descent (classical)"
    assert runs["first-row"].scores["validation"]["f1"] == 1
    assert runs["th"].scores["validation"]["f1"] == 0
    assert runs["default"].note == "The score rests on 10 tables from 5 sites, so it is rough."
    assert "luperq #" in job.log


def test_no_model_trains_on_test_sites_or_answers_for_a_site_that_it_saw(project, monkeypatch):
    training, testing = sites(6), sites(2, test=True)
    add_gold(project, training + testing)
    shared = menu()
    add_tables(project, [{"genuine": False, "html": shared, "site": s} for s in training[:4]])
    leaked = menu()
    add_tables(
        project, [{"genuine": False, "html": leaked, "site": s} for s in (training[0], testing[0])]
    )
    seen_by, answer = {}, Trainer.answer

    def watch(self, estimator, trained_on, places, into):
        seen = {site for place in trained_on for site in self.examples[place].sites}
        seen_by.update({self.examples[place].table: seen for place in places})
        answer(self, estimator, trained_on, places, into)

    monkeypatch.setattr(Trainer, "answer", watch)
    (run,) = train(project)

    scored = read_outcomes(run).table.tolist()
    assert len(scored) == 16
    assert not set(testing) & set().union(*seen_by.values())
    for table, site in project.occurrences.filter(table__in=scored).values_list("table", "site"):
        assert site not in seen_by[table]
    assert run.predictions.filter(saw_site=True).count() == 2
    assert (run.trained_on, run.scores["test"]["tables"]) == (13, 4)


def test_assisted_gold_and_picks_train_but_do_not_score(project):
    tables = add_gold(project, sites(6))
    Gold.objects.filter(table__in=tables[:2]).update(origin="assisted")
    Gold.objects.filter(table__in=tables[2:6]).update(representative=False)
    (run,) = train(project)

    assert (run.trained_on, run.scores["validation"]["tables"]) == (12, 6)
    assert read_outcomes(run).part.tolist() == [Part.UNSCORED] * 2 + [Part.PICKED] * 4 + [0] * 6


def test_training_changes_no_gold(project):
    add_gold(project, sites(4))
    add_tables(project, 3)
    before = list(project.gold.values())
    train(project)
    assert project.suggestions.count() == 11
    assert list(project.gold.values()) == before


def test_a_repeat_gives_the_same_result_after_the_gold_has_grown(project, run_jobs):
    add_gold(project, sites(5))
    (first,) = train(project, "quantum", task="roles", seed=7, settings={"sampler": "annealing"})
    add_gold(project, sites(8)[5:])
    repeat_run(run=first)
    again = run_jobs().runs.get()

    assert (again.scores, again.curves, answers_of(again)) == (
        first.scores,
        first.curves,
        answers_of(first),
    )
    assert again.sampler == "simulated annealing (classical)"


def test_no_gold_is_refused_at_once(project):
    with pytest.raises(TablegoldError, match="no gold to train on"):
        start_retraining(project=project)


def test_one_class_says_what_is_needed(project):
    add_tables(project, [{"genuine": True}] * 3)
    with pytest.raises(TablegoldError, match="3 genuine and 0 layout tables"):
        train(project)


def test_gold_on_test_sites_alone_says_so(project):
    add_gold(project, sites(2, test=True))
    with pytest.raises(TablegoldError, match="All of the gold is on test sites"):
        train(project)


def test_one_site_gives_a_model_without_a_score(project):
    add_gold(project, sites(1) * 4)
    (run,) = train(project)
    assert (run.scores, run.active, run.trained_on) == ({}, False, 8)
    assert "from one site" in run.note


def test_a_setting_that_no_method_has_is_refused(project):
    add_gold(project, sites(3))
    with pytest.raises(TablegoldError, match="No chosen method has the setting depth"):
        train(project, settings={"depth": 3})


def test_a_setting_of_the_wrong_kind_names_the_method(project):
    add_gold(project, sites(3))
    with pytest.raises(TablegoldError, match="wang-hu was not trained"):
        train(project, "wang-hu", settings={"cost": "high"})


@pytest.mark.parametrize("value", ["\0", float("nan"), [1], None])
def test_a_setting_is_a_plain_value(project, value):
    add_gold(project, sites(1))
    with pytest.raises(TablegoldError, match="must be a number"):
        start_retraining(project=project, settings={"cost": value})


def test_a_project_cannot_choose_a_remote_sampler(project):
    add_gold(project, sites(3))
    with pytest.raises(TablegoldError, match="TABLEGOLD_SAMPLER=qpu"):
        start_retraining(project=project, settings={"sampler": "qpu"})


def test_a_cancelled_job_leaves_no_run(project, monkeypatch):
    monkeypatch.setattr("annotator.jobs.progress.SECONDS_BETWEEN_WRITES", 0)
    add_gold(project, sites(4))
    job = start_retraining(project=project)
    run_job(job.pk, lambda running: "fold" in running.message and cancel_job(job))
    job.refresh_from_db()
    assert (job.state, project.runs.count()) == ("cancelled", 0)


def test_a_job_that_is_run_again_keeps_its_finished_runs(project):
    add_gold(project, sites(4))
    kept, unfinished = train(project, "default", "two-by-two")
    Run.objects.filter(pk=unfinished.pk).update(finished=False)
    project.jobs.filter(pk=kept.job_id).update(state="queued")
    run_job(kept.job_id)
    first, second = project.runs.order_by("pk")
    assert (first, second.method, second.finished) == (kept, "two-by-two", True)


def test_an_unreadable_model_is_fitted_again(project):
    add_gold(project, sites(4))
    (run,) = train(project)
    importances = usable_model(run).estimator.importances()
    with run.model.open("wb") as file:
        file.write(b"damaged")
    assert usable_model(run).estimator.importances() == importances


def test_a_downloaded_model_serves_extract(project, tmp_path):
    add_gold(project, sites(4))
    (run,) = train(project, "wdc")
    file, name = model_file(run)
    with file:
        (tmp_path / name).write_bytes(file.read())
    (tmp_path / "page.html").write_text(menu() + numbered_markup(99))
    arguments = ["extract", tmp_path / "page.html", "--model", tmp_path / name, "--all"]
    lines = CliRunner().invoke(main, list(map(str, arguments))).stdout.splitlines()
    assert [json.loads(line)["genuine"] for line in lines] == [False, True]


def test_the_ceiling_scores_one_judge_against_another(project, new_member):
    add_gold(project, sites(4))
    one, other = new_member(), new_member()
    verdicts = [(True, True), (True, True), (True, False), (False, False)]
    answers = [
        Answer(table.pk, judge.pk, Labels(genuine))
        for table, pair in zip(add_tables(project, 4), verdicts, strict=True)
        for judge, genuine in zip((one, other), pair, strict=True)
    ]
    store_answers(round=project.rounds.get(number=1), answers=answers, reason="random")
    (run,) = train(project, "two-by-two")
    assert (run.ceiling["f1"], run.ceiling["tables"]) == (0.8, 4)


def test_the_command_prints_the_scores(project):
    add_tables(project, [{"roles": HEADED, "site": site} for site in sites(3)])
    result = CliRunner().invoke(main, ["train", project.slug, "--method", "first-row", "--json"])
    (run,) = json.loads(result.stdout)["runs"]
    assert (result.exit_code, run["task"], run["scores"]["validation"]["f1"]) == (0, "roles", 1)
    assert (
        "1.0000" in CliRunner().invoke(main, ["train", "Harbour", "--method", "first-row"]).stdout
    )


def test_the_admin_action_starts_a_job(project, admin_user, client_of):
    add_gold(project, sites(2))
    form = {"action": "retrain", "_selected_action": project.pk}
    response = client_of(admin_user).post("/admin/annotator/project/", form, follow=True)
    assert "Follow its progress" in response.text
    assert project.jobs.get().kind == "retrain"
