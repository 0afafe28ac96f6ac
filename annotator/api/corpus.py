from django.shortcuts import get_object_or_404
from django.urls import path
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response

from annotator.api import corpus_schema as schema
from annotator.api.base import ProjectView, validated
from annotator.api.jobs import JobSerializer
from annotator.corpus.census import census_of, gold_counts, status_counts
from annotator.corpus.filters import TableFilter, matching_tables
from annotator.corpus.grouping import regroup
from annotator.judging.exposure import record_exposure
from annotator.models import Exposure, Table
from annotator.workflows.sampling import start_sampling
from annotator.workflows.uploading import start_import


class Imports(ProjectView):
    @extend_schema(request=schema.ImportSerializer, responses={202: JobSerializer})
    def post(self, request: Request, project: str) -> Response:
        """Import files, HTML or URLs. The job's result is the import's report."""
        given = validated(schema.ImportSerializer, request.data)
        given["urls"] = "\n".join(given["urls"])
        job = start_import(project=self.project, by=self.member, **given)
        return Response(JobSerializer(job).data, status=202)


class TableView(ProjectView):
    def expose(self, tables: list[Table]) -> None:
        with_gold = [table.pk for table in tables if hasattr(table, "gold")]
        record_exposure(member=self.member, table_ids=with_gold, shown=Exposure.Shown.GOLD)


class TableList(TableView):
    @extend_schema(
        operation_id="tables_list",
        parameters=[schema.TableFilterSerializer],
        responses=schema.CorpusTableSerializer(many=True),
    )
    def get(self, request: Request, project: str) -> Response:
        """List distinct tables. Seeing their gold is recorded."""
        wanted = TableFilter(**validated(schema.TableFilterSerializer, request.query_params))
        matching = matching_tables(self.project, wanted).order_by("pk")
        ids = self.paginate_queryset(matching.values_list("pk", flat=True)) or []
        rows = Table.objects.filter(pk__in=ids).select_related("gold").order_by("pk")
        tables = list(rows.defer("rows", "spans", "html"))
        self.expose(tables)
        return self.get_paginated_response(schema.CorpusTableSerializer(tables, many=True).data)


class TableDetail(TableView):
    serializer_class = schema.CorpusTableDetailSerializer

    def get(self, request: Request, project: str, pk: int) -> Response:
        """Get a table with its grid and markup. Seeing its gold is recorded."""
        table = get_object_or_404(self.project.tables.select_related("gold"), pk=pk)
        self.expose([table])
        return Response(self.get_serializer(table).data)


class OccurrenceList(ProjectView):
    @extend_schema(responses=schema.OccurrenceSerializer(many=True))
    def get(self, request: Request, project: str, pk: int) -> Response:
        """List the places where a table was found, with their context."""
        table = get_object_or_404(self.project.tables.only("project"), pk=pk)
        return self.paginated(table.occurrences.order_by("pk"), schema.OccurrenceSerializer)


class Statistics(ProjectView):
    @extend_schema(responses=OpenApiTypes.OBJECT)
    def get(self, request: Request, project: str) -> Response:
        """Count the corpus by status, label, site, language and size."""
        figures = census_of(self.project) | gold_counts(self.project)
        return Response(figures | {"statuses": status_counts(self.project)})


class Grouping(ProjectView):
    serializer_class = schema.GroupingSerializer

    def put(self, request: Request, project: str) -> Response:
        """Group tables by site or by page. This moves tables between splits."""
        regroup(project=self.project, **validated(schema.GroupingSerializer, request.data))
        return Response({"grouping": self.project.grouping})


class Samples(ProjectView):
    @extend_schema(responses=schema.SampleSerializer(many=True))
    def get(self, request: Request, project: str) -> Response:
        """List the samples that were drawn."""
        return self.paginated(self.project.samples.order_by("pk"), schema.SampleSerializer)

    @extend_schema(request=schema.DrawSerializer, responses={202: JobSerializer})
    def post(self, request: Request, project: str) -> Response:
        """Start the job that draws a seeded random sample into a round."""
        given = validated(schema.DrawSerializer, request.data)
        round = get_object_or_404(self.project.rounds, pk=given.pop("round"))
        wanted = TableFilter(**given.pop("filters", {}))
        job = start_sampling(by=self.member, round=round, wanted=wanted, **given)
        return Response(JobSerializer(job).data, status=202)


urlpatterns = [
    path("imports/", Imports.as_view(), name="api-imports"),
    path("tables/", TableList.as_view(), name="api-tables"),
    path("tables/<int:pk>/", TableDetail.as_view(), name="api-table"),
    path("tables/<int:pk>/occurrences/", OccurrenceList.as_view(), name="api-occurrences"),
    path("statistics/", Statistics.as_view(), name="api-statistics"),
    path("grouping/", Grouping.as_view(), name="api-grouping"),
    path("samples/", Samples.as_view(), name="api-samples"),
]
