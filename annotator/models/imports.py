"""How a corpus came to be: its imports and its samples."""

from django.db import models

from annotator.models.projects import Project
from annotator.models.rounds import Round


class Import(models.Model):
    project = models.ForeignKey(Project, models.CASCADE, related_name="imports")
    names = models.JSONField(default=list)
    """The files and folders, as the user knows them."""
    queue = models.BooleanField(default=True)
    """Its unlabelled leaf tables join the rounds that take imports."""
    read_through = models.BooleanField(default=False)
    """Some worker has reached the end of the input, so every block is claimed."""
    report = models.JSONField(null=True)
    """Empty until the import has finished."""
    created = models.DateTimeField(auto_now_add=True)


class ImportBlock(models.Model):
    """A run of an import's pages, claimed by one worker. A retry goes on where it stopped."""

    source = models.ForeignKey(Import, models.CASCADE, related_name="blocks", db_index=False)
    number = models.PositiveIntegerField()
    share = models.PositiveSmallIntegerField()
    done = models.PositiveIntegerField(default=0)
    """How many of its pages are stored."""
    report = models.JSONField(default=dict)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["source", "number"], name="one_block")]


class Sample(models.Model):
    """One seeded draw of tables into a round, as the data card describes it."""

    project = models.ForeignKey(Project, models.CASCADE, related_name="samples")
    round = models.ForeignKey(Round, models.CASCADE, related_name="samples")
    filters = models.JSONField(default=dict)
    seed = models.PositiveIntegerField()
    size = models.PositiveIntegerField(null=True)
    site_cap = models.PositiveIntegerField(null=True)
    replaces = models.BooleanField(default=False)
    """The tables that waited in the round, and that no judge had been handed, left it first."""
    population = models.PositiveIntegerField(default=0)
    drawn = models.PositiveIntegerField(default=0)
    created = models.DateTimeField(auto_now_add=True)


class Census(models.Model):
    """The statistics of a corpus that change only when it grows or is regrouped."""

    project = models.OneToOneField(Project, models.CASCADE, primary_key=True, related_name="census")
    figures = models.JSONField()
