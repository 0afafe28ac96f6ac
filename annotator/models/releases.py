from django.db import models

from annotator.models.jobs import Job
from annotator.models.projects import Project


class Release(models.Model):
    """A frozen export. The row is written last, once its files are whole, and never changes."""

    project = models.ForeignKey(Project, models.CASCADE, related_name="releases", db_index=False)
    job = models.OneToOneField(Job, models.SET_NULL, null=True, related_name="release")
    name = models.CharField(max_length=100)
    slug = models.SlugField(max_length=100, allow_unicode=True, db_index=False)
    description = models.TextField(blank=True)
    options = models.JSONField(default=dict)
    counts = models.JSONField(default=dict)
    files = models.JSONField(default=list)
    """The path, size and checksum of each file in the archive, but for pages and images."""
    card = models.TextField()
    archive = models.FileField(max_length=300)
    size = models.PositiveBigIntegerField()
    sha256 = models.CharField(max_length=64)
    ledger = models.FileField(max_length=300)
    """What became of each sampled table, for comparing releases."""
    created = models.DateTimeField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["project", "slug"], name="one_release")]

    def __str__(self) -> str:
        return self.name
