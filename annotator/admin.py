"""Django looks for the admin pages here."""

from annotator.web import admin, admin_users

__all__ = ["admin", "admin_users"]
