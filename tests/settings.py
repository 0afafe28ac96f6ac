"""The real settings, on a home that lasts as long as the test run."""

import os
import tempfile

_home = tempfile.TemporaryDirectory(prefix="tablegold-tests-")
os.environ["TABLEGOLD_HOME"] = _home.name
# Never the operator's own database or broker.
os.environ["DATABASE_URL"] = os.environ.get("TABLEGOLD_TEST_DATABASE_URL", "")
os.environ["CELERY_BROKER_URL"] = os.environ.get("TABLEGOLD_TEST_BROKER_URL", "")

from annotator.settings import *  # noqa: E402, F403
from annotator.settings import DATABASES, HOME  # noqa: E402

PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]

if not os.environ["DATABASE_URL"]:
    # A file, so that threads and servers see the same rows as the test.
    DATABASES["default"]["TEST"] = {"NAME": str(HOME / "test.sqlite3")}
