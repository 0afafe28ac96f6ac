"""The list of projects, and making one."""

from django import forms
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import path

from annotator.models import Project
from annotator.projects.rights import may_create_projects, projects_of, require_project_creator
from annotator.web.access import user_of
from annotator.workflows.projects import create_project
from extraction.errors import TablegoldError


class ProjectForm(forms.Form):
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
    require_project_creator(user_of(request))
    form = ProjectForm(request.POST or None)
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
