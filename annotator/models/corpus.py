from django.db import models

from annotator.models.labelled import Labelled
from annotator.models.projects import Project
from extraction.grid import Grid, Span


class Page(models.Model):
    project = models.ForeignKey(Project, models.CASCADE, related_name="pages", db_index=False)
    digest = models.CharField(max_length=64)
    name = models.TextField()
    url = models.TextField(blank=True)
    charset = models.TextField(blank=True)
    last_modified = models.TextField(blank=True)
    resources = models.JSONField(default=dict)
    """The digest of each saved style sheet and image, by its address."""
    content = models.BinaryField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["project", "digest"], name="one_page")]


class Resource(models.Model):
    """A style sheet or image, kept once for all the pages that use it."""

    project = models.ForeignKey(Project, models.CASCADE, related_name="resources", db_index=False)
    digest = models.CharField(max_length=64)
    media_type = models.TextField(blank=True)
    content = models.BinaryField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["project", "digest"], name="one_resource")]


class Table(models.Model):
    """A table's content, judged once however often it occurs. Its grid never changes."""

    class Status(models.TextChoices):
        UNSAMPLED = "unsampled", "Not in a round"
        JUDGING = "judging", "To judge"
        DISPUTED = "disputed", "To adjudicate"
        GOLD = "gold", "Gold"
        EXCLUDED = "excluded", "Excluded"

    project = models.ForeignKey(Project, models.CASCADE, related_name="tables", db_index=False)
    digest = models.CharField(max_length=64)
    status = models.CharField(max_length=10, choices=Status, default=Status.UNSAMPLED)
    disagreement = models.FloatField(default=0.0)
    """Orders the adjudication queue, worst first."""
    site = models.TextField()
    """The site of its first occurrence."""
    language = models.CharField(max_length=20, blank=True)
    leaf = models.BooleanField(default=True)
    height = models.PositiveIntegerField()
    width = models.PositiveIntegerField()
    spans = models.JSONField(default=list)
    rows = models.JSONField()
    html = models.TextField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["project", "digest"], name="one_table")]
        indexes = [
            models.Index(fields=["project", "status", "-disagreement"]),
            # Covers the browsing page's filters, which then need not read the wide rows.
            models.Index(
                fields=["project", "id", "status", "leaf", "height", "width", "language"],
                name="table_facets",
            ),
        ]

    @property
    def grid(self) -> Grid:
        return Grid(self.rows, tuple(Span(*span) for span in self.spans))


class Words(models.Model):
    """A table's distinct words. Kept apart from its markup, they are quick to search."""

    table = models.OneToOneField(Table, models.CASCADE, primary_key=True, related_name="words")
    text = models.TextField()


class Occurrence(models.Model):
    """One place where a table was found."""

    project = models.ForeignKey(Project, models.CASCADE, related_name="occurrences", db_index=False)
    table = models.ForeignKey(Table, models.CASCADE, related_name="occurrences", db_index=False)
    digest = models.CharField(max_length=64)
    """Of its table, id, URL and site."""
    place = models.CharField(max_length=64)
    """Of where it stands in its file, so that a moved file adds nothing."""
    page = models.ForeignKey(Page, models.CASCADE, null=True, related_name="occurrences")
    """Empty for a table that came without its page."""
    table_index = models.PositiveIntegerField(default=0)
    given_id = models.JSONField(null=True)
    url = models.TextField(blank=True)
    site = models.TextField()
    """The group that no split divides: a site, or a page if the project groups by page."""
    context = models.JSONField(default=dict)
    extra = models.JSONField(default=dict)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["project", "digest"], name="one_occurrence"),
            models.UniqueConstraint(fields=["project", "place"], name="one_place"),
        ]
        indexes = [
            models.Index(fields=["table", "page"]),
            models.Index(fields=["project", "id"]),
            models.Index(fields=["project", "site", "table"]),
        ]


class ImportedLabel(Labelled):
    """What a file said about a table. Labels that conflict go to adjudication."""

    table = models.ForeignKey(Table, models.CASCADE, related_name="imported_labels", db_index=False)
    digest = models.CharField(max_length=64)
    origin = models.CharField(max_length=50, blank=True)
    """The origin that the file gave."""
    source = models.TextField()
    created = models.DateTimeField(auto_now_add=True)

    class Meta(Labelled.Meta):
        constraints = [
            *Labelled.Meta.constraints,
            models.UniqueConstraint(fields=["table", "digest"], name="one_imported_label"),
        ]
