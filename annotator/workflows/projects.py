"""Making and changing projects."""

from django.contrib.auth.models import User
from django.db import IntegrityError, transaction

from annotator.judging.rounds import open_first_round
from annotator.models import Judgment, Project
from annotator.models.projects import Role
from annotator.projects.lookup import find_project, slug_of
from annotator.projects.members import add_member
from annotator.training.schedule import start_suggesting
from extraction.errors import TablegoldError


def create_project(*, name: str, owner: User | None = None, **columns: object) -> Project:
    """A project, ready to judge: it has a guideline and a first round."""
    if len(name) > 100:
        raise TablegoldError("A project's name can have at most 100 characters.")
    try:
        with transaction.atomic():
            project = Project.objects.create(name=name, slug=slug_of(name), **columns)
            if owner:
                add_member(project=project, user=owner, role=Role.OWNER)
            open_first_round(project=project)
    except IntegrityError as error:
        raise TablegoldError(f"There is already a project called “{name}”.") from error
    return project


@transaction.atomic
def find_or_create_project(name: str) -> Project:
    return find_project(name) or create_project(name=name)


def change_project(*, project: Project, **columns: object) -> None:
    """The address stays as it is, so that links keep working."""
    new_task = columns.get("task", project.task) != project.task
    if new_task and _has_judgments(project):
        raise TablegoldError(
            "What judges mark cannot change once judging has begun, as their answers would no "
            "longer be comparable. Export the tables into a new project instead."
        )
    for name, value in columns.items():
        setattr(project, name, value)
    project.save(update_fields=list(columns))
    if new_task and project.tables.exists():
        start_suggesting(project=project)


def _has_judgments(project: Project) -> bool:
    return Judgment.objects.filter(assignment__round__project=project).exists()
