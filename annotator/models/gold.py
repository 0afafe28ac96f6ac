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

    class Meta(Labelled.Meta):
        indexes = [models.Index(fields=["project", "origin", "genuine"])]


class Decision(Labelled):
    """An adjudicator's word on a table. Rows are only ever added, and the last one stands."""

    table = models.ForeignKey(Table, models.CASCADE, related_name="decisions")
    adjudicator = models.ForeignKey(Member, models.RESTRICT, related_name="decisions")
    excluded = models.BooleanField(default=False)
    note = models.TextField(blank=True)
    created = models.DateTimeField(default=timezone.now)
