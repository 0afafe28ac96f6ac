"""Who may do what in a project."""

from enum import Enum

from django.contrib.auth.models import User
from django.core.exceptions import PermissionDenied
from django.db.models import QuerySet
from django.http import Http404

from annotator.models import Member, Project
from annotator.models.projects import Role
from annotator.models.sql import select_objects


class Right(Enum):
    """Each right, with the roles that hold it."""

    ENTER = (Role.OWNER, Role.ADJUDICATOR, Role.JUDGE, Role.VIEWER)
    JUDGE = (Role.OWNER, Role.ADJUDICATOR, Role.JUDGE)
    VIEW = (Role.OWNER, Role.ADJUDICATOR, Role.VIEWER)
    """See the corpus, gold, agreement and predictions. Judges may not: they work blind."""
    ADJUDICATE = (Role.OWNER, Role.ADJUDICATOR)
    MANAGE = (Role.OWNER,)


def may(member: Member, right: Right) -> bool:
    return member.role in right.value


def admit(user: User, slug: str, right: Right) -> Member:
    """The user's membership. An outsider is not told that the project exists."""
    member = _membership(user, slug)
    if member is None and user.is_superuser:
        member = _admit_operator(user, slug)
    if member is None:
        raise Http404("There is no such project.")
    if not may(member, right):
        raise PermissionDenied(f"Your role in this project ({member.role}) does not allow this.")
    return member


def _membership(user: User, slug: str) -> Member | None:
    """Every request asks this, and building the query would take longer than running it."""
    current = "WHERE project_id = %s AND user_id = %s AND NOT removed"
    for project in select_objects(Project, "WHERE slug = %s", [slug]):
        for member in select_objects(Member, current, [project.pk, user.pk]):
            member.project = project
            return member
    return None


def _admit_operator(user: User, slug: str) -> Member | None:
    """Projects made by a command have no owner. A membership also records what is seen."""
    project = Project.objects.filter(slug=slug).first()
    if project is None:
        return None
    columns = {"name": user.username, "role": Role.OWNER, "removed": False}
    return Member.objects.update_or_create(project=project, user=user, defaults=columns)[0]


def projects_of(user: User) -> QuerySet[Project]:
    projects = Project.objects.order_by("name", "pk")
    if user.is_superuser:
        return projects
    return projects.filter(members__user=user, members__removed=False)


def may_create_projects(user: User) -> bool:
    """An invited judge may not, or they could invite anyone to the server."""
    return user.is_superuser or user.memberships.filter(role=Role.OWNER, removed=False).exists()


def require_project_creator(user: User) -> None:
    if not may_create_projects(user):
        raise PermissionDenied("Only the server's operator and projects' owners make projects.")
