"""Signing in, joining by invitation, and a user's own account."""

from django import forms
from django.contrib import messages
from django.contrib.auth import login, update_session_auth_hash, views
from django.contrib.auth.decorators import login_required
from django.contrib.auth.forms import PasswordChangeForm, UserCreationForm
from django.contrib.auth.models import User
from django.db import transaction
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import path, reverse_lazy
from django.views.decorators.http import require_POST

from annotator.projects.accounts import create_token, sign_in_tokens
from annotator.projects.members import accept_invitation, open_invitations
from annotator.web.access import refuse, user_of
from extraction.errors import TablegoldError

BACKEND = "annotator.projects.sessions.PasswordBackend"


class TokenForm(forms.Form):
    name = forms.CharField(label="What the token is for", max_length=100)


def sign_in_by_link(request: HttpRequest, pk: int, token: str) -> HttpResponse:
    user = User.objects.filter(pk=pk, is_active=True).first()
    if sign_in_tokens.check_token(user, token):
        login(request, user, BACKEND)
    elif not request.user.is_authenticated:
        messages.error(request, "That link has been used or has expired.")
    return redirect("projects")


def join(request: HttpRequest, token: str) -> HttpResponseBase:
    invitation = open_invitations().select_related("project").filter(token=token).first()
    if invitation is None:
        return render(request, "accounts/invitation_over.html", status=404)

    signed_in = request.user.is_authenticated
    form: UserCreationForm[User] = UserCreationForm(request.POST or None)
    if request.method == "POST" and (signed_in or form.is_valid()):
        try:
            with transaction.atomic():
                user = user_of(request) if signed_in else form.save()
                accept_invitation(invitation=invitation, user=user)
        except TablegoldError as error:
            return refuse(request, error)
        if not signed_in:
            login(request, user, BACKEND)
        return redirect("project", invitation.project.slug)
    return render(request, "accounts/join.html", {"invitation": invitation, "form": form})


@login_required
def account(request: HttpRequest) -> HttpResponse:
    user = user_of(request)
    wants_token = "name" in request.POST
    token_form = TokenForm(request.POST if wants_token else None)
    password_form = PasswordChangeForm(user, None if wants_token else request.POST or None)
    password_form.fields["old_password"].widget.attrs.pop("autofocus")

    if password_form.is_valid():
        update_session_auth_hash(request, password_form.save())
        messages.success(request, "Your password has been changed.")
        return redirect("account")

    key = create_token(user=user, **token_form.cleaned_data) if token_form.is_valid() else None
    context = {
        "password_form": password_form,
        "token_form": TokenForm() if key else token_form,
        "key": key,
        "tokens": user.api_tokens.order_by("-pk"),
    }
    response = render(request, "accounts/account.html", context)
    response["Cache-Control"] = "no-store"
    return response


@login_required
@require_POST
def revoke_token(request: HttpRequest, pk: int) -> HttpResponse:
    get_object_or_404(user_of(request).api_tokens, pk=pk).delete()
    messages.success(request, "The token no longer works.")
    return redirect("account")


reset_password = views.PasswordResetConfirmView.as_view(
    template_name="accounts/reset.html",
    post_reset_login=True,
    post_reset_login_backend=BACKEND,
    success_url=reverse_lazy("projects"),
)

urlpatterns = [
    path(
        "sign-in/", views.LoginView.as_view(template_name="accounts/sign_in.html"), name="sign-in"
    ),
    path("sign-in/<int:pk>/<str:token>/", sign_in_by_link, name="sign-in-link"),
    path("sign-out/", views.LogoutView.as_view(), name="sign-out"),
    path("join/<str:token>/", join, name="join"),
    path("reset/<str:uidb64>/<str:token>/", reset_password, name="reset-password"),
    path("account/", account, name="account"),
    path("account/tokens/<int:pk>/revoke/", revoke_token, name="revoke-token"),
]
