"""Inviting people, changing their roles and removing them."""

import secrets
from datetime import timedelta

from django.contrib.auth.models import User
from django.db import transaction
from django.db.models import F, QuerySet
from django.utils import timezone

from annotator.models import Invitation, Member, Project
from annotator.models.projects import Role
from extraction.errors import TablegoldError


def invite(*, project: Project, role: str, days: int = 7, places: int = 10) -> Invitation:
    return Invitation.objects.create(
        project=project,
        token=secrets.token_urlsafe(24),
        role=role,
        places=places,
        expires=timezone.now() + timedelta(days=days),
    )


def open_invitations() -> QuerySet[Invitation]:
    return Invitation.objects.filter(places__gt=0, expires__gt=timezone.now())


@transaction.atomic
def accept_invitation(*, invitation: Invitation, user: User) -> Member:
    """A member keeps their role, and a removed one cannot come back by an old link."""
    member = Member.objects.filter(project=invitation.project, user=user).first()
    if member and member.removed:
        raise TablegoldError("You were removed from this project. Its owner can let you back in.")
    if member:
        return member

    if not open_invitations().filter(pk=invitation.pk).update(places=F("places") - 1):
        raise TablegoldError("This invitation is no longer valid. Ask for a new one.")
    return add_member(project=invitation.project, user=user, role=invitation.role)


def add_member(*, project: Project, user: User, role: str) -> Member:
    return Member.objects.create(project=project, user=user, name=user.username, role=role)


@transaction.atomic
def change_member(*, member: Member, role: str, removed: bool) -> None:
    """Removing someone ends their access and keeps their judgments."""
    owners = Member.objects.select_for_update().filter(
        project=member.project, role=Role.OWNER, removed=False, user__isnull=False
    )
    if list(owners) == [member] and (removed or role != Role.OWNER):
        raise TablegoldError("A project needs an owner. Make someone else an owner first.")
    member.role, member.removed = role, removed
    member.save(update_fields=["role", "removed"])
