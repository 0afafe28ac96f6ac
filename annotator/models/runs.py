from django.db import models

from annotator.models.corpus import Table
from annotator.models.jobs import Job
from annotator.models.projects import Project
from extraction.labels import Labels


class Run(models.Model):
    """One method, trained on one snapshot of the gold for one task."""

    class Task(models.TextChoices):
        GENUINE = "genuine", "Genuine or layout"
        ROLES = "roles", "Cell roles"

    class Kind(models.TextChoices):
        TRAINED = "trained"
        BASELINE = "baseline"
        UPLOADED = "uploaded"

    project = models.ForeignKey(Project, models.CASCADE, related_name="runs")
    job = models.ForeignKey(Job, models.SET_NULL, null=True, related_name="runs")
    task = models.CharField(max_length=10, choices=Task)
    kind = models.CharField(max_length=10, choices=Kind, default=Kind.TRAINED)
    method = models.CharField(max_length=100)
    """For uploaded predictions, the name that their owner gave."""
    finished = models.BooleanField(default=False)
    active = models.BooleanField(default=False)
    """Its model assists judges. While no run is active, the built-in model does."""
    activated = models.DateTimeField(null=True)
    promotion = models.TextField(blank=True)
    """Why it did or did not replace the active model."""

    seed = models.PositiveIntegerField(default=0)
    folds = models.PositiveSmallIntegerField(default=5)
    settings = models.JSONField(default=dict)
    versions = models.JSONField(default=dict)
    sampler = models.CharField(max_length=200, blank=True)
    """The Ocean sampler that really ran."""
    trained_on = models.PositiveIntegerField(default=0)
    seconds = models.FloatField(default=0.0)
    scores = models.JSONField(default=dict)
    """By part, "validation" and "test". A part without tables is left out."""
    curves = models.JSONField(default=dict)
    ceiling = models.JSONField(default=dict)
    """What one judge scored against another at that time."""
    note = models.TextField(blank=True)
    """What a reader of the scores must know."""

    snapshot = models.FileField(max_length=300, blank=True)
    model = models.FileField(max_length=300, blank=True)
    outcomes = models.FileField(max_length=300, blank=True)
    created = models.DateTimeField(auto_now_add=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["project", "task"], condition=models.Q(active=True), name="one_active_run"
            )
        ]

    def __str__(self) -> str:
        return f"{self.method} #{self.pk}"


class Predicted(models.Model):
    """The columns of what a model says about one table."""

    genuine = models.BooleanField(null=True)
    genuine_probability = models.FloatField(null=True)
    roles = models.TextField(blank=True)
    label_probabilities = models.BinaryField(default=b"")
    """A byte for each slot: P(label), scaled to 255."""
    saw_site = models.BooleanField()
    """If true, it may assist a judge, but is never scored or shown beside gold."""

    class Meta:
        abstract = True

    @property
    def labels(self) -> Labels:
        return Labels(self.genuine, None, self.roles or None)


class Prediction(Predicted):
    """A run's answer for a gold table, from a model that was not trained on that table."""

    run = models.ForeignKey(Run, models.CASCADE, related_name="predictions", db_index=False)
    table = models.ForeignKey(Table, models.CASCADE, related_name="predictions")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["run", "table"], name="one_prediction")]


class Suggestion(Predicted):
    """What the active models offer a judge. Roles stand ready even where they say layout."""

    table = models.OneToOneField(Table, models.CASCADE, primary_key=True, related_name="suggestion")
    project = models.ForeignKey(Project, models.CASCADE, related_name="suggestions", db_index=False)
    source = models.CharField(max_length=50)
    """The models that made it, so that a change of models shows which rows are out of date."""
    proposal = models.CharField(max_length=50)
    """The verdict or header pattern that a sweep proposes."""
    look = models.CharField(max_length=50)
    """Sorting by this brings look-alike tables together."""

    class Meta:
        indexes = [models.Index(fields=["project", "proposal", "look"])]


class FeatureRow(models.Model):
    """A table's features for the default verdict method, kept to spare parsing its page again."""

    table = models.OneToOneField(Table, models.CASCADE, primary_key=True, related_name="+")
    version = models.BigIntegerField()
    numbers = models.BinaryField()
