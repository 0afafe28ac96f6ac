from django.shortcuts import get_object_or_404
from django.urls import path
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from annotator.api.base import ProjectView
from annotator.jobs.running import cancel_job
from annotator.models import Job


class JobSerializer(serializers.ModelSerializer[Job]):
    class Meta:
        model = Job
        fields = (
            *("id", "title", "state", "done", "total", "message"),
            *("log", "result", "error", "created", "finished"),
        )


class JobList(ProjectView):
    @extend_schema(operation_id="jobs_list", responses=JobSerializer(many=True))
    def get(self, request: Request, project: str) -> Response:
        """List the project's jobs, newest first."""
        return self.paginated(self.project.jobs.filter(parent=None).order_by("-pk"), JobSerializer)


class JobDetail(ProjectView):
    serializer_class = JobSerializer

    def get(self, request: Request, project: str, pk: int) -> Response:
        """Get a job's progress and, once it is done, its result."""
        return Response(JobSerializer(get_object_or_404(self.project.jobs, pk=pk)).data)

    def delete(self, request: Request, project: str, pk: int) -> Response:
        """Cancel a job."""
        cancel_job(get_object_or_404(self.project.jobs, pk=pk))
        return Response(status=204)


urlpatterns = [
    path("jobs/", JobList.as_view(), name="api-jobs"),
    path("jobs/<int:pk>/", JobDetail.as_view(), name="api-job"),
]
