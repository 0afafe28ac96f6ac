from uuid import uuid4

import pytest
from django.http import Http404

from annotator.judging.answers import Answer, imported_round, store_answers
from annotator.judging.exposure import record_exposure
from annotator.judging.guidelines import revise_guideline
from annotator.judging.queue import next_assignments
from annotator.models import Assignment, Judgment
from annotator.workflows.submitting import skip
from extraction.errors import TablegoldError
from extraction.labels import Labels
from tests.annotator.judging.work import HEADED, LAYOUT, answer, main_round, take
from tests.annotator.tables import add_tables


@pytest.fixture
def judge(new_member):
    return new_member()


@pytest.fixture
def assignment(project, judge):
    main_round(project, 1, overlap=1)
    return take(judge)


def test_an_edit_is_a_new_revision_and_reopens_the_gold(project, judge, assignment):
    answer(judge, assignment, HEADED, duration_ms=1200)
    answer(judge, assignment, LAYOUT)
    stored = Judgment.objects.order_by("pk").values_list("revision", "type", "duration_ms")
    assert list(stored) == [(1, "horizontal", 1200), (2, "", None)]
    assert project.gold.get().genuine is False


def test_a_submit_that_comes_again_after_an_edit_changes_nothing(judge, assignment):
    submit_id = uuid4()
    first = answer(judge, assignment, HEADED, submit_id=submit_id)
    second = answer(judge, assignment, LAYOUT)
    assert answer(judge, assignment, HEADED, submit_id=submit_id) == first
    assert (Judgment.objects.count(), Assignment.objects.get().latest) == (2, second)


def test_a_submit_id_cannot_serve_two_assignments(project, judge, assignment):
    used = answer(judge, assignment).submit_id
    add_tables(project)
    other = take(judge)
    with pytest.raises(TablegoldError, match="another assignment"):
        answer(judge, other, submit_id=used)
    assert next_assignments(member=judge) == [other]


def test_the_last_revision_before_an_exposure_stays_the_independent_one(judge, assignment):
    before = answer(judge, assignment, HEADED)
    record_exposure(member=judge, table_ids=[assignment.table_id], shown="gold")
    after = answer(judge, assignment, LAYOUT)
    assignment.refresh_from_db()
    assert (assignment.independent, assignment.latest) == (before, after)


def test_a_judgment_records_the_guideline_that_the_judge_had(owner, judge, assignment):
    revise_guideline(author=owner, text="Calendars are layout.")
    assert answer(judge, assignment, guideline=1).guideline.version == 1
    assert answer(judge, assignment).guideline.version == 2
    with pytest.raises(TablegoldError, match="no version 3"):
        answer(judge, assignment, guideline=3)


@pytest.mark.parametrize(
    ("labels", "message"),
    [
        (Labels(), "or flag it"),
        (Labels(False, None, "LLLVVVVVV"), "Only a genuine table"),
        (Labels(True, None, "LV"), "3 × 3 slots, but there are 2 roles"),
        (Labels(True, None, "LLLVVVVVX"), "A role is"),
        (Labels(True, "round"), "not a type"),
    ],
)
def test_labels_that_cannot_be_right_are_refused(judge, assignment, labels, message):
    with pytest.raises(TablegoldError, match=message):
        answer(judge, assignment, labels)
    assert Assignment.objects.get().state == "leased"


def test_a_spanning_cell_has_one_role(project, judge):
    add_tables(project, ["<table><tr><td colspan=2>Fares<tr><td>4<td>5</table>"])
    assert answer(judge, take(judge), Labels(roles="LVVV")).roles == "LLVV"


def test_nobody_answers_for_another(new_member, assignment):
    with pytest.raises(Http404):
        answer(new_member(), assignment)
    assert Assignment.objects.get().state == "leased"


def test_a_flag_sends_the_table_to_adjudication(project, judge, assignment):
    answer(judge, assignment, Labels(), flagged=True, comment="Half a calendar")
    assert project.tables.get().status == "disputed"


def test_a_skip_does_not_undo_a_judgment(judge, assignment):
    answer(judge, assignment)
    skip(member=judge, assignment_id=assignment.pk, reason="Sent again, late")
    assert Assignment.objects.get().state == "judged"


def test_answers_from_elsewhere_are_stored_once_and_want_no_more_judges(project, judge, owner):
    [table] = add_tables(project, queue=False)
    answers = [Answer(table.pk, member.pk, HEADED) for member in (judge, owner, owner)]
    round = imported_round(project)
    assert [store_answers(round=round, answers=answers) for _ in range(2)] == [3, 0]
    assert list(round.items.values_list("wanted", "free")) == [(2, 0)]
    latest = round.assignments.order_by("pk").values_list("reason", "independent__revision")
    assert list(latest) == [("imported", 1), ("imported", 2)]
