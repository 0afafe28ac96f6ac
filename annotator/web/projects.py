"""The list of projects, and making one."""

from django import forms
from django.contrib.auth.decorators import login_required
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import path

from annotator.models import Project
from annotator.projects.rights import may_create_projects, projects_of
from annotator.web.access import user_of
from annotator.workflows.projects import create_project
from extraction.errors import TablegoldError


class NewProjectForm(forms.Form):
    name = forms.CharField(max_length=100, widget=forms.TextInput(attrs={"autofocus": True}))
    description = forms.CharField(
        required=False, max_length=5000, widget=forms.Textarea(attrs={"rows": 3})
    )
    task = forms.ChoiceField(label="Judges mark", choices=Project.Task.choices)


@login_required
def project_list(request: HttpRequest) -> HttpResponse:
    user = user_of(request)
    context = {"projects": projects_of(user), "may_create": may_create_projects(user)}
    return render(request, "projects/list.html", context)


@login_required
def new_project(request: HttpRequest) -> HttpResponse:
    if not may_create_projects(user_of(request)):
        raise PermissionDenied("Only the server's operator and projects' owners make projects.")
    form = NewProjectForm(request.POST or None)
    if form.is_valid():
        try:
            project = create_project(owner=user_of(request), **form.cleaned_data)
        except TablegoldError as error:
            form.add_error("name", str(error))
        else:
            return redirect("project", project.slug)
    return render(request, "projects/new.html", {"form": form})


urlpatterns = [
    path("", project_list, name="projects"),
    path("new-project/", new_project, name="new-project"),
]
