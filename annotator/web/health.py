"""Probes for load balancers and monitors. They need no sign-in and tell nothing private."""

import logging
from collections.abc import Callable

from django.contrib.auth.models import User
from django.core.files.storage import default_storage
from django.http import HttpRequest, JsonResponse
from django.urls import path

from annotator.jobs.broker import app

logger = logging.getLogger(__name__)


def live(request: HttpRequest) -> JsonResponse:
    return JsonResponse({"status": "ok"})


def ready(request: HttpRequest) -> JsonResponse:
    checks = {
        "database": _answers(User.objects.exists),
        "broker": _answers(_reach_broker),
        "storage": _answers(lambda: default_storage.exists("health")),
    }
    return JsonResponse(checks, status=200 if all(checks.values()) else 503)


def _reach_broker() -> None:
    with app.connection_for_write() as connection:
        connection.ensure_connection(max_retries=0)


def _answers(probe: Callable[[], object]) -> bool:
    try:
        probe()
    except Exception as error:
        logger.warning("A health check failed: %s", error)
        return False
    return True


urlpatterns = [path("live/", live, name="live"), path("ready/", ready, name="ready")]
