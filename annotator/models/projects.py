from django.conf import settings
from django.core.validators import MaxValueValidator, MinValueValidator
from django.db import models

SHARE = [MinValueValidator(0.0), MaxValueValidator(1.0)]


class Project(models.Model):
    class Task(models.TextChoices):
        BOTH = "both", "Tables and cells"
        TABLES = "tables", "Tables only: genuine or layout"
        CELLS = "cells", "Cells only: label or value"

    class Consensus(models.TextChoices):
        UNANIMOUS = "unanimous", "Unanimous"
        MAJORITY = "majority", "Majority"
        DAWID_SKENE = "dawid-skene", "Dawid-Skene"

    class Grouping(models.TextChoices):
        SITE = "site", "By site"
        PAGE = "page", "By page (for a corpus from one site)"

    class Order(models.TextChoices):
        RANDOM = "random", "Random"
        UNCERTAINTY = "uncertainty", "Uncertain and diverse tables first"

    slug = models.SlugField(max_length=100, unique=True, allow_unicode=True)
    name = models.CharField(max_length=100)
    description = models.TextField(blank=True, max_length=5000)
    notice = models.TextField(blank=True)
    """What every reader must know about the labels. Shown on each page and in releases."""
    created = models.DateTimeField(auto_now_add=True)

    task = models.CharField(max_length=10, choices=Task, default=Task.BOTH)
    grouping = models.CharField(max_length=10, choices=Grouping, default=Grouping.SITE)

    consensus = models.CharField(max_length=20, choices=Consensus, default=Consensus.UNANIMOUS)
    confidence_threshold = models.FloatField(default=0.95, validators=SHARE)
    tie_break = models.BooleanField(default=False)
    check_share = models.FloatField(default=0.0, validators=SHARE)

    order = models.CharField(max_length=20, choices=Order, default=Order.RANDOM)
    random_share = models.FloatField(
        default=0.2, validators=[MinValueValidator(0.05), MaxValueValidator(1.0)]
    )
    retrain_every = models.PositiveIntegerField(null=True, blank=True)

    def __str__(self) -> str:
        return self.name


class Role(models.TextChoices):
    OWNER = "owner"
    ADJUDICATOR = "adjudicator"
    JUDGE = "judge"
    VIEWER = "viewer"


class Member(models.Model):
    """A person's place in a project. It outlives their account, and so does their work."""

    project = models.ForeignKey(Project, models.CASCADE, related_name="members")
    user = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.SET_NULL, null=True, blank=True, related_name="memberships"
    )
    """Empty for imported and simulated judges, and after an account is deleted."""
    name = models.CharField(max_length=200)
    role = models.CharField(max_length=20, choices=Role, default=Role.JUDGE)
    simulated = models.BooleanField(default=False)
    removed = models.BooleanField(default=False)
    """No longer has access. Their judgments still count."""
    excluded = models.BooleanField(default=False)
    """Their judgments are kept, but count for neither agreement nor gold."""
    joined = models.DateTimeField(auto_now_add=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["project", "user"], name="one_membership")]

    def __str__(self) -> str:
        return self.name


class Invitation(models.Model):
    project = models.ForeignKey(Project, models.CASCADE, related_name="invitations")
    token = models.CharField(max_length=64, unique=True)
    role = models.CharField(max_length=20, choices=Role)
    places = models.PositiveIntegerField()
    """How many more people may join by it."""
    expires = models.DateTimeField()
    created = models.DateTimeField(auto_now_add=True)
