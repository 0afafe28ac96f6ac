"""Django looks for the admin pages here."""

import annotator.web.admin  # noqa: F401
