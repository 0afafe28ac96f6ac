"""A judge's own work: the queue, judgments, skips and earlier answers."""

from dataclasses import asdict
from typing import Any

from django.shortcuts import get_object_or_404
from django.urls import path, reverse
from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response

from annotator.api import judging_schema as schema
from annotator.api.base import ProjectView, validated
from annotator.judging.emptiness import why_empty
from annotator.judging.judgments import Submission, checked_roles
from annotator.judging.leases import give_back, lost_leases
from annotator.judging.presenting import Offer, present
from annotator.judging.qualification import give_feedback
from annotator.judging.queue import next_assignments
from annotator.models import Assignment, Judgment, Table
from annotator.projects.rights import Right
from annotator.workflows.submitting import skip, submit
from extraction.grid import Grid
from extraction.labels import Labels
from extraction.records.kinds import table_type
from extraction.records.reading import read_records

PREVIEWED_RECORDS = 3
PREVIEWED_FIELDS = 40


class JudgeView(ProjectView):
    read_right = write_right = Right.JUDGE
    pagination_class = None

    def offers(self, assignments: list[Assignment]) -> list[dict[str, Any]]:
        offers = present(member=self.member, assignments=assignments)
        return [_offer(offer, self.project.slug) for offer in offers]


def _offer(offer: Offer, slug: str) -> dict[str, Any]:
    assignment, round = offer.assignment, offer.assignment.round
    return {
        "id": assignment.pk,
        "round": {"name": round.name, "kind": round.kind, "assisted": round.assisted},
        "guideline": round.guideline.version,
        "rows": offer.grid.rows,
        "spans": offer.grid.spans,
        "source": vars(offer.source),
        "frame": reverse("assignment-frame", args=[slug, assignment.pk]),
        "proposal": offer.proposal and vars(offer.proposal),
        "answer": assignment.latest and _answer(assignment.latest, offer.grid),
    }


def _answer(judgment: Judgment, grid: Grid) -> dict[str, Any]:
    """As it was sent: a type that only follows from the roles should follow new roles too."""
    answer = asdict(judgment.labels) | {"flagged": judgment.flagged, "comment": judgment.comment}
    if judgment.roles and judgment.type == table_type(grid, judgment.roles):
        answer["type"] = None
    return answer


class Next(JudgeView):
    @extend_schema(operation_id="queue_next", request=schema.Wish, responses=schema.Leases)
    def post(self, request: Request, project: str) -> Response:
        """Lease your next tables. Those that you hold come first, so it is safe to repeat."""
        wish = validated(schema.Wish, request.data)
        leases = next_assignments(member=self.member, **wish)
        return Response(
            {
                "judge": self.member.pk,
                "assignments": self.offers(leases),
                "lost": lost_leases(self.member, wish["have"]),
                "empty": vars(why_empty(self.member)) if wish["count"] and not leases else None,
            }
        )


class Leave(JudgeView):
    @extend_schema(operation_id="queue_leave", request=schema.Leaving, responses={204: None})
    def post(self, request: Request, project: str) -> Response:
        """Give back your leases. After 30 seconds, their tables go to other judges."""
        give_back(member=self.member, **validated(schema.Leaving, request.data))
        return Response(status=204)


class Judgments(JudgeView):
    @extend_schema(
        operation_id="judgments_create", request=schema.Submit, responses={201: schema.Receipt}
    )
    def post(self, request: Request, project: str) -> Response:
        """Judge an assignment, or revise your answer. A repeated `submit_id` is stored once."""
        sent = validated(schema.Submit, request.data)
        labels = Labels(sent.pop("genuine"), sent.pop("type") or None, sent.pop("roles") or None)
        submission = Submission(sent.pop("assignment"), labels, **sent)
        [judgment] = submit(member=self.member, submissions=[submission])
        feedback = give_feedback(judgment)
        receipt = {
            "assignment": judgment.assignment_id,
            "revision": judgment.revision,
            "feedback": feedback and asdict(feedback),
        }
        return Response(receipt, status=201)


class Skips(JudgeView):
    @extend_schema(operation_id="skips_create", request=schema.Skip, responses={204: None})
    def post(self, request: Request, project: str) -> Response:
        """Pass a table to another judge."""
        sent = validated(schema.Skip, request.data)
        skip(member=self.member, assignment_id=sent["assignment"], reason=sent["reason"])
        return Response(status=204)


class Judged(JudgeView):
    @extend_schema(
        operation_id="assignments_list",
        parameters=[schema.Earlier],
        responses=schema.Offer(many=True),
    )
    def get(self, request: Request, project: str) -> Response:
        """List the tables that you have judged, with your answers, newest first."""
        query = validated(schema.Earlier, request.query_params)
        judged = self.member.assignments.filter(
            state=Assignment.State.JUDGED, pk__lt=query["before"]
        ).select_related("latest", "round__guideline")
        return Response(self.offers(list(judged.order_by("-pk")[: query["count"]])))


class AssignmentPreview(JudgeView):
    @extend_schema(
        operation_id="assignments_preview", request=schema.Roles, responses=schema.Preview
    )
    def post(self, request: Request, project: str, pk: int) -> Response:
        """Get the type and the first records that these roles give. Nothing is stored."""
        tables = Table.objects.filter(assignments__pk=pk, assignments__judge=self.member)
        return _preview(get_object_or_404(tables.defer("html")), request)


class TablePreview(ProjectView):
    write_right = Right.VIEW

    @extend_schema(operation_id="tables_preview", request=schema.Roles, responses=schema.Preview)
    def post(self, request: Request, project: str, pk: int) -> Response:
        """Get the type and the first records that these roles give. Nothing is stored."""
        return _preview(get_object_or_404(self.project.tables.defer("html"), pk=pk), request)


def _preview(table: Table, request: Request) -> Response:
    sent = validated(schema.Roles, request.data)
    grid = table.grid
    read = read_records(grid, checked_roles(grid, sent["roles"]), sent["type"] or None)
    first = [list(record.items())[:PREVIEWED_FIELDS] for record in read.records[:PREVIEWED_RECORDS]]
    return Response({"type": read.type, "count": len(read.records), "records": first})


urlpatterns = [
    path("queue/next/", Next.as_view(), name="api-next"),
    path("queue/leave/", Leave.as_view(), name="api-leave"),
    path("judgments/", Judgments.as_view(), name="api-judgments"),
    path("skips/", Skips.as_view(), name="api-skips"),
    path("assignments/", Judged.as_view(), name="api-assignments"),
    path("assignments/<int:pk>/preview/", AssignmentPreview.as_view(), name="api-own-preview"),
    path("tables/<int:pk>/preview/", TablePreview.as_view(), name="api-table-preview"),
]
