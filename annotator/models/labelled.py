from django.db import models

from extraction.labels import TYPES, Labels


class Labelled(models.Model):
    """The columns of one opinion about one table. Empty text means that nothing was said."""

    genuine = models.BooleanField(null=True)
    type = models.CharField(max_length=10, blank=True, choices=[(name, name) for name in TYPES])
    roles = models.TextField(blank=True)

    class Meta:
        abstract = True
        constraints = [
            models.CheckConstraint(
                condition=models.Q(genuine=True, genuine__isnull=False) | models.Q(roles=""),
                name="%(class)s_roles_imply_genuine",
            )
        ]

    @property
    def labels(self) -> Labels:
        return Labels(self.genuine, self.type or None, self.roles or None)


def label_columns(labels: Labels) -> dict[str, bool | str | None]:
    return {"genuine": labels.genuine, "type": labels.type or "", "roles": labels.roles or ""}
