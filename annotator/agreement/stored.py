"""Reports, kept until what they rest on changes.

A report's `kind` is `agreement`, `quality`, or the question whose worst tables are wanted.
"""

from hashlib import sha256
from typing import Any

import orjson
from django.db.models import Count, Max
from django.utils import timezone

from annotator.agreement.scope import Scope
from annotator.models import (
    Assignment,
    Decision,
    ImportedLabel,
    Judgment,
    Project,
    Settlement,
    StoredReport,
)

MOST_KEPT = 100

QUICK_ANSWERS = 3000


def is_small(project: Project) -> bool:
    """Whether going through all of its answers is quick enough for a visitor to wait."""
    return not Assignment.objects.filter(round__project=project)[QUICK_ANSWERS:].exists()


def report_name(kind: str, scope: Scope) -> str:
    return f"{kind}:{_digest(scope.given())}"


def kept_report(project: Project, kind: str, scope: Scope) -> StoredReport | None:
    return StoredReport.objects.filter(project=project, name=report_name(kind, scope)).first()


def current_report(project: Project, kind: str, scope: Scope) -> StoredReport:
    """Computed anew unless the kept one still holds."""
    basis, now = basis_of(project), timezone.now()
    kept = kept_report(project, kind, scope)
    if kept and kept.basis == basis:
        return kept

    content = orjson.loads(orjson.dumps(_compute(project, kind, scope)))
    report = StoredReport.objects.update_or_create(
        project=project,
        name=report_name(kind, scope),
        defaults={"basis": basis, "content": content, "created": now},
    )[0]
    reports = StoredReport.objects.filter(project=project)
    oldest = list(reports.order_by("-created").values_list("pk", flat=True)[MOST_KEPT:])
    reports.filter(pk__in=oldest).delete()
    return report


def _compute(project: Project, kind: str, scope: Scope) -> dict[str, Any]:
    # These bring in numpy and SciPy, which most requests to the web process never need.
    from annotator.agreement.quality import judge_quality
    from annotator.agreement.report import agreement_report
    from annotator.agreement.worst import worst_tables

    if kind == "agreement":
        return agreement_report(project, scope)
    return judge_quality(project) if kind == "quality" else worst_tables(project, scope, kind)


def basis_of(project: Project) -> str:
    """Two digests: of the project's set-up, and of the work done. Neither takes a scan."""
    setup = [
        project.task,
        project.grouping,
        list(project.members.order_by("pk").values_list("pk", "name", "excluded")),
        list(project.rounds.order_by("pk").values_list("pk", "name", "kind", "supersedes", "size")),
        list(Settlement.objects.filter(project=project).values_list("done")),
    ]
    # PostgreSQL may commit a lower id after a higher one, which the count of the newest shows.
    last = Judgment.objects.aggregate(last=Max("pk"))["last"] or 0
    work = [
        last,
        Judgment.objects.filter(pk__gt=last - 5000).aggregate(count=Count("*")),
        Decision.objects.aggregate(Max("pk")),
        ImportedLabel.objects.aggregate(Max("pk")),
        project.gold.aggregate(Max("settled")),
        Assignment.objects.filter(judge__project=project, state=Assignment.State.SKIPPED).count(),
    ]
    return f"{_digest(setup)} {_digest(work)}"


def _digest(content: Any) -> str:
    return sha256(orjson.dumps(content)).hexdigest()[:24]
