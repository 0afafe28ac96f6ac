"""Gold beside the runs' predictions: a table at a time, or as a gallery."""

from typing import Any

from django import forms
from django.core.paginator import Paginator
from django.http import Http404, HttpRequest, HttpResponse, QueryDict
from django.shortcuts import render
from django.urls import path

from annotator.models import Member, Project, Run
from annotator.projects.rights import Right
from annotator.training.comparison import MOST_RUNS, Filters, compare, usual_runs
from annotator.training.leaderboard import latest_runs
from annotator.training.panels import side_by_side
from annotator.web.access import member_view
from annotator.web.run_views import gallery_cards, table_views
from annotator.web.runs import chosen_task
from extraction.errors import TablegoldError
from extraction.labels import TYPES

GALLERY_SIZE = 24
KINDS_OF_ERROR = {
    "genuine": [
        ("false-positive", "Layout called genuine"),
        ("false-negative", "Genuine called layout"),
        ("true-positive", "Genuine, rightly"),
        ("true-negative", "Layout, rightly"),
    ],
    "roles": [
        ("false-positive", "A value called label"),
        ("false-negative", "A label called value"),
        ("true-positive", "A label found"),
        ("true-negative", "A value found"),
    ],
}


def _choice(label: str, *choices: tuple[str, str]) -> forms.ChoiceField:
    return forms.ChoiceField(label=label, choices=[("", "Any"), *choices], required=False)


class FilterForm(forms.Form):
    show = forms.ChoiceField(required=False)
    right = forms.TypedChoiceField(label="Right", coerce=int, empty_value=None, required=False)
    wrong = forms.TypedChoiceField(label="Wrong", coerce=int, empty_value=None, required=False)
    confidence = _choice(
        "Confidence", ("high", "90% up"), ("medium", "70–90%"), ("low", "Below 70%")
    )
    size = _choice("Slots", ("small", "Up to 20"), ("medium", "21–200"), ("large", "Over 200"))
    type = _choice("Type", *((name, name.capitalize()) for name in TYPES))
    part = _choice(
        "Gold",
        *(("validation", "Cross-validated"), ("test", "Test sites")),
        *(("picked", "Model's picks"), ("unscored", "Not scored")),
    )
    site = forms.CharField(
        required=False, widget=forms.TextInput({"placeholder": "Any", "size": 14})
    )

    def __init__(self, query: QueryDict, runs: list[Run]) -> None:
        super().__init__({"show": "errors", **query.dict()})
        fields: dict[str, Any] = self.fields
        kinds = (str(runs[0]), KINDS_OF_ERROR[runs[0].task])
        fields["show"].choices = [("errors", "Errors"), ("all", "All tables"), kinds]
        for name in ("right", "wrong"):
            fields[name].choices = [("", "Any run"), *((run.pk, str(run)) for run in runs)]

    def filters(self) -> Filters:
        """A filter that no longer applies, such as one on a run that was unticked, is dropped."""
        self.is_valid()
        return Filters(**self.cleaned_data)


def runs_in(query: QueryDict, project: Project) -> list[Run]:
    """The runs that an address names, in its order."""
    named = list(dict.fromkeys(query.getlist("run")))
    if len(named) > MOST_RUNS:
        raise TablegoldError(f"Compare at most {MOST_RUNS} runs at a time.")
    found = project.runs.filter(finished=True).in_bulk(filter(None, map(_number, named)))
    if len(found) < len(named):
        raise Http404("There is no such run.")
    runs = [found[int(pk)] for pk in named]
    if len({run.task for run in runs}) > 1:
        raise TablegoldError("Runs for verdicts and runs for roles cannot be compared.")
    return runs


def _number(text: str) -> int:
    return int(text) if text.isdecimal() and len(text) < 18 else 0


@member_view(Right.VIEW)
def comparison_page(request: HttpRequest, member: Member) -> HttpResponse:
    project = member.project
    runs = runs_in(request.GET, project)
    task = runs[0].task if runs else chosen_task(request, project)
    runs = runs or usual_runs(project, task)
    context: dict[str, Any] = {"task": task, "tasks": Run.Task.choices, "runs": runs}
    if not runs:
        return render(request, "training/compare.html", context)

    comparison, form = compare(runs), FilterForm(request.GET, runs)
    table_ids = comparison.matching(form.filters())
    if not len(table_ids) and "show" not in request.GET:
        form = FilterForm(QueryDict(f"{request.GET.urlencode()}&show=all"), runs)
        table_ids = comparison.matching(form.filters())
    context |= {
        "form": form,
        "count": len(table_ids),
        "compared": zip(runs, comparison.tests(), strict=True),
        "others": [run for run in latest_runs(project, task) if run not in runs and run.scores],
        "gallery": request.GET.get("view") == "gallery",
    }

    wanted = _number(request.GET.get("table", ""))
    if context["gallery"]:
        page = Paginator(table_ids.tolist(), GALLERY_SIZE).get_page(request.GET.get("page"))
        shown = side_by_side(member=member, runs=runs, table_ids=list(page))
        context |= {"page": page, "cards": gallery_cards(project, shown)}
    elif len(table_ids) or comparison.has(wanted):
        table_id = wanted if comparison.has(wanted) else int(table_ids[0])
        (one,) = side_by_side(member=member, runs=runs, table_ids=[table_id])
        context |= {
            "shown": one,
            "columns": table_views(project, one),
            **_steps(table_ids.tolist(), table_id),
        }
    return render(request, "training/compare.html", context)


def _steps(table_ids: list[int], current: int) -> dict[str, int | None]:
    """A table outside the filters has no place, and leads on to the first that is inside."""
    place = table_ids.index(current) if current in table_ids else -1
    return {
        "place": place + 1,
        "previous": table_ids[place - 1] if place > 0 else None,
        "next": table_ids[place + 1] if place + 1 < len(table_ids) else None,
        "gallery_page": max(place, 0) // GALLERY_SIZE + 1,
    }


urlpatterns = [path("compare/", comparison_page, name="compare")]
