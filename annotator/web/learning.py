"""The dashboard of the learning loop, and its settings."""

from django.contrib import messages
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import path

from annotator.models import Member, Project
from annotator.projects.rights import Right, may
from annotator.training.pace import learning_status
from annotator.training.schedule import change_loop
from annotator.web.access import FORM, member_view
from annotator.web.run_charts import learning_chart
from annotator.web.run_forms import LoopForm


@member_view(Right.VIEW, FORM)
def learning_page(request: HttpRequest, member: Member) -> HttpResponse:
    if request.method == "POST" and not may(member, Right.MANAGE):
        raise PermissionDenied("Only an owner may change this.")
    project = member.project
    form = LoopForm(request.POST or None, instance=Project.objects.get(pk=project.pk))
    if form.is_valid():
        change_loop(project=project, **form.cleaned_data)
        messages.success(request, "Saved.")
        return redirect("learning", project.slug)

    status = learning_status(project)
    curves = [(outlook.run, learning_chart(outlook.run)) for outlook in status.outlooks]
    context = {"learning": status, "curves": curves, "form": form}
    return render(request, "training/learning.html", context)


urlpatterns = [path("learning/", learning_page, name="learning")]
