"""A project's members and invitations."""

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import path, reverse

from annotator.models import Member
from annotator.models.projects import Role
from annotator.projects.members import change_member, invite, open_invitations
from annotator.projects.rights import Right
from annotator.web.access import FORM, POST, member_view
from extraction.errors import TablegoldError


class InvitationForm(forms.Form):
    role = forms.ChoiceField(choices=Role.choices, initial=Role.JUDGE)
    places = forms.IntegerField(label="People", min_value=1, max_value=1000, initial=10)
    days = forms.IntegerField(label="Days valid", min_value=1, max_value=90, initial=7)


@member_view(Right.MANAGE, FORM)
def members(request: HttpRequest, member: Member) -> HttpResponse:
    project = member.project
    form = InvitationForm(request.POST or None)
    if form.is_valid():
        invite(project=project, **form.cleaned_data)
        messages.success(request, "The link is ready. Send it to the people who should join.")
        return redirect("members", project.slug)

    invitations = [
        (invitation, request.build_absolute_uri(reverse("join", args=[invitation.token])))
        for invitation in open_invitations().filter(project=project).order_by("-pk")
    ]
    context = {
        "form": form,
        "invitations": invitations,
        "members": project.members.order_by("removed", "pk"),
        "roles": Role.choices,
    }
    return render(request, "projects/members.html", context)


@member_view(Right.MANAGE, POST)
def edit_member(request: HttpRequest, member: Member, pk: int) -> HttpResponse:
    other = get_object_or_404(member.project.members, pk=pk)
    role = request.POST.get("role", other.role)
    if role not in Role.values:
        raise TablegoldError(f"“{role}” is not a role.")
    change_member(member=other, role=role, removed="remove" in request.POST)
    outcome = "no longer has access; their work is kept" if other.removed else f"is now {role}"
    messages.success(request, f"{other.name} {outcome}.")
    return redirect("projects") if other == member else redirect("members", member.project.slug)


@member_view(Right.MANAGE, POST)
def revoke_invitation(request: HttpRequest, member: Member, pk: int) -> HttpResponse:
    get_object_or_404(member.project.invitations, pk=pk).delete()
    messages.success(request, "The link no longer works.")
    return redirect("members", member.project.slug)


urlpatterns = [
    path("members/", members, name="members"),
    path("members/<int:pk>/", edit_member, name="member"),
    path("invitations/<int:pk>/revoke/", revoke_invitation, name="revoke-invitation"),
]
