"""The folder that holds an installation's data."""

import os
import secrets
from pathlib import Path

from filelock import FileLock
from platformdirs import user_data_path


def open_home() -> Path:
    home = Path(os.environ.get("TABLEGOLD_HOME") or user_data_path("tablegold"))
    home = home.expanduser().resolve()
    home.mkdir(mode=0o700, parents=True, exist_ok=True)
    return home


def setup_lock(home: Path) -> FileLock:
    """Keeps two commands from setting up one empty home at once."""
    return FileLock(home / "setup.lock")


def secret_key(home: Path) -> str:
    path = home / "secret_key"
    if not path.exists():
        with setup_lock(home):
            if not path.exists():
                store_secret_key(home, secrets.token_urlsafe(50))
    return path.read_text()


def store_secret_key(home: Path, key: str) -> None:
    draft = home / "secret_key.new"
    draft.touch(mode=0o600)
    draft.write_text(key)
    draft.replace(home / "secret_key")
