"""The agreement report, and the tables behind each of its figures."""

from typing import Any

from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import path, reverse
from django.utils.http import urlencode

from annotator.agreement.scope import NO_TYPE, QUESTIONS, Scope, questions_of
from annotator.agreement.tasks import quick_report
from annotator.api.agreement_schema import WorstTablesQuerySerializer, scope_of
from annotator.judging.exposure import record_exposure
from annotator.models import Exposure, Member, Project, Table
from annotator.projects.rights import Right
from annotator.web.access import member_view
from annotator.web.agreement_charts import heat_map, time_chart
from extraction.errors import TablegoldError

Json = dict[str, Any]

TABLES_A_PAGE = 25

LEFT_OUT = {
    "not_independent": "assisted, or given after seeing other labels",
    "excluded_judges": "from excluded judges",
    "pilots": "from pilots",
    "superseded": "from superseded rounds",
    "not_drawn_at_random": "on tables that a model picked, or tie-breaks",
}


def _asked(request: HttpRequest, project: Project) -> tuple[str, Scope]:
    given = {name: value for name, value in request.GET.items() if value}
    query = WorstTablesQuerySerializer(data={"question": questions_of(project)[0]} | given)
    if not query.is_valid():
        raise TablegoldError(f"The address has no valid “{next(iter(query.errors))}”.")
    return query.validated_data["question"], scope_of(query.validated_data)


@member_view(Right.VIEW)
def agreement(request: HttpRequest, member: Member) -> HttpResponse:
    project = member.project
    question, scope = _asked(request, project)
    questions = questions_of(project)
    question = question if question in questions else questions[0]
    shown = quick_report(project, "agreement", scope)
    context: Json = {
        "shown": shown,
        "scope": scope,
        "question": question,
        "rounds": project.rounds.exclude(kind="qualification").order_by("number"),
    }
    if shown.report and question in shown.report.content:
        context |= _report_context(project, shown.report.content, question, scope)
    return render(request, "agreement/report.html", context)


def _report_context(project: Project, report: Json, question: str, scope: Scope) -> Json:
    def link(**narrower: Any) -> str:
        query = {"question": question, **scope.given(), **narrower}
        return f"{reverse('agreement-tables', args=[project.slug])}?{urlencode(query)}"

    def rows(name: str, title: Any, *keys: str) -> list[Json]:
        return [
            row | {"title": title(row), "url": link(**{key: row[key] for key in keys})}
            for row in figures[name]
        ]

    figures = report[question]
    periods = rows("over_time", lambda row: row["since"], "since", "until")
    return {
        "report": report,
        "headlines": [(name, QUESTIONS[name], report[name]) for name in report["questions"]],
        "title": QUESTIONS[question],
        "figures": figures,
        "all_tables": link(),
        "left_out": [(count, LEFT_OUT[why]) for why, count in report["left_out"].items() if count],
        "judges": rows("by_judge", lambda row: row["name"], "judge"),
        "heat_map": heat_map(figures, link),
        "time_chart": time_chart(periods),
        "by_round": rows("by_round", lambda row: f"{row['round']}. {row['name']}", "round"),
        "by_guideline": rows(
            "by_guideline", lambda row: f"Version {row['guideline']}", "guideline"
        ),
        "by_type": rows("by_type", lambda row: _type_name(row["type"]), "type"),
        "by_site": rows("by_site", lambda row: row["site"], "site"),
    }


def _type_name(name: str) -> str:
    return "Layout, or no type" if name == NO_TYPE else name.title()


@member_view(Right.VIEW)
def tables_behind(request: HttpRequest, member: Member) -> HttpResponse:
    """It shows no answers, so it costs nobody their independence unless it lists one type."""
    project = member.project
    question, scope = _asked(request, project)
    shown = quick_report(project, question, scope)
    worst = shown.report.content if shown.report else {"tables": []}
    page = Paginator(worst["tables"], TABLES_A_PAGE).get_page(request.GET.get("page"))
    tables = Table.objects.defer("html").in_bulk([row["table"] for row in page])
    if scope.type:
        record_exposure(member=member, table_ids=tables, shown=Exposure.Shown.ANSWER)
    context = {
        "shown": shown,
        "question": question,
        "title": QUESTIONS[question],
        "filters": _filters(project, scope),
        "worst": worst,
        "page": page,
        "rows": [(tables[row["table"]], row["disagreement"]) for row in page],
    }
    return render(request, "agreement/tables.html", context)


def _filters(project: Project, scope: Scope) -> list[str]:
    judges = project.members.filter(pk__in=[scope.judge or 0, scope.other or 0]).order_by("pk")
    days = " to ".join(dict.fromkeys(day for day in (scope.since, scope.until) if day))
    parts = [
        scope.round and f"Round {scope.round}",
        scope.guideline and f"Guideline version {scope.guideline}",
        scope.site,
        scope.type and _type_name(scope.type),
        days,
        " and ".join(judge.name for judge in judges),
        scope.everything and "With model picks and tie-breaks",
    ]
    return [str(part) for part in parts if part]


urlpatterns = [
    path("agreement/", agreement, name="agreement"),
    path("agreement/tables/", tables_behind, name="agreement-tables"),
]
