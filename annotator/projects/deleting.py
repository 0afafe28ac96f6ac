"""Deleting a project with all that it holds."""

from typing import Any

from django.db import transaction
from django.db.models import CASCADE, QuerySet
from django.db.models.deletion import get_candidate_relations_to_delete

from annotator.models import Project
from annotator.projects.files import delete_folder
from extraction.errors import TablegoldError


def delete_project(*, project: Project, confirmation: str) -> None:
    if confirmation.strip() != project.name:
        raise TablegoldError(f"Nothing was deleted. To confirm, type the name “{project.name}”.")
    with transaction.atomic():
        _delete_rows(Project.objects.filter(pk=project.pk))
    delete_folder(f"projects/{project.pk}")


def _delete_rows(rows: QuerySet[Any]) -> None:
    """Cascade in the database: Django's own `delete()` would load millions of rows first."""
    relation: Any
    for relation in get_candidate_relations_to_delete(rows.model._meta):
        child = relation.related_model
        if relation.on_delete is CASCADE and child is not rows.model:
            _delete_rows(child._base_manager.filter(**{f"{relation.field.name}__in": rows}))
    rows._raw_delete(rows.db)
