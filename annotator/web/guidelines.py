"""Reading and editing the guideline."""

from django import forms
from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import path

from annotator.judging.guidelines import LONGEST_TEXT, current_guideline, revise_guideline
from annotator.models import Guideline, Member
from annotator.projects.rights import Right
from annotator.web.access import FORM, member_view
from annotator.web.guideline_markup import render_guideline


class GuidelineForm(forms.Form):
    text = forms.CharField(
        label="Markdown", max_length=LONGEST_TEXT, widget=forms.Textarea({"rows": 28})
    )
    open_rounds = forms.BooleanField(
        label="Use it in the open rounds from now on",
        help_text="Answers already given keep their version. For a second look, add a round.",
        required=False,
        initial=True,
    )


def _asked_for(request: HttpRequest, member: Member) -> Guideline:
    if "version" not in request.GET:
        return current_guideline(member.project)
    for guideline in member.project.guidelines.defer("text"):
        if str(guideline.version) == request.GET["version"]:
            return guideline
    raise Http404("The guideline has no such version.")


@member_view(Right.ENTER)
def guideline(request: HttpRequest, member: Member) -> HttpResponse:
    shown = _asked_for(request, member)
    context = {
        "guideline": shown,
        "text": render_guideline(shown.text),
        "versions": member.project.guidelines.defer("text").order_by("-version"),
    }
    return render(request, "judging/guideline.html", context)


@member_view(Right.ENTER)
def guideline_text(request: HttpRequest, member: Member) -> HttpResponse:
    """The text alone, for the desk's dialog."""
    return HttpResponse(render_guideline(_asked_for(request, member).text))


@member_view(Right.MANAGE, FORM)
def edit_guideline(request: HttpRequest, member: Member) -> HttpResponse:
    text = current_guideline(member.project).text
    form = GuidelineForm(request.POST or None, initial={"text": text})
    if form.is_valid():
        text = form.cleaned_data["text"]
        if "preview" not in request.POST:
            saved = revise_guideline(author=member, **form.cleaned_data)
            messages.success(request, f"The guideline is now at version {saved.version}.")
            return redirect("guideline", member.project.slug)
    context = {"form": form, "text": render_guideline(text)}
    return render(request, "judging/edit_guideline.html", context)


urlpatterns = [
    path("guideline/", guideline, name="guideline"),
    path("guideline/text/", guideline_text, name="guideline-text"),
    path("guideline/edit/", edit_guideline, name="edit-guideline"),
]
