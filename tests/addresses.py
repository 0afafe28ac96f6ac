"""Every address of the app, filled in with a project's own objects."""

from django.urls import URLResolver, get_resolver, reverse

from annotator.models import Import, Table


def routes(patterns=None, prefix=""):
    """Each address outside the admin, as its name and its route."""
    for pattern in get_resolver().url_patterns if patterns is None else patterns:
        if not isinstance(pattern, URLResolver):
            yield pattern.name, f"{prefix}{pattern.pattern}"
        elif pattern.app_name != "admin":
            yield from routes(pattern.url_patterns, f"{prefix}{pattern.pattern}")


def objects_of(project):
    """For each word that stands before `<int:pk>` in a route, the id of such an object."""
    judge = project.members.filter(role="judge").first()
    rows = {
        "import": Import.objects.filter(project=project),
        "tables": project.tables.filter(status=Table.Status.GOLD),
        "adjudication": project.tables.filter(status=Table.Status.DISPUTED),
        "assignments": judge.assignments,
        "rounds": project.rounds,
        "runs": project.runs.filter(method="default"),
        "jobs": project.jobs,
        "constraints": project.constraints,
        "cells": project.tables.filter(gold__roles__contains="V"),
        "invitations": project.invitations,
    }
    ids = {
        word: found.order_by("pk").values_list("pk", flat=True).last()
        for word, found in rows.items()
    }
    return ids | {"judges": judge.pk, "members": judge.pk, "sign-in": 1, "tokens": 1}


def address(name, route, slug, objects):
    values = {
        "project": slug,
        "judge": objects["judges"],
        "slot": 1,
        "format": "jsonl",
        "slug": "second",
        "old": "first",
        "token": "none",
        "uidb64": "none",
    }
    if "<int:pk>" in route:
        values["pk"] = objects[route.split("/<int:pk>")[0].rpartition("/")[2]]
    return reverse(
        name, kwargs={key: value for key, value in values.items() if f":{key}>" in route}
    )
