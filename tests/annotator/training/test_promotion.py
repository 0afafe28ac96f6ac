import pytest

from annotator.models import Gold, Suggestion
from annotator.training.schedule import promote, roll_back, start_suggesting
from extraction.errors import TablegoldError
from tests.annotator.tables import add_tables, numbered_markup
from tests.annotator.training.samples import add_gold, add_unjudged, menu, sites, train


def active(project):
    return project.runs.filter(active=True).first()


def flip(tables):
    for table in tables:
        Gold.objects.filter(table=table).update(genuine=not table.gold.genuine, roles="", type="")


def test_a_run_that_is_no_worse_replaces_the_active_one(project):
    add_gold(project, sites(6))
    (first,) = train(project)
    add_gold(project, sites(8)[6:])
    (second,) = train(project)
    assert active(project) == second
    assert (
        second.promotion == f"Promoted: F1 1.000 against 1.000 for {first}, on the same 16 tables."
    )


def test_a_worse_run_is_not_promoted(project, monkeypatch):
    add_gold(project, sites(6))
    (good,) = train(project)
    monkeypatch.setattr("extraction.genuine.wdc.Wdc._probability", lambda _, rows: rows[:, 0] * 0)
    (bad,) = train(project, "wdc")
    assert active(project) == good
    assert bad.promotion.startswith("Not promoted: F1 0.000 against 1.000")


def test_test_sites_have_no_say_in_promotion(project):
    add_gold(project, sites(6))
    flip(add_gold(project, sites(9, test=True)))
    (run,) = train(project)
    assert run.scores["test"]["f1"] == 0
    assert run.active
    assert "on the same 12 tables" in run.promotion


def test_rolling_back_retraces_the_promotions(project):
    add_gold(project, sites(4))
    first, second = train(project, "two-by-two") + train(project, "two-by-two")
    promote(run=first)
    promote(run=second)
    with pytest.raises(TablegoldError, match="not the active run"):
        roll_back(run=first)
    assert roll_back(run=second) == active(project) == first
    assert roll_back(run=first) is active(project) is None


def test_a_new_project_gets_suggestions_from_the_built_in_models(project, run_jobs):
    headed = numbered_markup(1).replace("td>", "th>", 6)
    table, links = add_tables(project, [headed, menu()])
    start_suggesting(project=project)
    run_jobs()
    assert (table.suggestion.genuine, table.suggestion.roles[:3]) == (True, "LLL")
    assert len(table.suggestion.label_probabilities) == 9
    assert (links.suggestion.genuine, links.suggestion.saw_site) == (False, False)


def test_suggestions_follow_the_active_model_and_say_whether_it_saw_the_site(project, run_jobs):
    add_gold(project, sites(4))
    seen, _, unseen, _ = add_unjudged(project, [sites(1)[0], sites(5)[4]])
    (run,) = train(project)
    assert (seen.suggestion.saw_site, unseen.suggestion.saw_site) == (True, False)

    roll_back(run=run)
    run_jobs()
    assert not Suggestion.objects.filter(saw_site=True).exists()


def test_a_large_corpus_is_predicted_in_parts(project, run_jobs, monkeypatch):
    monkeypatch.setattr("annotator.training.suggestions.BATCH", 4)
    add_unjudged(project, sites(5))
    job = start_suggesting(project=project)
    assert start_suggesting(project=project) == job
    run_jobs()
    assert [part.result["tables"] for part in job.parts.order_by("pk")] == [4, 4, 2]
