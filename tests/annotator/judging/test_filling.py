from concurrent.futures import ThreadPoolExecutor

import pytest
from django.db import connection

from annotator.judging import rounds
from annotator.judging.queue import next_assignments
from tests.annotator.tables import add_tables

pytestmark = [
    pytest.mark.django_db(transaction=True),
    pytest.mark.skipif(connection.vendor == "sqlite", reason="SQLite has one writer"),
]


@pytest.fixture
def fill_around(project, monkeypatch):
    """Add two tables to the round, and midway do the work on another connection."""

    def apart(work):
        try:
            connection.cursor().execute("SET lock_timeout = '10s'")
            return work()
        finally:
            connection.close()

    def fill(work):
        tables, results = add_tables(project, 2, queue=False), []
        with ThreadPoolExecutor(1) as thread:
            monkeypatch.setattr(
                rounds,
                "check_deferred",
                lambda: results.append(thread.submit(apart, work).result()),
            )
            rounds.add_to_round(round=project.rounds.get(), table_ids=[each.pk for each in tables])
        return results

    return fill


def test_a_judge_gets_a_table_while_the_round_is_being_filled(project, new_member, fill_around):
    judge, (waiting,) = new_member(), add_tables(project, 1)

    [leases] = fill_around(lambda: next_assignments(member=judge, count=3))

    assert [lease.table_id for lease in leases] == [waiting.pk]


def test_an_overlap_changed_meanwhile_holds_for_the_new_tables(project, fill_around):
    round = project.rounds.get()

    fill_around(lambda: rounds.change_round(round=round, overlap=5))

    assert list(round.items.values_list("wanted", "free")) == [(5, 5), (5, 5)]
