"""Backups: one zip file with every row and file of a home, the same for any database.

`manifest.json` names the migrations that the rows belong to, so a later version can build that
schema, load the rows and migrate them.
"""

from typing import Any, Final

FORMAT_VERSION: Final = 1
MANIFEST: Final = "manifest.json"
SECRET_KEY: Final = "secret_key"
ROWS: Final = "rows/"
FILES: Final = "files/"


def describe(manifest: dict[str, Any]) -> str:
    counts = {
        f"{name}s": manifest["tables"][f"annotator_{name}"]["rows"]
        for name in ("project", "table", "judgment")
    }
    counts["files"] = len(manifest["files"])
    return ", ".join(f"{name}: {count:,}" for name, count in counts.items())
