from collections import Counter

import pytest
from hypothesis import given
from hypothesis import strategies as st

from annotator.corpus.filters import TableFilter
from annotator.corpus.sampling import draw
from annotator.workflows.sampling import draw_sample
from extraction.errors import TablegoldError
from tests.annotator.tables import add_many_tables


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
    with pytest.raises(TablegoldError, match="Each site is at its cap"):
        draw_sample(round=round, wanted=TableFilter(), site_cap=3)
