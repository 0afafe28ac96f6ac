"""Agreement, judge quality, and the owner's choices that gold follows from."""

from typing import Any

from django.shortcuts import get_object_or_404
from django.urls import path
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from annotator.agreement.scope import Scope
from annotator.agreement.stored import current_report
from annotator.api import agreement_schema as schema
from annotator.api.base import ProjectView, validated
from annotator.gold.choices import SETTINGS, change_consensus, exclude_judge
from annotator.gold.resettling import is_behind
from annotator.judging.exposure import record_exposure
from annotator.models import Exposure, Project


class Agreement(ProjectView):
    @extend_schema(parameters=[schema.ScopeSerializer], responses=schema.AgreementSerializer)
    def get(self, request: Request, project: str) -> Response:
        """Get the agreement report. By default it rests on random draws and imported answers."""
        scope = schema.scope_of(validated(schema.ScopeSerializer, request.query_params))
        return Response(current_report(self.project, "agreement", scope).content)


class WorstTables(ProjectView):
    @extend_schema(
        parameters=[schema.WorstTablesQuerySerializer],
        responses=schema.WorstTableSerializer(many=True),
    )
    def get(self, request: Request, project: str) -> Response:
        """List the tables behind a figure, worst first: at most 5,000."""
        query = validated(schema.WorstTablesQuerySerializer, request.query_params)
        scope = schema.scope_of(query)
        report = current_report(self.project, query["question"], scope)
        response = self.paginated(report.content["tables"], schema.WorstTableSerializer)
        if scope.type:  # The filter tells what their judges answered.
            shown = [row["table"] for row in response.data["results"]]
            record_exposure(member=self.member, table_ids=shown, shown=Exposure.Shown.ANSWER)
        return response


class JudgeQuality(ProjectView):
    @extend_schema(responses=schema.JudgeQualitySerializer(many=True))
    def get(self, request: Request, project: str) -> Response:
        """List each judge's accuracy, confusion and pace."""
        judges = current_report(self.project, "quality", Scope()).content["judges"]
        return self.paginated(judges, schema.JudgeQualitySerializer)


class ExclusionSerializer(serializers.Serializer[Any]):
    excluded = serializers.BooleanField()
    reason = serializers.CharField(default="", allow_blank=True, max_length=2000)
    job = serializers.IntegerField(
        read_only=True, allow_null=True, help_text="Settles a large project's gold anew."
    )


class Exclusion(ProjectView):
    serializer_class = ExclusionSerializer

    def put(self, request: Request, project: str, pk: int) -> Response:
        """Exclude a judge from agreement and gold, or take that back. Nothing is deleted."""
        judge = get_object_or_404(self.project.members, pk=pk)
        choice = validated(ExclusionSerializer, request.data)
        job = exclude_judge(judge=judge, by=self.member, **choice)
        return Response(choice | {"job": job and job.pk})


class ConsensusSerializer(serializers.ModelSerializer[Project]):
    settling = serializers.SerializerMethodField()

    class Meta:
        model = Project
        fields = (*SETTINGS, "settling")

    def get_settling(self, project: Project) -> bool:
        """Whether a job is still applying the last change."""
        return is_behind(project)

    def validate(self, attrs: dict[str, Any]) -> dict[str, Any]:
        for name, value in attrs.items():
            if value != value:  # NaN passes any test of range.
                raise serializers.ValidationError({name: "A number from 0 to 1 is required."})
        return attrs


class Consensus(ProjectView):
    serializer_class = ConsensusSerializer

    def get(self, request: Request, project: str) -> Response:
        """Get the rule by which judgments become gold."""
        return Response(ConsensusSerializer(self.project).data)

    def patch(self, request: Request, project: str) -> Response:
        """Change the rule. All derived gold follows it; decisions stand."""
        settings = validated(ConsensusSerializer, request.data, partial=True)
        change_consensus(project=self.project, by=self.member, **settings)
        return self.get(request, project)


urlpatterns = [
    path("agreement/", Agreement.as_view(), name="api-agreement"),
    path("agreement/tables/", WorstTables.as_view(), name="api-agreement-tables"),
    path("judges/", JudgeQuality.as_view(), name="api-judges"),
    path("judges/<int:pk>/exclusion/", Exclusion.as_view(), name="api-judge-exclusion"),
    path("consensus/", Consensus.as_view(), name="api-consensus"),
]
