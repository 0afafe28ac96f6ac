"""Outside data, which is not part of the project."""

import os
from pathlib import Path

VARIABLE = "TABLEGOLD_REFERENCE_DATA"


def has_reference_data():
    return bool(os.environ.get(VARIABLE)) and Path(os.environ[VARIABLE]).is_dir()


def reference_data():
    if not has_reference_data():
        raise SystemExit(f"Set {VARIABLE} to the folder of the reference data.")
    return Path(os.environ[VARIABLE]).resolve()
