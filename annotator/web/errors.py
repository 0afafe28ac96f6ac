"""What is answered when no view does."""

import sys

from django.db import InterfaceError, OperationalError
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.template.loader import render_to_string

from annotator.api.errors import error_body
from annotator.jobs.failures import DISK_FULL, is_disk_full


def not_found(request: HttpRequest, exception: Exception) -> HttpResponse:
    if request.path.startswith("/api/"):
        return JsonResponse(error_body("not_found", "There is no such address."), status=404)
    return render(request, "404.html", status=404)


def server_error(request: HttpRequest) -> HttpResponse:
    error = sys.exception()
    if error and is_disk_full(error):
        status, code, reason = 507, "disk_full", DISK_FULL
    elif isinstance(error, OperationalError | InterfaceError):
        status, code, reason = 503, "unavailable", "The database does not answer. Try again soon."
    else:
        status, code, reason = 500, "server_error", "The details are in the server's log."

    if request.path.startswith("/api/"):
        return JsonResponse(error_body(code, reason), status=status)
    # Without the request, so that the page needs no database.
    return HttpResponse(render_to_string("500.html", {"reason": reason}), status=status)
