from django.db import models

from annotator.models.corpus import Table
from annotator.models.projects import SHARE, Member, Project


class Guideline(models.Model):
    """One version of a project's instructions to its judges. An edit makes a new version."""

    project = models.ForeignKey(Project, models.CASCADE, related_name="guidelines")
    version = models.PositiveIntegerField()
    text = models.TextField()
    author = models.ForeignKey(Member, models.SET_NULL, null=True, related_name="+")
    created = models.DateTimeField(auto_now_add=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["project", "version"], name="one_version")]


class Round(models.Model):
    class Kind(models.TextChoices):
        MAIN = "main", "Main: makes gold"
        PILOT = "pilot", "Pilot: stays out of the gold"
        QUALIFICATION = "qualification", "Qualification: tests judges, with feedback"

    project = models.ForeignKey(Project, models.CASCADE, related_name="rounds")
    number = models.PositiveIntegerField()
    name = models.CharField(max_length=100)
    kind = models.CharField(max_length=20, choices=Kind, default=Kind.MAIN)
    guideline = models.ForeignKey(Guideline, models.RESTRICT, related_name="rounds")
    judges = models.ManyToManyField(Member, blank=True, related_name="rounds")
    """Empty means everyone who may judge."""
    overlap = models.PositiveSmallIntegerField(default=2)
    overlap_share = models.FloatField(default=1.0, validators=SHARE)
    """The random share of the tables that get the full overlap; the others get one judge."""
    assisted = models.BooleanField(default=False)
    supersedes = models.BooleanField(default=True)
    """For its tables, earlier rounds no longer make gold."""
    takes_imports = models.BooleanField(default=False)
    """Newly imported leaf tables without labels join it."""
    open = models.BooleanField(default=True)
    created = models.DateTimeField(auto_now_add=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["project", "number"], name="one_round_number"),
            models.CheckConstraint(condition=models.Q(overlap__gte=1), name="some_overlap"),
        ]

    def __str__(self) -> str:
        return self.name


class Item(models.Model):
    """A table's place in a round's queue."""

    round = models.ForeignKey(Round, models.CASCADE, related_name="items", db_index=False)
    table = models.ForeignKey(Table, models.CASCADE, related_name="items")
    wanted = models.PositiveSmallIntegerField()
    free = models.SmallIntegerField()
    """Places that are neither leased nor judged. A conditional UPDATE claims one."""
    position = models.FloatField()
    """Uniform in [0, 1): the random order."""
    priority = models.FloatField(null=True)
    """Written by training; the highest is the model's next pick."""

    class Meta:
        constraints = [models.UniqueConstraint(fields=["round", "table"], name="one_item")]
        indexes = [
            models.Index(
                fields=["round", "position"], condition=models.Q(free__gt=0), name="random_order"
            )
        ]
