from django.db import models
from django.utils import timezone

from annotator.models.corpus import Table
from annotator.models.labelled import Labelled
from annotator.models.projects import Member, Project


class Gold(Labelled):
    """A table's settled labels: derived from its decisions, imported labels and judgments."""

    class Origin(models.TextChoices):
        UNANIMOUS = "unanimous"
        SINGLE = "single"
        ASSISTED = "assisted"
        AGGREGATED = "aggregated"
        ADJUDICATED = "adjudicated"
        IMPORTED = "imported"

    table = models.OneToOneField(Table, models.CASCADE, primary_key=True, related_name="gold")
    project = models.ForeignKey(Project, models.CASCADE, related_name="gold", db_index=False)
    origin = models.CharField(max_length=20, choices=Origin)
    representative = models.BooleanField(default=True)
    """Drawn at random or imported, so that it may speak for the corpus."""
    confidence = models.FloatField(null=True)
    settled = models.DateTimeField(default=timezone.now)
    """When it last changed."""

    class Meta(Labelled.Meta):
        indexes = [
            models.Index(fields=["project", "origin", "genuine"]),
            models.Index(fields=["project", "settled"]),
            models.Index(fields=["project", "table"]),
        ]


class Decision(Labelled):
    """An adjudicator's word on a table. Rows are only ever added, and the last one stands.

    One that neither excludes the table nor gives a verdict withdraws the decision before it.
    """

    table = models.ForeignKey(Table, models.CASCADE, related_name="decisions")
    adjudicator = models.ForeignKey(Member, models.RESTRICT, related_name="decisions")
    excluded = models.BooleanField(default=False)
    note = models.TextField(blank=True)
    created = models.DateTimeField(default=timezone.now)


class Settlement(models.Model):
    """What all of a project's gold depends on, and whether the gold has caught up with it."""

    project = models.OneToOneField(Project, models.CASCADE, primary_key=True, related_name="+")
    asked = models.PositiveIntegerField(default=0)
    """Counts the changes that touch all gold, such as a new rule or an excluded judge."""
    done = models.PositiveIntegerField(default=0)
    reliability = models.JSONField(default=dict)
    """Dawid and Skene's model of the judges, as last fitted."""
    refit_at = models.PositiveBigIntegerField(default=0)
    """The id of the judgment at which that model is due to be fitted again."""


class JudgeExclusion(models.Model):
    """An owner excluded a judge, or took that back. Rows are only ever added."""

    judge = models.ForeignKey(Member, models.CASCADE, related_name="exclusions")
    by = models.ForeignKey(Member, models.SET_NULL, null=True, related_name="+")
    excluded = models.BooleanField()
    reason = models.TextField(blank=True)
    created = models.DateTimeField(default=timezone.now)


class StoredReport(models.Model):
    """A report that is too slow to compute for each visit."""

    project = models.ForeignKey(Project, models.CASCADE, related_name="+", db_index=False)
    name = models.CharField(max_length=200)
    basis = models.CharField(max_length=64)
    """A digest of all that the report was computed from."""
    content = models.JSONField()
    created = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["project", "name"], name="one_report")]
