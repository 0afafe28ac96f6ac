from django.db import models
from django.utils import timezone

from annotator.models.corpus import Table
from annotator.models.labelled import Labelled
from annotator.models.projects import Member
from annotator.models.rounds import Guideline, Reason, Round


class Assignment(models.Model):
    """One table, handed to one judge in one round."""

    Reason = Reason

    class State(models.TextChoices):
        LEASED = "leased"
        EXPIRED = "expired"
        SKIPPED = "skipped"
        JUDGED = "judged"

    round = models.ForeignKey(Round, models.CASCADE, related_name="assignments", db_index=False)
    table = models.ForeignKey(Table, models.CASCADE, related_name="assignments")
    judge = models.ForeignKey(Member, models.RESTRICT, related_name="assignments", db_index=False)
    reason = models.CharField(max_length=20, choices=Reason, default=Reason.RANDOM)
    state = models.CharField(max_length=10, choices=State, default=State.LEASED)
    created = models.DateTimeField(default=timezone.now)
    expires = models.DateTimeField(null=True)
    skip_reason = models.TextField(blank=True)
    assisted = models.BooleanField(default=False)
    """The judge was given a proposed answer."""
    swept = models.BooleanField(default=False)
    """Leased for a sweep, not for the desk."""

    latest = models.ForeignKey("Judgment", models.SET_NULL, null=True, related_name="+")
    """The judge's answer as it stands."""
    independent = models.ForeignKey("Judgment", models.SET_NULL, null=True, related_name="+")
    """Their last revision from before any exposure to this table. Agreement uses this one."""

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["round", "table", "judge"], name="one_assignment")
        ]
        indexes = [
            models.Index(fields=["judge", "state", "id"]),
            models.Index(
                fields=["round", "expires"], condition=models.Q(state="leased"), name="leases"
            ),
        ]


class Judgment(Labelled):
    """One revision of a judge's answer. Rows are only ever added."""

    assignment = models.ForeignKey(
        Assignment, models.CASCADE, related_name="judgments", db_index=False
    )
    revision = models.PositiveIntegerField(default=1)
    submit_id = models.UUIDField(unique=True)
    """Chosen by the sender, so that a repeated submit is stored once."""
    guideline = models.ForeignKey(Guideline, models.RESTRICT, related_name="+")
    assisted = models.BooleanField(default=False)
    flagged = models.BooleanField(default=False)
    comment = models.TextField(blank=True)
    duration_ms = models.PositiveIntegerField(null=True)
    created = models.DateTimeField(default=timezone.now)
    answered = models.DateTimeField(null=True)
    """When an imported answer was given, by the other tool's clock."""

    class Meta(Labelled.Meta):
        constraints = [
            *Labelled.Meta.constraints,
            models.UniqueConstraint(fields=["assignment", "revision"], name="one_revision"),
        ]


class Exposure(models.Model):
    """The first time that a person was shown something that could sway their own answer."""

    class Shown(models.TextChoices):
        GOLD = "gold"
        PREDICTION = "prediction"
        ANSWER = "answer", "Another's answer"

    member = models.ForeignKey(Member, models.CASCADE, related_name="exposures", db_index=False)
    table = models.ForeignKey(Table, models.CASCADE, related_name="exposures")
    shown = models.CharField(max_length=10, choices=Shown)
    created = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["member", "table", "shown"], name="one_exposure")
        ]
