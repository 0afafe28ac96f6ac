"""Qualification rounds: each judge gets the same gold tables, with feedback and a pass mark."""

from dataclasses import dataclass

from annotator.judging.exposure import record_exposure
from annotator.models import Assignment, Exposure, Gold, Judgment, Member, Project, Round, Seat
from extraction.grid import Grid
from extraction.labels import UNJUDGED, Labels


@dataclass(frozen=True)
class Feedback:
    right: bool
    gold: Labels
    wrong_slots: list[int]


def compare(grid: Grid, answer: Labels, gold: Labels) -> Feedback:
    """An answer is right if its verdict is, and the role of each cell that holds text."""
    wrong = []
    if answer.roles and gold.roles:
        texts = [text for row in grid.rows for text in row]
        wrong = [
            slot
            for slot in sorted(set(grid.anchors()))
            if texts[slot] and gold.roles[slot] not in (UNJUDGED, answer.roles[slot])
        ]
    return Feedback(answer.genuine == gold.genuine and not wrong, gold, wrong)


def _mark(judgment: Judgment, gold: Gold, project: Project) -> Feedback:
    """Roles that the project asks for cannot be left out."""
    grid, answer = gold.table.grid, judgment.labels
    if answer.genuine and not answer.roles and project.task != Project.Task.TABLES:
        answer = Labels(True, None, UNJUDGED * len(gold.roles))
    return compare(grid, answer, gold.labels)


def give_feedback(judgment: Judgment) -> Feedback | None:
    """Only a qualification has any."""
    assignment = judgment.assignment
    if assignment.reason != Assignment.Reason.QUALIFICATION:
        return None
    gold = Gold.objects.filter(table=assignment.table_id).first()
    if gold is None:
        return None
    record_exposure(member=assignment.judge, table_ids=[gold.pk], shown=Exposure.Shown.GOLD)
    return _mark(judgment, gold, assignment.judge.project)


def grade(round: Round, member: Member) -> Seat:
    """Mark a finished qualification. First answers count, and a skipped table is wrong."""
    firsts = Judgment.objects.filter(assignment__round=round, assignment__judge=member, revision=1)
    answers = {first.assignment.table_id: first for first in firsts.select_related("assignment")}
    marks = [
        gold.pk in answers and _mark(answers[gold.pk], gold, member.project).right
        for gold in Gold.objects.filter(table__items__round=round).select_related("table")
    ]
    score = sum(marks) / len(marks) if marks else 1.0
    result = {"score": score, "passed": score >= round.pass_mark}
    return Seat.objects.update_or_create(round=round, judge=member, defaults=result)[0]


def admit_judge(*, round: Round, judge: Member) -> None:
    """Let a judge work, whatever their score."""
    Seat.objects.update_or_create(round=round, judge=judge, defaults={"passed": True})
