from typing import cast

from django.contrib.auth.models import User
from django.urls import path
from drf_spectacular.utils import OpenApiParameter, extend_schema
from rest_framework import serializers
from rest_framework.generics import GenericAPIView
from rest_framework.request import Request
from rest_framework.response import Response

from annotator.api.base import ProjectView, validated
from annotator.models import Project
from annotator.projects.deleting import delete_project
from annotator.projects.rights import Right, projects_of, require_project_creator
from annotator.workflows.projects import change_project, create_project


class ProjectSerializer(serializers.ModelSerializer[Project]):
    class Meta:
        model = Project
        fields = ("slug", "name", "description", "notice", "task", "created")
        read_only_fields = ("slug",)


@extend_schema(tags=["projects"])
class ProjectList(GenericAPIView):  # type: ignore[type-arg]
    serializer_class = ProjectSerializer

    @extend_schema(operation_id="projects_list", responses=ProjectSerializer(many=True))
    def get(self, request: Request) -> Response:
        """List your projects."""
        page = self.paginate_queryset(projects_of(cast(User, request.user)))
        return self.get_paginated_response(ProjectSerializer(page, many=True).data)

    @extend_schema(operation_id="projects_create", responses={201: ProjectSerializer})
    def post(self, request: Request) -> Response:
        """Make a project, with you as its owner and a first round."""
        user = cast(User, request.user)
        require_project_creator(user)
        project = create_project(owner=user, **validated(ProjectSerializer, request.data))
        return Response(ProjectSerializer(project).data, status=201)


@extend_schema(tags=["projects"])
class ProjectDetail(ProjectView):
    serializer_class = ProjectSerializer
    read_right = Right.ENTER

    @extend_schema(operation_id="projects_retrieve")
    def get(self, request: Request, project: str) -> Response:
        """Get a project."""
        return Response(ProjectSerializer(self.project).data)

    @extend_schema(operation_id="projects_update")
    def patch(self, request: Request, project: str) -> Response:
        """Change a project."""
        columns = validated(ProjectSerializer, request.data, partial=True)
        change_project(project=self.project, **columns)
        return Response(ProjectSerializer(self.project).data)

    @extend_schema(
        operation_id="projects_destroy",
        parameters=[OpenApiParameter("confirmation", required=True, description="Its name.")],
    )
    def delete(self, request: Request, project: str) -> Response:
        """Delete a project with all that it holds."""
        confirmation = request.query_params.get("confirmation", "")
        delete_project(project=self.project, confirmation=confirmation)
        return Response(status=204)


urlpatterns = [
    path("projects/", ProjectList.as_view(), name="api-projects"),
    path("projects/<str:project>/", ProjectDetail.as_view(), name="api-project"),
]
