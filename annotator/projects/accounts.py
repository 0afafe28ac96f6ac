"""The operator's account, sign-in links and API tokens."""

import hashlib
import secrets

from django.contrib.auth.models import User
from django.contrib.auth.tokens import PasswordResetTokenGenerator

from annotator.models import ApiToken


class SignInTokens(PasswordResetTokenGenerator):
    """Good for a day, and for one use: signing in changes what the token is made from."""

    key_salt = "tablegold.sign-in"

    def _make_hash_value(self, user: User, timestamp: int) -> str:
        return f"{super()._make_hash_value(user, timestamp)}{user.last_login}"


sign_in_tokens = SignInTokens()


def ensure_operator() -> tuple[User, str | None]:
    """The server's first superuser, and a fresh password if nobody has signed in as them yet."""
    operator = User.objects.filter(is_superuser=True, is_active=True).order_by("pk").first()
    if operator is None:
        taken = User.objects.filter(username="owner").exists()
        operator = User.objects.create_superuser(
            f"owner-{secrets.token_hex(2)}" if taken else "owner"
        )
    if operator.last_login or not operator.username.startswith("owner"):
        return operator, None

    password = secrets.token_hex(8)
    operator.set_password(password)
    operator.save(update_fields=["password"])
    return operator, password


def create_token(*, user: User, name: str) -> str:
    """Gives the key, which cannot be shown again."""
    key = f"tg_{secrets.token_urlsafe(32)}"
    ApiToken.objects.create(user=user, name=name, digest=_digest(key))
    return key


def user_of_token(key: str) -> User | None:
    return User.objects.filter(api_tokens__digest=_digest(key), is_active=True).first()


def _digest(key: str) -> str:
    return hashlib.sha256(key.encode()).hexdigest()
