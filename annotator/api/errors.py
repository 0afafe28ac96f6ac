"""The one form of every API error: `{"error": {"code", "message", "fields"}}`."""

from typing import Any

from rest_framework.exceptions import ValidationError
from rest_framework.response import Response

from extraction.errors import TablegoldError


def error_body(code: str, message: str, fields: Any = None) -> dict[str, Any]:
    return {"error": {"code": code, "message": message, "fields": fields or {}}}


def handle_error(error: Exception, context: dict[str, Any]) -> Response | None:
    from rest_framework.views import exception_handler  # It imports this module by a setting.

    if isinstance(error, TablegoldError):
        return Response(error_body("refused", str(error)), status=400)

    response = exception_handler(error, context)
    if response is None:
        return None
    if isinstance(error, ValidationError):
        fields = error.detail if isinstance(error.detail, dict) else {"request": error.detail}
        message = " ".join(f"{name}: {_flatten(faults)}" for name, faults in fields.items())
        response.data = error_body("invalid", message, fields)
    else:
        detail = response.data["detail"]
        response.data = error_body(detail.code, str(detail))
    return response


def _flatten(faults: Any) -> str:
    if isinstance(faults, dict):
        faults = list(faults.values())
    return " ".join(map(_flatten, faults)) if isinstance(faults, list) else str(faults)


def describe_errors(result: dict[str, Any], **context: Any) -> dict[str, Any]:
    """Add the error form to every operation of the OpenAPI schema."""
    parts = {
        "code": {"type": "string"},
        "message": {"type": "string"},
        "fields": {"type": "object"},
    }
    result["components"]["schemas"]["Error"] = {
        "type": "object",
        "required": ["error"],
        "properties": {"error": {"type": "object", "required": list(parts), "properties": parts}},
    }
    content = {"application/json": {"schema": {"$ref": "#/components/schemas/Error"}}}
    for operations in result["paths"].values():
        for operation in operations.values():
            operation["responses"]["4XX"] = {"description": "Refused", "content": content}
    return result
