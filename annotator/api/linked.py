from typing import Any

from django.http import FileResponse
from django.shortcuts import get_object_or_404
from django.urls import path
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import extend_schema, inline_serializer
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from annotator.api.base import ProjectView, validated
from annotator.api.jobs import JobSerializer
from annotator.api.releases import AnyAccept, Plain
from annotator.linked import constraints, mappings, tasks
from annotator.linked.embedded import embedded_counts
from annotator.models import Constraint, LabelUse
from annotator.web.linked import embedded_response, shapes_response


class LabelUseSerializer(serializers.ModelSerializer[LabelUse]):
    property_iri = serializers.CharField(allow_null=True)
    class_iri = serializers.CharField(allow_null=True)
    infobox_class_iri = serializers.CharField(allow_null=True)

    class Meta:
        model = LabelUse
        fields = ("label", "tables", "example", *mappings.IRIS)


class MappingSerializer(Plain):
    label = serializers.CharField()  # type: ignore[assignment]
    property_iri = serializers.CharField(allow_blank=True, default="")
    class_iri = serializers.CharField(allow_blank=True, default="")
    infobox_class_iri = serializers.CharField(allow_blank=True, default="")


class MappingsSerializer(Plain):
    mappings = MappingSerializer(many=True)


class ConstraintSerializer(serializers.ModelSerializer[Constraint]):
    class Meta:
        model = Constraint
        fields = ("id", "property_iri", "rule", "state", "agreeing", "cases")


class ConstraintDecisionSerializer(Plain):
    decision = serializers.ChoiceField(Constraint.State.values)


class BreachSerializer(Plain):
    constraint = ConstraintSerializer()
    table_id = serializers.IntegerField()
    row = serializers.IntegerField()
    column = serializers.IntegerField()
    text = serializers.CharField()


class SurveySerializer(Plain):
    current = serializers.BooleanField()
    job = JobSerializer(allow_null=True)


class EmbeddedCountSerializer(Plain):
    name = serializers.CharField()
    count = serializers.IntegerField()


class EmbeddedSerializer(Plain):
    read = serializers.DateTimeField(allow_null=True, help_text="When the job last ran.")
    pages = serializers.IntegerField()
    pages_with_data = serializers.IntegerField()
    formats = inline_serializer(
        "EmbeddedFormat",
        {"name": serializers.CharField()}
        | {name: serializers.IntegerField() for name in ("pages", "triples", "unreadable")},
        many=True,
    )
    types = EmbeddedCountSerializer(many=True)
    sites = EmbeddedCountSerializer(many=True)
    problems = serializers.ListField(child=serializers.CharField())


class Survey(ProjectView):
    @extend_schema(responses=SurveySerializer)
    def get(self, request: Request, project: str) -> Response:
        """Tell whether labels, constraints and breaches reflect the present gold and mappings."""
        return Response(SurveySerializer(tasks.freshen(self.project)).data)

    @extend_schema(request=None, responses={202: JobSerializer})
    def post(self, request: Request, project: str) -> Response:
        """Start the job that brings them up to date."""
        job = tasks.start_survey(project=self.project, by=self.member)
        return Response(JobSerializer(job).data, status=202)


class Labels(ProjectView):
    @extend_schema(responses=LabelUseSerializer(many=True))
    def get(self, request: Request, project: str) -> Response:
        """List the gold's labels, the most frequent first."""
        tasks.freshen(self.project)
        return self.paginated(mappings.labels_by_frequency(self.project), LabelUseSerializer)


class Mappings(ProjectView):
    @extend_schema(responses=MappingsSerializer)
    def get(self, request: Request, project: str) -> Response:
        """Get all mappings."""
        return Response(MappingsSerializer({"mappings": mappings.list_meanings(self.project)}).data)

    @extend_schema(request=MappingsSerializer, responses=MappingsSerializer)
    def post(self, request: Request, project: str) -> Response:
        """Set the mappings of the given labels. One with no IRI is removed."""
        given = validated(MappingsSerializer, request.data)["mappings"]
        meanings = [mappings.Meaning(**each) for each in given]
        mappings.save_mappings(project=self.project, meanings=meanings)
        return self.get(request, project)


class Constraints(ProjectView):
    @extend_schema(
        operation_id="linked_constraints_list", responses=ConstraintSerializer(many=True)
    )
    def get(self, request: Request, project: str) -> Response:
        """List the suggested, accepted and rejected constraints, with their support."""
        tasks.freshen(self.project)
        return self.paginated(constraints.constraints_of(self.project), ConstraintSerializer)


class ConstraintDecision(ProjectView):
    @extend_schema(request=ConstraintDecisionSerializer, responses=ConstraintSerializer)
    def post(self, request: Request, project: str, pk: int) -> Response:
        """Accept or reject a constraint, or take that back."""
        constraint = get_object_or_404(self.project.constraints, pk=pk)
        state = validated(ConstraintDecisionSerializer, request.data)["decision"]
        constraints.decide(constraint=constraint, state=state)
        return Response(ConstraintSerializer(constraint).data)


class Breaches(ProjectView):
    @extend_schema(responses=BreachSerializer(many=True))
    def get(self, request: Request, project: str) -> Response:
        """List the values that break accepted constraints."""
        tasks.freshen(self.project)
        page: Any = self.paginate_queryset(constraints.breaches_of(self.project))
        cells = constraints.show_breaches(member=self.member, breaches=page)
        return self.get_paginated_response(BreachSerializer(cells, many=True).data)


class Shapes(ProjectView):
    content_negotiation_class = AnyAccept

    @extend_schema(responses={(200, "text/turtle"): OpenApiTypes.BINARY})
    def get(self, request: Request, project: str) -> FileResponse:
        """Download the accepted constraints as SHACL shapes."""
        return shapes_response(self.project)


class Embedded(ProjectView):
    @extend_schema(responses=EmbeddedSerializer)
    def get(self, request: Request, project: str) -> Response:
        """Get the counts of the pages' embedded data."""
        return Response(EmbeddedSerializer(embedded_counts(self.project)).data)

    @extend_schema(request=None, responses={202: JobSerializer})
    def post(self, request: Request, project: str) -> Response:
        """Start the job that reads the pages' embedded data."""
        job = tasks.start_embedded(project=self.project, by=self.member)
        return Response(JobSerializer(job).data, status=202)


class EmbeddedFile(ProjectView):
    content_negotiation_class = AnyAccept

    @extend_schema(responses={(200, "application/n-quads"): OpenApiTypes.BINARY})
    def get(self, request: Request, project: str) -> FileResponse:
        """Download the pages' embedded data."""
        return embedded_response(self.project)


urlpatterns = [
    path("linked/survey/", Survey.as_view(), name="api-linked-survey"),
    path("linked/labels/", Labels.as_view(), name="api-linked-labels"),
    path("linked/mappings/", Mappings.as_view(), name="api-linked-mappings"),
    path("linked/constraints/", Constraints.as_view(), name="api-linked-constraints"),
    path("linked/constraints/<int:pk>/", ConstraintDecision.as_view(), name="api-linked-decide"),
    path("linked/breaches/", Breaches.as_view(), name="api-linked-breaches"),
    path("linked/shapes/", Shapes.as_view(), name="api-linked-shapes"),
    path("linked/embedded/", Embedded.as_view(), name="api-linked-embedded"),
    path("linked/embedded/download/", EmbeddedFile.as_view(), name="api-linked-embedded-file"),
]
