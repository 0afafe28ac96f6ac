from collections import Counter
from unittest.mock import Mock

import pytest
from hypothesis import given
from hypothesis import strategies as st

from annotator.corpus.filters import TableFilter
from annotator.corpus.sampling import draw
from annotator.judging.queue import next_assignments
from annotator.models import Item
from annotator.workflows import sampling
from annotator.workflows.sampling import draw_sample
from extraction.errors import TablegoldError
from tests.annotator.tables import add_many_tables, add_tables


@given(st.lists(st.sampled_from("abcd")), st.integers(1, 20), st.integers(1, 5), st.integers(0, 9))
def test_a_draw_is_as_large_as_the_cap_allows_whatever_the_order(sites, size, cap, seed):
    population = [(pk, f"digest {pk}", site) for pk, site in enumerate(sites)]
    drawn = draw(population, seed=seed, size=size, site_cap=cap)

    assert len(set(drawn)) == min(size, sum(min(n, cap) for n in Counter(sites).values()))
    assert max(Counter(sites[pk] for pk in drawn).values(), default=0) <= cap
    assert draw(population[::-1], seed=seed, site_cap=cap)[:size] == drawn


def test_every_table_is_as_likely():
    population = [(pk, f"digest {pk}", "site") for pk in range(10)]
    counts = Counter(pk for seed in range(2000) for pk in draw(population, seed=seed, size=3))
    assert all(520 < counts[pk] < 680 for pk in range(10))


def test_a_sample_is_queued_and_recorded(project):
    add_many_tables(project, 20, height=2, sites=4)
    add_many_tables(project, 20, height=5, sites=4)
    round = project.rounds.get()

    sample = draw_sample(round=round, wanted=TableFilter(min_rows=3), seed=7, size=6)

    assert (sample.filters, sample.population, sample.drawn) == ({"min_rows": 3}, 20, 6)
    assert list(project.tables.filter(status="judging").values_list("height", flat=True)) == [5] * 6


def test_the_cap_holds_over_several_draws(project):
    add_many_tables(project, 20, sites=2)
    round = project.rounds.get()
    sizes = [draw_sample(round=round, wanted=TableFilter(), size=4, site_cap=3).drawn for _ in "12"]

    assert sizes == [4, 2]


def test_a_sample_replaces_what_an_import_queued_but_no_judges_table(project, new_member):
    add_tables(project, 10)
    [held] = next_assignments(member=new_member())
    choices = {"round": project.rounds.get(), "wanted": TableFilter(status="unsampled"), "size": 3}

    with pytest.raises(TablegoldError, match="let the sample replace them"):
        draw_sample(**choices)
    assert draw_sample(**choices, replaces=True).population == 9

    queued = set(project.tables.filter(status="judging").values_list("pk", flat=True))
    assert queued == set(Item.objects.values_list("table", flat=True))
    assert (len(queued), project.rounds.get().size, held.table_id in queued) == (4, 4, True)


def test_an_interrupted_draw_ends_with_the_same_tables(project, owner, run_jobs, monkeypatch):
    ids = add_many_tables(project, 20)
    population = project.tables.values_list("pk", "digest", "site")
    job = sampling.start_sampling(
        by=owner, round=project.rounds.get(), wanted=TableFilter(), size=5
    )
    monkeypatch.setattr(sampling, "BATCH", 2)
    with pytest.raises(KeyboardInterrupt):
        sampling.fill_sample.work(Mock(update=Mock(side_effect=KeyboardInterrupt)), **job.arguments)

    assert run_jobs().result["summary"].startswith(f"Drew 5 tables of {len(ids)} ")
    assert set(Item.objects.values_list("table", flat=True)) == set(
        draw(population, seed=0, size=5)
    )
