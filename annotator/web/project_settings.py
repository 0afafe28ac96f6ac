"""A project's name and task, and deleting it."""

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import path

from annotator.models import Member, Project
from annotator.projects.deleting import delete_project
from annotator.projects.rights import Right
from annotator.web.access import FORM, POST, member_view
from annotator.web.projects import ProjectForm
from annotator.workflows.projects import change_project


class SettingsForm(ProjectForm):
    notice = forms.CharField(
        required=False,
        max_length=1000,
        widget=forms.Textarea(attrs={"rows": 2}),
        help_text="What readers must know about the labels. Shown on each page and in releases.",
    )


@member_view(Right.MANAGE, FORM)
def project_settings(request: HttpRequest, member: Member) -> HttpResponse:
    project: Project = member.project
    initial = {name: getattr(project, name) for name in SettingsForm.base_fields}
    form = SettingsForm(request.POST or None, initial=initial)
    if form.is_valid():
        change_project(project=project, **form.cleaned_data)
        messages.success(request, "The settings have been saved.")
        return redirect("project-settings", project.slug)
    return render(request, "projects/settings.html", {"form": form})


@member_view(Right.MANAGE, POST)
def delete(request: HttpRequest, member: Member) -> HttpResponse:
    delete_project(project=member.project, confirmation=request.POST.get("confirmation", ""))
    messages.success(request, f"“{member.project.name}” has been deleted.")
    return redirect("projects")


urlpatterns = [
    path("settings/", project_settings, name="project-settings"),
    path("settings/delete/", delete, name="delete-project"),
]
