"""Independence is a recorded fact: whatever shows labels to a person calls this first."""

from collections.abc import Iterable

from annotator.models import Exposure, Member


def record_exposure(*, member: Member, table_ids: Iterable[int], shown: Exposure.Shown) -> None:
    exposures = [Exposure(member=member, table_id=pk, shown=shown) for pk in table_ids]
    Exposure.objects.bulk_create(exposures, ignore_conflicts=True, batch_size=2000)
