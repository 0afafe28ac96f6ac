from django.core.validators import MaxValueValidator, MinValueValidator
from django.db import models

from annotator.models.corpus import Table
from annotator.models.projects import SHARE, Member, Project

# A query uses a partial index only if it repeats the index's condition.
IN_POOL = models.Q(free__gt=0, ticket__isnull=True)
RANKED = IN_POOL & models.Q(priority__isnull=False)
IN_LINE = models.Q(free__gt=0, ticket__isnull=False)
PICKED = models.Q(reason="model")


class Reason(models.TextChoices):
    """Why a table was handed to a judge."""

    RANDOM = "random", "Random draw"
    MODEL = "model", "Model's pick"
    TIE_BREAK = "tie-break", "Tie-break"
    CHECK = "check", "Hidden check"
    QUALIFICATION = "qualification", "Qualification"
    IMPORTED = "imported", "Imported"


class Guideline(models.Model):
    """One version of a project's instructions to its judges. An edit makes a new version."""

    project = models.ForeignKey(Project, models.CASCADE, related_name="guidelines")
    version = models.PositiveIntegerField()
    text = models.TextField()
    author = models.ForeignKey(Member, models.SET_NULL, null=True, related_name="+")
    created = models.DateTimeField(auto_now_add=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["project", "version"], name="one_version")]

    def __str__(self) -> str:
        return f"Version {self.version}"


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
    overlap = models.PositiveSmallIntegerField(
        default=2, validators=[MinValueValidator(1), MaxValueValidator(100)]
    )
    overlap_share = models.FloatField(default=1.0, validators=SHARE)
    """The random share of the tables that get the full overlap; the others get one judge."""
    assisted = models.BooleanField(default=False)
    supersedes = models.BooleanField(default=True)
    """For its tables, earlier rounds no longer make gold."""
    takes_imports = models.BooleanField(default=False)
    """Newly imported leaf tables without labels join it."""
    open = models.BooleanField(default=True)
    lease_minutes = models.PositiveSmallIntegerField(
        default=30, validators=[MinValueValidator(2), MaxValueValidator(7 * 24 * 60)]
    )
    pass_mark = models.FloatField(default=0.8, validators=SHARE)
    """In a qualification, the share of the tables that a judge must get right."""
    created = models.DateTimeField(auto_now_add=True)

    size = models.PositiveIntegerField(default=0)
    tickets = models.BigIntegerField(default=0)
    """The last `Item.ticket` given out."""
    draws = models.BigIntegerField(default=0)
    """Tables drawn while a model ordered the queue. It spaces the random draws among them."""

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["project", "number"], name="one_round_number"),
            models.CheckConstraint(condition=models.Q(overlap__gte=1), name="some_overlap"),
        ]

    def __str__(self) -> str:
        return self.name


class Item(models.Model):
    """A table's place in a round's queue.

    It waits in the pool until it is drawn for its first judge. Then it takes a ticket and stands
    in line for its other judges, and takes a new ticket whenever one of its places comes free.
    """

    round = models.ForeignKey(Round, models.CASCADE, related_name="items", db_index=False)
    table = models.ForeignKey(Table, models.CASCADE, related_name="items")
    wanted = models.PositiveSmallIntegerField()
    """How many judges it gets, a tie-break included."""
    free = models.SmallIntegerField()
    """Places that are neither leased nor judged."""
    position = models.FloatField()
    """Uniform in [0, 1): the random order."""
    lot = models.FloatField(default=0.0)
    """Uniform in [0, 1): below the round's `overlap_share`, it gets the full overlap."""
    priority = models.FloatField(null=True)
    """Written by training; the highest is the model's next pick."""
    reason = models.CharField(max_length=20, choices=Reason, blank=True)
    """Why it was drawn."""
    ticket = models.BigIntegerField(null=True)
    tie_break = models.BooleanField(default=False)
    withdrawn = models.BooleanField(default=False)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["round", "table"], name="one_item"),
            models.CheckConstraint(condition=models.Q(free__gte=0), name="within_overlap"),
        ]
        indexes = [
            models.Index(fields=["round", "position"], condition=IN_POOL, name="random_order"),
            models.Index(fields=["round", "priority"], condition=RANKED, name="model_order"),
            models.Index(fields=["round", "ticket"], condition=IN_LINE, name="line_order"),
            models.Index(fields=["round", "position"], condition=PICKED, name="model_picks"),
        ]


class Seat(models.Model):
    """Where one judge stands in one round."""

    round = models.ForeignKey(Round, models.CASCADE, related_name="seats", db_index=False)
    judge = models.ForeignKey(Member, models.CASCADE, related_name="seats")
    cursor = models.BigIntegerField(default=0)
    """The line holds nothing for them up to this ticket, so their lead is never scanned."""
    score = models.FloatField(null=True)
    passed = models.BooleanField(null=True)
    """Empty until they have finished the qualification."""

    class Meta:
        constraints = [models.UniqueConstraint(fields=["round", "judge"], name="one_seat")]
