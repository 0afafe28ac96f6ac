"""Accounts in the Django admin, with password resets that need no mail."""

from django.contrib import admin
from django.contrib.auth.admin import UserAdmin
from django.contrib.auth.models import Group, User
from django.contrib.auth.tokens import default_token_generator
from django.db.models import QuerySet
from django.http import HttpRequest
from django.urls import reverse
from django.utils.http import urlsafe_base64_encode

admin.site.unregister([Group, User])


@admin.register(User)
class AccountAdmin(UserAdmin):  # type: ignore[type-arg]
    list_display = ["username", "is_active", "is_superuser", "last_login"]
    list_filter = ["is_active", "is_superuser"]
    actions = ["make_reset_links"]

    @admin.action(description="Make a password reset link", permissions=["change"])
    def make_reset_links(self, request: HttpRequest, users: QuerySet[User]) -> None:
        for user in users:
            code = urlsafe_base64_encode(str(user.pk).encode())
            path = reverse("reset-password", args=[code, default_token_generator.make_token(user)])
            link = request.build_absolute_uri(path)
            self.message_user(request, f"For {user.username}, once, within a day: {link}")
