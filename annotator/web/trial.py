"""The page for trying the active models."""

from typing import Any

from django import forms
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import path

from annotator.models import Member
from annotator.projects.rights import Right
from annotator.training.methods import BUILT_IN_NAMES
from annotator.web.access import FORM, member_view
from annotator.web.run_views import record_preview
from extraction.errors import TablegoldError
from extraction.sources.page import Problem

EXAMPLE = """\
<table>
  <tr><td><b>Lighthouse</b></td><td><b>First lit</b></td><td><b>Height</b></td></tr>
  <tr><td>Bell Rock</td><td>1811</td><td>35 m</td></tr>
  <tr><td>Cordouan</td><td>1611</td><td>68 m</td></tr>
</table>"""


class TrialForm(forms.Form):
    html = forms.CharField(
        label="HTML of a table, or of a whole page",
        initial=EXAMPLE,
        max_length=2_000_000,
        widget=forms.Textarea({"rows": 8, "spellcheck": "false", "class": "markup"}),
    )

    def __init__(self, *args: Any) -> None:
        super().__init__(*args)
        # A browser would cut a longer paste short without a word.
        del self.fields["html"].widget.attrs["maxlength"]


@member_view(Right.VIEW, FORM)
def trial(request: HttpRequest, member: Member) -> HttpResponse:
    from annotator.training.trial import try_models

    project, form = member.project, TrialForm(request.POST or None)
    active = {run.task: run for run in project.runs.filter(active=True).defer("curves")}
    context: dict[str, Any] = {"form": form, "models": BUILT_IN_NAMES | active}
    if form.is_valid():
        try:
            found = try_models(member=member, html=form.cleaned_data["html"])
        except TablegoldError as error:
            form.add_error(None, str(error))
        else:
            tables = [each for each in found if not isinstance(each, Problem)]
            context["tried"] = True
            context["problems"] = [each for each in found if isinstance(each, Problem)]
            context["tables"] = [
                (table, table.reading and record_preview(table.reading, 20))
                for table in sorted(tables, key=lambda table: not table.genuine)
            ]
    return render(request, "training/trial.html", context)


urlpatterns = [path("try/", trial, name="trial")]
