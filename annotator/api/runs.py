from typing import Any

from django.http import FileResponse
from django.shortcuts import get_object_or_404
from django.urls import path
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.parsers import MultiPartParser
from rest_framework.request import Request
from rest_framework.response import Response

from annotator.api.base import ProjectView, validated
from annotator.api.jobs import JobSerializer
from annotator.judging.exposure import record_exposure
from annotator.models import Exposure, Prediction, Run
from annotator.training import schedule
from annotator.training.methods import methods_by_task
from annotator.training.suspects import suspects_of
from extraction.pipeline.tasks import TASKS


class RunSerializer(serializers.ModelSerializer[Run]):
    class Meta:
        model = Run
        fields = (
            *("id", "task", "kind", "method", "active", "promotion", "scores", "ceiling", "note"),
            *("trained_on", "seed", "folds", "settings", "sampler", "versions", "seconds"),
            *("job", "created"),
        )


class RunDetailSerializer(RunSerializer):
    class Meta:
        model = Run
        fields = (*RunSerializer.Meta.fields, "curves")


class RetrainingSerializer(serializers.Serializer[Any]):
    methods = serializers.ListField(
        child=serializers.ChoiceField([name for task in TASKS.values() for name in task.methods]),
        default=list,
        max_length=100,
        help_text="By default our best methods, LuperQ and the baselines.",
    )
    settings = serializers.DictField(default=dict, help_text='For example {"sampler": "tabu"}.')
    folds = serializers.IntegerField(min_value=2, max_value=20, required=False)
    seed = serializers.IntegerField(min_value=0, max_value=2**31 - 1, default=0)
    curve = serializers.BooleanField(default=True, help_text="Work out the learning curve.")


class PredictionSerializer(serializers.ModelSerializer[Prediction]):
    class Meta:
        model = Prediction
        fields = ("table", "genuine", "genuine_probability", "roles")


class PredictionUploadSerializer(serializers.Serializer[Any]):
    file = serializers.FileField(help_text="JSONL as `tablegold extract` writes it.")
    name = serializers.CharField(max_length=60)
    trained_here = serializers.BooleanField(
        default=True, help_text="If the system has seen this project's gold, only test sites score."
    )


class RunList(ProjectView):
    @extend_schema(operation_id="runs_list", responses=RunSerializer(many=True))
    def get(self, request: Request, project: str) -> Response:
        """List the runs with their scores, newest first."""
        runs = self.project.runs.filter(finished=True).defer("curves").order_by("-pk")
        return self.paginated(runs, RunSerializer)

    @extend_schema(request=RetrainingSerializer, responses={202: JobSerializer})
    def post(self, request: Request, project: str) -> Response:
        """Retrain. The job's result lists the new runs."""
        choice = validated(RetrainingSerializer, request.data)
        choice["methods"] = methods_by_task(self.project, None, choice["methods"])
        job = schedule.start_retraining(project=self.project, by=self.member, **choice)
        return Response(JobSerializer(job).data, status=202)


class PredictionUpload(ProjectView):
    parser_classes = [MultiPartParser]

    @extend_schema(request=PredictionUploadSerializer, responses={202: JobSerializer})
    def post(self, request: Request, project: str) -> Response:
        """Score another system's predictions as a run."""
        given = validated(PredictionUploadSerializer, request.data)
        # A form that leaves a boolean out means false, which here would be the unsafe answer.
        given["trained_here"] |= "trained_here" not in request.data
        job = schedule.start_upload(project=self.project, by=self.member, **given)
        return Response(JobSerializer(job).data, status=202)


class RunView(ProjectView):
    def run(self, pk: int) -> Run:
        return get_object_or_404(self.project.runs, pk=pk, finished=True)

    def exposed(self, response: Response) -> Response:
        table_ids = [row["table"] for row in response.data["results"]]
        record_exposure(member=self.member, table_ids=table_ids, shown=Exposure.Shown.PREDICTION)
        return response


class RunDetail(RunView):
    serializer_class = RunDetailSerializer

    def get(self, request: Request, project: str, pk: int) -> Response:
        """Get a run with its curves."""
        return Response(RunDetailSerializer(self.run(pk)).data)

    def delete(self, request: Request, project: str, pk: int) -> Response:
        """Delete a run that is not active."""
        from annotator.training.runs import delete_run

        delete_run(run=self.run(pk))
        return Response(status=204)


class RunActivation(RunView):
    @extend_schema(request=None, responses=RunSerializer)
    def put(self, request: Request, project: str, pk: int) -> Response:
        """Promote the run, whatever its score."""
        schedule.promote(run=self.run(pk))
        return Response(RunSerializer(self.run(pk)).data)

    @extend_schema(responses={204: None})
    def delete(self, request: Request, project: str, pk: int) -> Response:
        """Roll back from this run to the model that was active before it."""
        schedule.roll_back(run=self.run(pk))
        return Response(status=204)


class RunRepeat(RunView):
    @extend_schema(request=None, responses={202: JobSerializer})
    def post(self, request: Request, project: str, pk: int) -> Response:
        """Train again with the run's snapshot, settings and seed."""
        job = schedule.repeat_run(run=self.run(pk), by=self.member)
        return Response(JobSerializer(job).data, status=202)


class RunModel(RunView):
    @extend_schema(responses={(200, "application/zip"): OpenApiTypes.BINARY})
    def get(self, request: Request, project: str, pk: int) -> FileResponse:
        """Download the model, for `tablegold extract --model`."""
        from annotator.training.active import model_file

        file, name = model_file(self.run(pk))
        return FileResponse(file, as_attachment=True, filename=name, content_type="application/zip")


class RunPredictions(RunView):
    @extend_schema(responses=PredictionSerializer(many=True))
    def get(self, request: Request, project: str, pk: int) -> Response:
        """List the run's answers for gold tables, on sites that its model had not seen."""
        clean = self.run(pk).predictions.filter(saw_site=False).order_by("table")
        return self.exposed(self.paginated(clean, PredictionSerializer))


class RunSuspects(RunView):
    @extend_schema(responses=PredictionSerializer(many=True))
    def get(self, request: Request, project: str, pk: int) -> Response:
        """List the run's answers that confidently contradict the gold, likeliest error first."""
        run = self.run(pk)
        table_ids = self.paginate_queryset(suspects_of(run)) or []
        found = {each.table_id: each for each in run.predictions.filter(table__in=table_ids)}
        listed = PredictionSerializer([found[table] for table in table_ids], many=True)
        return self.exposed(self.get_paginated_response(listed.data))


urlpatterns = [
    path("runs/", RunList.as_view(), name="api-runs"),
    path("runs/upload/", PredictionUpload.as_view(), name="api-run-upload"),
    path("runs/<int:pk>/", RunDetail.as_view(), name="api-run"),
    path("runs/<int:pk>/active/", RunActivation.as_view(), name="api-run-active"),
    path("runs/<int:pk>/repeat/", RunRepeat.as_view(), name="api-run-repeat"),
    path("runs/<int:pk>/model/", RunModel.as_view(), name="api-run-model"),
    path("runs/<int:pk>/predictions/", RunPredictions.as_view(), name="api-run-predictions"),
    path("runs/<int:pk>/suspects/", RunSuspects.as_view(), name="api-run-suspects"),
]
