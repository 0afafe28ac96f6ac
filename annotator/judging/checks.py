"""Hidden checks: tables with trusted gold, mixed into a judge's work."""

import random

from django.db.models import Exists, OuterRef, QuerySet

from annotator.models import Assignment, Exposure, Gold, Item, Member, Project, Round

TRUSTED = [
    Gold.Origin.UNANIMOUS,
    Gold.Origin.AGGREGATED,
    Gold.Origin.ADJUDICATED,
    Gold.Origin.IMPORTED,
]

WINDOW = 50
"""Gold tables looked at for one check. If the judge knows them all, the check is dropped."""


def trusted_gold(project: Project) -> QuerySet[Gold]:
    """Gold that can test a judge on what the project asks."""
    return _testable(project.gold.all(), project)


def _testable(gold: QuerySet[Gold], project: Project) -> QuerySet[Gold]:
    gold = gold.filter(origin__in=TRUSTED, genuine__isnull=False)
    return gold.exclude(roles="") if project.task == Project.Task.CELLS else gold


def count_checks(project: Project, count: int) -> int:
    """How many of the next tables are checks, by chance, so that there is no rhythm to learn."""
    return sum(random.random() < project.check_share for _ in range(count))


def pick_checks(member: Member, round: Round, count: int) -> list[int]:
    """Up to `count` gold tables that the judge has neither had nor been shown."""
    ids = member.project.gold.order_by("pk").values_list("pk", flat=True)
    first, last = ids.first(), ids.last()
    if first is None or last is None:
        return []
    start = random.randint(first, last)
    window = list(ids.filter(pk__gte=start)[:WINDOW])
    window += ids.filter(pk__lt=start)[: WINDOW - len(window)]

    table = OuterRef("table")
    unknown = _testable(Gold.objects.filter(pk__in=window), member.project).filter(
        ~Exists(Assignment.objects.filter(table=table, judge=member)),
        ~Exists(Exposure.objects.filter(table=table, member=member)),
        ~Exists(Item.objects.filter(table=table, free__gt=0, round__open=True)),
    )
    if round.assisted:
        # A table without a proposal would stand out among those that have one.
        unknown = unknown.filter(table__suggestion__isnull=False)
    found = list(unknown.values_list("pk", flat=True))
    return random.sample(found, min(count, len(found)))
