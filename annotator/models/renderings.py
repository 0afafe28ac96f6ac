from django.db import models

from annotator.models.corpus import Table


class Rendering(models.Model):
    """What the browser made of a table, or why it made nothing."""

    table = models.OneToOneField(Table, models.CASCADE, primary_key=True, related_name="rendering")
    screenshot = models.FileField(blank=True)
    """Empty, like the thumbnail, for a table that takes up no room on its page."""
    thumbnail = models.FileField(blank=True)
    error = models.TextField(blank=True)
    styles = models.JSONField(null=True)
    """Each cell's computed style and box. Large, so lists should defer it."""

    class Meta:
        indexes = [
            models.Index(fields=["table"], condition=~models.Q(error=""), name="failed_renderings")
        ]
