"""Independence is a recorded fact: whatever shows labels to a person calls this first."""

from collections.abc import Iterable

from django.db import transaction
from django.utils import timezone

from annotator.models import Exposure, Member
from annotator.models.sql import chunks, insert_rows, time_value

COLUMNS = ("member_id", "table_id", "shown", "created")


def record_exposure(*, member: Member, table_ids: Iterable[int], shown: Exposure.Shown) -> None:
    now = time_value(timezone.now())
    for batch in chunks(sorted(table_ids)):
        with transaction.atomic(savepoint=False):
            insert_rows(Exposure, COLUMNS, [(member.pk, pk, str(shown), now) for pk in batch])
