"""`Authorization: Bearer KEY`, with a token from the user's account page."""

from typing import Any

from django.contrib.auth.models import User
from rest_framework import authentication
from rest_framework.exceptions import AuthenticationFailed

from annotator.projects.accounts import user_of_token


class TokenAuthentication(authentication.TokenAuthentication):
    keyword = "Bearer"

    def authenticate_credentials(self, key: str) -> tuple[User, Any]:
        if user := user_of_token(key):
            return user, None
        raise AuthenticationFailed("This token is unknown or has been revoked.")
