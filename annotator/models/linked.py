from django.db import models

from annotator.models.corpus import Table
from annotator.models.projects import Project


class LabelUse(models.Model):
    """How often the gold has a label, as last counted."""

    project = models.ForeignKey(Project, models.CASCADE, related_name="label_uses", db_index=False)
    key = models.TextField()
    """What the label's spellings share."""
    label = models.TextField()
    """The first spelling that was met."""
    tables = models.PositiveIntegerField()
    example = models.TextField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["project", "key"], name="one_label_use")]
        indexes = [models.Index(fields=["project", "-tables", "key"])]


class Mapping(models.Model):
    """What a label means. Any of its IRIs may be empty."""

    project = models.ForeignKey(Project, models.CASCADE, related_name="mappings", db_index=False)
    key = models.TextField()
    label = models.TextField()
    property_iri = models.TextField(blank=True)
    class_iri = models.TextField(blank=True)
    infobox_class_iri = models.TextField(blank=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["project", "key"], name="one_mapping")]


class Constraint(models.Model):
    """A rule that the data suggests for a property, and what the owner said to it."""

    class State(models.TextChoices):
        SUGGESTED = "suggested"
        ACCEPTED = "accepted"
        REJECTED = "rejected"

    project = models.ForeignKey(Project, models.CASCADE, related_name="constraints", db_index=False)
    property_iri = models.TextField()
    rule = models.CharField(max_length=10)
    state = models.CharField(max_length=10, choices=State, default=State.SUGGESTED)
    agreeing = models.PositiveIntegerField()
    cases = models.PositiveIntegerField()

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["project", "property_iri", "rule"], name="one_constraint"
            )
        ]


class Breach(models.Model):
    """A value that breaks a constraint."""

    constraint = models.ForeignKey(Constraint, models.CASCADE, related_name="breaches")
    table = models.ForeignKey(Table, models.CASCADE, related_name="+")
    slot = models.PositiveIntegerField()
