"""Django's sessions and users, read in plain SQL: every request of a judge needs both."""

from typing import Any

from django.contrib.auth.backends import ModelBackend
from django.contrib.auth.models import User
from django.contrib.sessions.backends import db
from django.utils import timezone

from annotator.models.sql import select, select_objects, time_value

LIVE = "SELECT session_data FROM django_session WHERE session_key = %s AND expire_date > %s"


class SessionStore(db.SessionStore):
    def load(self) -> dict[str, Any]:
        for (data,) in select(LIVE, [self.session_key, time_value(timezone.now())]):
            return dict(self.decode(data))
        return super().load()  # It drops the unknown key.


class PasswordBackend(ModelBackend):
    def get_user(self, user_id: int) -> User | None:
        users = select_objects(User, "WHERE id = %s", [user_id])
        return next(filter(self.user_can_authenticate, users), None)
