"""Gold, disputes, decisions and a table's history."""

from typing import Any

from django.shortcuts import get_object_or_404
from django.urls import path
from drf_spectacular.utils import extend_schema
from rest_framework import serializers as s
from rest_framework.request import Request
from rest_framework.response import Response

from annotator.api.base import ProjectView, validated
from annotator.gold.adjudication import LISTS, listed_tables
from annotator.gold.history import history_of
from annotator.gold.versions import concerns_of, open_case
from annotator.judging.exposure import record_exposure
from annotator.models import Exposure, Gold, Table
from annotator.projects.rights import Right
from annotator.workflows.adjudicating import ACTIONS, adjudicate
from extraction.labels import TYPES, Labels

ROLES = "A character for each slot, row by row: L label, V value, N neither, . not judged."


class TableLabelsSerializer(s.Serializer[Any]):
    genuine = s.BooleanField(allow_null=True, default=None)
    type = s.ChoiceField(TYPES, allow_null=True, default=None)
    roles = s.CharField(allow_null=True, default=None, help_text=ROLES)


class GoldSerializer(s.ModelSerializer[Gold]):
    labels = TableLabelsSerializer()

    class Meta:
        model = Gold
        fields = ("table", "labels", "origin", "representative", "confidence", "settled")


class GoldList(ProjectView):
    @extend_schema(responses=GoldSerializer(many=True))
    def get(self, request: Request, project: str) -> Response:
        """List the gold. You can no longer judge the listed tables independently."""
        response = self.paginated(self.project.gold.order_by("table"), GoldSerializer)
        shown = [row["table"] for row in response.data["results"]]
        record_exposure(member=self.member, table_ids=shown, shown=Exposure.Shown.GOLD)
        return response


class ListQuerySerializer(s.Serializer[Any]):
    list = s.ChoiceField(tuple(LISTS), default="disputed")


class ListedTableSerializer(s.Serializer[Any]):
    table = s.IntegerField()
    disagreement = s.FloatField()
    concern = s.CharField(allow_null=True)


class Listed(ProjectView):
    @extend_schema(
        operation_id="adjudication_list",
        parameters=[ListQuerySerializer],
        responses=ListedTableSerializer(many=True),
    )
    def get(self, request: Request, project: str) -> Response:
        """List the tables that wait for an adjudicator, worst disagreement first."""
        name = validated(ListQuerySerializer, request.query_params)["list"]
        tables = listed_tables(self.project, name).only("project", "status", "disagreement")
        page = list(self.paginate_queryset(tables) or ())
        rows = [
            {"table": each.pk, "disagreement": each.disagreement, "concern": why and why.value}
            for each, why in zip(page, concerns_of(self.project, page), strict=True)
        ]
        return self.get_paginated_response(rows)


class VersionSerializer(s.Serializer[Any]):
    labels = TableLabelsSerializer()
    judges = s.IntegerField(source="judge_count")
    imports = s.IntegerField()
    gold = s.BooleanField()


class CaseSerializer(s.Serializer[Any]):
    versions = VersionSerializer(many=True)
    disputed = s.ListField(child=s.IntegerField(), help_text="Slots, counted row by row from 0.")
    concern = s.CharField(source="concern.value", allow_null=True, default=None)
    gold = GoldSerializer(allow_null=True)
    basis = s.CharField()


class DecisionSerializer(TableLabelsSerializer):
    action = s.ChoiceField(ACTIONS, default="decide")
    note = s.CharField(default="", allow_blank=True, max_length=5000)
    basis = s.CharField(
        default="",
        allow_blank=True,
        help_text="As you got it: the decision is refused if anything has come in since.",
    )


class DecidedSerializer(s.Serializer[Any]):
    status = s.ChoiceField(Table.Status.choices)
    gold = GoldSerializer(allow_null=True)


class Case(ProjectView):
    write_right = Right.ADJUDICATE

    @extend_schema(responses=CaseSerializer)
    def get(self, request: Request, project: str, pk: int) -> Response:
        """Get a table's versions, without the judges' names."""
        table = get_object_or_404(self.project.tables.only("project", "status"), pk=pk)
        return Response(CaseSerializer(open_case(member=self.member, table=table)).data)

    @extend_schema(request=DecisionSerializer, responses={201: DecidedSerializer})
    def post(self, request: Request, project: str, pk: int) -> Response:
        """Decide a table, exclude it with a note as the reason, or withdraw the last decision."""
        table = get_object_or_404(self.project.tables.defer("html"), pk=pk)
        given = validated(DecisionSerializer, request.data)
        labels = Labels(given.pop("genuine"), given.pop("type"), given.pop("roles"))
        adjudicate(member=self.member, table=table, labels=labels, **given)
        table.refresh_from_db(fields=["status"])
        result = {"status": table.status, "gold": Gold.objects.filter(table=table).first()}
        return Response(DecidedSerializer(result).data, status=201)


class EventSerializer(s.Serializer[Any]):
    when = s.DateTimeField()
    who = s.CharField()
    what = s.CharField()
    labels = TableLabelsSerializer(allow_null=True)
    note = s.CharField(allow_blank=True)
    details = s.ListField(child=s.CharField())


class History(ProjectView):
    pagination_class = None

    @extend_schema(responses=EventSerializer(many=True))
    def get(self, request: Request, project: str, pk: int) -> Response:
        """List all that has happened to a table, oldest first."""
        table = get_object_or_404(self.project.tables.only("project"), pk=pk)
        return Response(
            EventSerializer(history_of(table=table, member=self.member), many=True).data
        )


urlpatterns = [
    path("gold/", GoldList.as_view(), name="api-gold"),
    path("adjudication/", Listed.as_view(), name="api-adjudication"),
    path("adjudication/<int:pk>/", Case.as_view(), name="api-adjudicate"),
    path("tables/<int:pk>/history/", History.as_view(), name="api-table-history"),
]
