from typing import Any

from django.http import FileResponse
from django.shortcuts import get_object_or_404
from django.urls import path
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.negotiation import DefaultContentNegotiation
from rest_framework.request import Request
from rest_framework.response import Response

from annotator.api.base import ProjectView, validated
from annotator.api.jobs import JobSerializer
from annotator.judging.exposure import record_exposure
from annotator.models import Exposure, Release
from annotator.releases.formats import FORMATS, OPTIONAL
from annotator.releases.ledger import CHANGES, compare_releases
from annotator.releases.options import ANSWERS, ReleaseOptions
from annotator.releases.tasks import start_release
from annotator.web.downloads import default_url, export_response, release_response

Plain = serializers.Serializer[Any]


class ExportSerializer(Plain):
    format = serializers.ChoiceField(list(FORMATS), default="jsonl")
    all = serializers.BooleanField(default=False, help_text="Also tables that have no gold.")


class NewReleaseSerializer(Plain):
    name = serializers.CharField(max_length=100)
    description = serializers.CharField(max_length=5000, required=False, allow_blank=True)
    creator = serializers.CharField(max_length=300, required=False, allow_blank=True)
    license = serializers.CharField(max_length=300, required=False, allow_blank=True)
    url = serializers.URLField(max_length=500, required=False)
    citation = serializers.CharField(max_length=2000, required=False, allow_blank=True)
    formats = serializers.ListField(child=serializers.ChoiceField(OPTIONAL), required=False)
    answers = serializers.ChoiceField(list(ANSWERS), default="pseudonyms")
    pages = serializers.BooleanField(default=True)
    screenshots = serializers.BooleanField(default=False)
    assisted_in_test = serializers.BooleanField(default=False)
    allow_unresolved = serializers.BooleanField(default=False)


class ReleaseSerializer(serializers.ModelSerializer[Release]):
    class Meta:
        model = Release
        fields = ("name", "slug", "created", "options", "counts", "files", "size", "sha256", "card")


class ChangeSerializer(Plain):
    kind = serializers.ChoiceField(list(CHANGES))
    table_id = serializers.IntegerField()
    before = serializers.DictField(source="before._asdict", allow_null=True)
    after = serializers.DictField(source="after._asdict", allow_null=True)


class AnyAccept(DefaultContentNegotiation):
    """A client may ask for the file's own media type. Errors are JSON all the same."""

    def select_renderer(self, request: Request, renderers: Any, format_suffix: Any = None) -> Any:
        return renderers[0], renderers[0].media_type


class Export(ProjectView):
    content_negotiation_class = AnyAccept

    @extend_schema(
        parameters=[ExportSerializer],
        responses={(200, each.media_type): OpenApiTypes.BINARY for each in FORMATS.values()},
    )
    def get(self, request: Request, project: str) -> FileResponse:
        """Download the gold. The header Tablegold-Unresolved counts the tables that still wait."""
        given = validated(ExportSerializer, request.query_params)
        return export_response(self.member, given["format"], everything=given["all"])


class ReleaseList(ProjectView):
    @extend_schema(operation_id="releases_list", responses=ReleaseSerializer(many=True))
    def get(self, request: Request, project: str) -> Response:
        """List the releases, newest first."""
        return self.paginated(self.project.releases.order_by("-pk"), ReleaseSerializer)

    @extend_schema(request=NewReleaseSerializer, responses={202: JobSerializer})
    def post(self, request: Request, project: str) -> Response:
        """Start the job that builds a release."""
        given = validated(NewReleaseSerializer, request.data)
        given.setdefault("url", default_url(request, self.project))
        options = ReleaseOptions(**given)
        job = start_release(project=self.project, options=options, by=self.member)
        return Response(JobSerializer(job).data, status=202)


class ReleaseView(ProjectView):
    def release(self, slug: str) -> Release:
        return get_object_or_404(self.project.releases, slug=slug)


class ReleaseDetail(ReleaseView):
    serializer_class = ReleaseSerializer

    def get(self, request: Request, project: str, slug: str) -> Response:
        """Get a release's counts, checksums and data card."""
        return Response(ReleaseSerializer(self.release(slug)).data)


class ReleaseFile(ReleaseView):
    content_negotiation_class = AnyAccept

    @extend_schema(responses={(200, "application/zip"): OpenApiTypes.BINARY})
    def get(self, request: Request, project: str, slug: str) -> FileResponse:
        """Download a release."""
        return release_response(self.member, self.release(slug))


class ReleaseChanges(ReleaseView):
    @extend_schema(operation_id="releases_changes", responses=ChangeSerializer(many=True))
    def get(self, request: Request, project: str, slug: str, old: str) -> Response:
        """List what changed since another release."""
        changes = compare_releases(self.release(old), self.release(slug)).changes
        page = self.paginate_queryset(changes) or []
        shown = [change.table_id for change in page]
        record_exposure(member=self.member, table_ids=shown, shown=Exposure.Shown.GOLD)
        return self.get_paginated_response(ChangeSerializer(page, many=True).data)


urlpatterns = [
    path("export/", Export.as_view(), name="api-export"),
    path("releases/", ReleaseList.as_view(), name="api-releases"),
    path("releases/<str:slug>/", ReleaseDetail.as_view(), name="api-release"),
    path("releases/<str:slug>/download/", ReleaseFile.as_view(), name="api-release-file"),
    path(
        "releases/<str:slug>/since/<str:old>/", ReleaseChanges.as_view(), name="api-release-changes"
    ),
]
