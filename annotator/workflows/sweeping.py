"""Confirming a screen of the sweep."""

from uuid import UUID

from django.db import transaction

from annotator.models import Member
from annotator.training.sweep import Screen, sort_out
from annotator.workflows.submitting import submit


@transaction.atomic
def confirm_screen(
    *, member: Member, screen: Screen, screen_id: UUID, duration_ms: int | None = None
) -> int:
    """Store the screen as assisted judgments, once. Gives how many tables go to the desk."""
    submissions, to_desk = sort_out(
        member=member, screen=screen, screen_id=screen_id, duration_ms=duration_ms
    )
    submit(member=member, submissions=submissions)
    # The desk begins with the leases that a judge holds.
    return member.assignments.filter(pk__in=to_desk).update(swept=False)
