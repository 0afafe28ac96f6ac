"""How far the labelling has come, how long the rest will take, and whether it still helps."""

from dataclasses import dataclass
from datetime import timedelta
from itertools import pairwise
from typing import Final

from annotator.judging.progress import round_progress
from annotator.models import Judgment, Project, Round, Run

RECENT: Final = 500
BREAK: Final = timedelta(minutes=5)
FEWEST_FOR_A_PACE: Final = 10
WORTHWHILE: Final = 0.1
"""More labels help while doubling them takes away this share of the error."""


@dataclass(frozen=True)
class Outlook:
    """What the last doubling of the gold did for one task."""

    run: Run

    @property
    def before(self) -> dict[str, float]:
        return dict(self.run.curves["learning"][-2])

    @property
    def after(self) -> dict[str, float]:
        return dict(self.run.curves["learning"][-1])

    @property
    def gain(self) -> float:
        return self.after["f1"] - self.before["f1"]

    @property
    def helps(self) -> bool | None:
        """`None` if too few tables were scored to tell."""
        if self.run.scores["validation"]["tables"] < 50:
            return None
        return self.gain > max(WORTHWHILE * (1 - self.before["f1"]), 0.001)


@dataclass(frozen=True)
class LearningStatus:
    judged: int
    left: int
    """Judgments that the open main rounds have had, and still want."""
    per_hour: float | None
    outlooks: list[Outlook]

    @property
    def wanted(self) -> int:
        return self.judged + self.left

    @property
    def time_left(self) -> str | None:
        if not (self.per_hour and self.left):
            return None
        hours = self.left / self.per_hour
        return f"{hours:,.1f} h" if hours >= 1.5 else f"{max(round(hours * 60), 1)} min"


def learning_status(project: Project) -> LearningStatus:
    judged = left = 0
    for round in project.rounds.filter(open=True, kind=Round.Kind.MAIN):
        progress = round_progress(round)
        judged, left = judged + progress.judged, left + progress.leased + progress.free

    curved = project.runs.filter(finished=True, curves__learning__1__isnull=False).order_by("pk")
    runs = (curved.filter(task=task).last() for task in Run.Task.values)
    return LearningStatus(judged, left, pace(project), [Outlook(run) for run in runs if run])


def pace(project: Project) -> float | None:
    """The team's recent judgments an hour, counting only the time when someone was at work."""
    timed = Judgment.objects.filter(
        assignment__round__project=project, revision=1, duration_ms__isnull=False
    )
    times = sorted(timed.order_by("-pk").values_list("created", flat=True)[:RECENT])
    gaps = [later - earlier for earlier, later in pairwise(times) if later - earlier < BREAK]
    at_work = sum(gaps, timedelta())
    if len(gaps) < FEWEST_FOR_A_PACE or at_work < timedelta(seconds=10):
        return None
    return len(gaps) / (at_work / timedelta(hours=1))
