"""The content security policy: only our own scripts and styles, and nothing inline."""

from collections.abc import Callable

from django.http import Http404, HttpRequest, HttpResponse

POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data:; "
    "connect-src 'self'; frame-src 'self'; form-action 'self'; base-uri 'none'; "
    "frame-ancestors 'none'"
)

Handler = Callable[[HttpRequest], HttpResponse]


def content_security_policy(get_response: Handler) -> Handler:
    def add_policy(request: HttpRequest) -> HttpResponse:
        # No address holds a NUL, and PostgreSQL raises when it is asked about one.
        if "\0" in request.path or "%00" in request.META.get("QUERY_STRING", ""):
            raise Http404
        response = get_response(request)
        # Frames of imported pages bring a policy of their own.
        response.setdefault("Content-Security-Policy", POLICY)
        response.setdefault("Cache-Control", "private, no-cache")
        return response

    return add_policy
