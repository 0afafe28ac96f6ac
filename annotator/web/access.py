"""The gate before every page of a project."""

from collections.abc import Callable, Sequence
from functools import wraps
from typing import Any, cast

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.contrib.auth.models import User
from django.http import HttpRequest, HttpResponseBase
from django.shortcuts import redirect, render
from django.utils.http import url_has_allowed_host_and_scheme
from django.views.decorators.http import require_http_methods

from annotator.projects.rights import Right, admit
from extraction.errors import TablegoldError

View = Callable[..., HttpResponseBase]

GET = ("GET", "HEAD")
POST = ("POST",)
FORM = GET + POST


def user_of(request: HttpRequest) -> User:
    """For views that only a signed-in user reaches."""
    return cast(User, request.user)


def member_view(right: Right, methods: Sequence[str] = GET) -> Callable[[View], View]:
    """Call `view(request, member, ...)` for members who hold the right.

    A `TablegoldError` is shown to the user: after a POST, on the page that they came from.
    """

    def decorate(view: View) -> View:
        @login_required
        @wraps(view)
        def gate(request: HttpRequest, project: str, **arguments: Any) -> HttpResponseBase:
            member = admit(user_of(request), project, right)
            request.member = member  # type: ignore[attr-defined]
            try:
                return require_http_methods(methods)(view)(request, member, **arguments)
            except TablegoldError as error:
                return refuse(request, error)

        return gate

    return decorate


def refuse(request: HttpRequest, error: TablegoldError) -> HttpResponseBase:
    origin = request.headers.get("Referer", "")
    if request.method == "POST" and url_has_allowed_host_and_scheme(origin, request.get_host()):
        messages.error(request, str(error))
        return redirect(origin)
    return render(request, "400.html", {"reason": str(error)}, status=400)
