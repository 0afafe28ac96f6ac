"""Rounds and the guideline."""

from typing import Any

from django.shortcuts import get_object_or_404
from django.urls import path
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from annotator.api.base import ProjectView, validated
from annotator.api.jobs import JobSerializer
from annotator.judging.choosing import Pool
from annotator.judging.guidelines import LONGEST_TEXT, current_guideline, revise_guideline
from annotator.judging.qualification import admit_judge
from annotator.judging.rounds import SETTINGS, create_round
from annotator.models import Guideline, Round
from annotator.projects.rights import Right
from annotator.workflows.rounds import edit_round, start_filling


class ProjectRow(serializers.PrimaryKeyRelatedField[Any]):
    """A row of the same project, from one of its related sets."""

    def __init__(self, related: str, **options: Any) -> None:
        self.related = related
        options.setdefault("pk_field", serializers.IntegerField(min_value=1, max_value=2**63 - 1))
        super().__init__(**options)

    def get_queryset(self) -> Any:
        return getattr(self.context["view"].project, self.related).all()


class RoundSerializer(serializers.ModelSerializer[Round]):
    judges = ProjectRow("members", many=True, required=False)
    guideline = ProjectRow("guidelines", required=False)

    class Meta:
        model = Round
        fields = ("id", "number", "size", "created", "kind", "supersedes", *SETTINGS)
        read_only_fields = ("number", "size")


class RoundChangeSerializer(RoundSerializer):
    class Meta:
        model = Round
        fields = SETTINGS


class TableChoiceSerializer(serializers.Serializer[Any]):
    pool = serializers.ChoiceField(Pool.choices, default=Pool.UNSAMPLED)
    earlier = ProjectRow("rounds", required=False, help_text="Only tables of this round.")
    sample = serializers.IntegerField(
        min_value=1, max_value=10**9, required=False, help_text="A random sample of this size."
    )


class GuidelineSerializer(serializers.ModelSerializer[Guideline]):
    text = serializers.CharField(max_length=LONGEST_TEXT, help_text="Markdown.")
    open_rounds = serializers.BooleanField(
        default=True, write_only=True, help_text="Move the open rounds to this version."
    )

    class Meta:
        model = Guideline
        fields = ("id", "version", "text", "created", "open_rounds")
        read_only_fields = ("version",)


class RoundView(ProjectView):
    def sent(self, serializer: type[serializers.BaseSerializer[Any]], **options: Any) -> Any:
        return validated(serializer, self.request.data, context={"view": self}, **options)


class RoundList(RoundView):
    @extend_schema(operation_id="rounds_list", responses=RoundSerializer(many=True))
    def get(self, request: Request, project: str) -> Response:
        """List the rounds, oldest first."""
        rounds = self.project.rounds.prefetch_related("judges").order_by("number")
        return self.paginated(rounds, RoundSerializer)

    @extend_schema(request=RoundSerializer, responses={201: RoundSerializer})
    def post(self, request: Request, project: str) -> Response:
        """Create an empty round."""
        round = create_round(project=self.project, **self.sent(RoundSerializer))
        return Response(RoundSerializer(round).data, status=201)


class RoundDetail(RoundView):
    serializer_class = RoundSerializer

    def get(self, request: Request, project: str, pk: int) -> Response:
        """Get a round."""
        return Response(RoundSerializer(get_object_or_404(self.project.rounds, pk=pk)).data)

    @extend_schema(request=RoundChangeSerializer)
    def patch(self, request: Request, project: str, pk: int) -> Response:
        """Change a round. After a change of overlap, a job settles its gold anew."""
        round = get_object_or_404(self.project.rounds, pk=pk)
        edit_round(round=round, by=self.member, **self.sent(RoundChangeSerializer, partial=True))
        return Response(RoundSerializer(round).data)


class RoundTables(RoundView):
    @extend_schema(request=TableChoiceSerializer, responses={202: JobSerializer})
    def post(self, request: Request, project: str, pk: int) -> Response:
        """Start a job that adds tables to the round."""
        round = get_object_or_404(self.project.rounds, pk=pk)
        job = start_filling(round=round, by=self.member, **self.sent(TableChoiceSerializer))
        return Response(JobSerializer(job).data, status=202)


class RoundAdmission(ProjectView):
    @extend_schema(request=None, responses={204: None})
    def post(self, request: Request, project: str, pk: int, judge: int) -> Response:
        """Let a judge pass a qualification, whatever their score."""
        round = get_object_or_404(self.project.rounds, pk=pk, kind=Round.Kind.QUALIFICATION)
        admit_judge(round=round, judge=get_object_or_404(self.project.members, pk=judge))
        return Response(status=204)


class CurrentGuideline(RoundView):
    read_right = Right.ENTER
    serializer_class = GuidelineSerializer

    def get(self, request: Request, project: str) -> Response:
        """Get the newest version of the guideline."""
        return Response(GuidelineSerializer(current_guideline(self.project)).data)

    def put(self, request: Request, project: str) -> Response:
        """Store a new version of the guideline."""
        guideline = revise_guideline(author=self.member, **self.sent(GuidelineSerializer))
        return Response(GuidelineSerializer(guideline).data)


urlpatterns = [
    path("rounds/", RoundList.as_view(), name="api-rounds"),
    path("rounds/<int:pk>/", RoundDetail.as_view(), name="api-round"),
    path("rounds/<int:pk>/tables/", RoundTables.as_view(), name="api-round-tables"),
    path("rounds/<int:pk>/admit/<int:judge>/", RoundAdmission.as_view(), name="api-round-admit"),
    path("guideline/", CurrentGuideline.as_view(), name="api-guideline"),
]
