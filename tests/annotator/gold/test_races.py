from concurrent.futures import ThreadPoolExecutor
from threading import Barrier

import pytest
from django.db import connection

from annotator.judging.judgments import Submission
from annotator.workflows.submitting import submit
from tests.annotator.gold.steps import HEADED, hand, state
from tests.annotator.tables import add_tables


@pytest.mark.django_db(transaction=True)
def test_two_judges_who_submit_at_once_still_make_gold(project, judges):
    tables = add_tables(project, 25)
    work = {judge: [hand(judge, table).pk for table in tables] for judge in judges[:2]}
    together = Barrier(2, timeout=60)

    def judge_all(judge):
        try:
            for pk in work[judge]:
                together.wait()
                submit(member=judge, submissions=[Submission(pk, HEADED)])
        finally:
            connection.close()

    with ThreadPoolExecutor(2) as threads:
        list(threads.map(judge_all, work))
    assert [state(table) for table in tables] == [(HEADED, "unanimous")] * 25
