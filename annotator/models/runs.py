from django.db import models

from annotator.models.corpus import Table
from annotator.models.jobs import Job
from annotator.models.labelled import Labelled
from annotator.models.projects import Project


class Run(models.Model):
    """One method, trained on one snapshot of the gold for one task."""

    class Task(models.TextChoices):
        GENUINE = "genuine", "Genuine or layout"
        ROLES = "roles", "Cell roles"

    project = models.ForeignKey(Project, models.CASCADE, related_name="runs")
    job = models.ForeignKey(Job, models.SET_NULL, null=True, related_name="runs")
    task = models.CharField(max_length=10, choices=Task)
    method = models.CharField(max_length=100)
    active = models.BooleanField(default=False)
    """Its predictions assist judges and order the queue."""
    seed = models.PositiveIntegerField(default=0)
    settings = models.JSONField(default=dict)
    versions = models.JSONField(default=dict)
    scores = models.JSONField(default=dict)
    snapshot = models.FileField(max_length=300, blank=True)
    model = models.FileField(max_length=300, blank=True)
    created = models.DateTimeField(auto_now_add=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["project", "task"], condition=models.Q(active=True), name="one_active_run"
            )
        ]


class Prediction(Labelled):
    run = models.ForeignKey(Run, models.CASCADE, related_name="predictions", db_index=False)
    table = models.ForeignKey(Table, models.CASCADE, related_name="predictions")
    genuine_probability = models.FloatField(null=True)
    label_probabilities = models.BinaryField(default=b"")
    """A byte for each slot: P(label), scaled to 255."""
    saw_site = models.BooleanField()
    """If true, it may assist a judge, but is never scored or shown beside gold."""

    class Meta(Labelled.Meta):
        constraints = [
            *Labelled.Meta.constraints,
            models.UniqueConstraint(fields=["run", "table"], name="one_prediction"),
        ]
