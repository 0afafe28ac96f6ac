"""The gate before every API view of a project."""

from typing import Any, cast

from django.contrib.auth.models import User
from django.db.models import QuerySet
from rest_framework.generics import GenericAPIView
from rest_framework.permissions import SAFE_METHODS
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.serializers import BaseSerializer

from annotator.models import Member, Project
from annotator.projects.rights import Right, admit


class ProjectView(GenericAPIView):  # type: ignore[type-arg]
    """Handlers take `(request, project: str, ...)` and use `self.member` and `self.project`."""

    read_right = Right.VIEW
    write_right = Right.MANAGE

    member: Member
    project: Project

    def initial(self, request: Request, *args: Any, **kwargs: Any) -> None:
        super().initial(request, *args, **kwargs)
        right = self.read_right if request.method in SAFE_METHODS else self.write_right
        self.member = admit(cast(User, request.user), kwargs["project"], right)
        self.project = self.member.project

    def paginated(self, rows: QuerySet[Any], serializer: type[BaseSerializer[Any]]) -> Response:
        page = self.paginate_queryset(rows)
        context = self.get_serializer_context()
        return self.get_paginated_response(serializer(page, many=True, context=context).data)


def validated(serializer: type[BaseSerializer[Any]], data: Any, **options: Any) -> dict[str, Any]:
    checked = serializer(data=data, **options)
    checked.is_valid(raise_exception=True)
    return dict(checked.validated_data)
