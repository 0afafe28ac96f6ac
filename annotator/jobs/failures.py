"""Failures in words that a user can act on."""

import errno

from extraction.errors import TablegoldError

DISK_FULL = "The server's disk is full. Free some space, then try again."


def is_disk_full(error: BaseException) -> bool:
    cause = error.__cause__
    return (
        getattr(error, "errno", None) in (errno.ENOSPC, errno.EDQUOT)
        or getattr(error, "sqlite_errorname", None) == "SQLITE_FULL"
        or getattr(error, "sqlstate", None) == "53100"
        or (cause is not None and is_disk_full(cause))
    )


def explain(error: Exception) -> str:
    if is_disk_full(error):
        return DISK_FULL
    if isinstance(error, TablegoldError):
        return str(error)
    return f"An unexpected error occurred ({type(error).__name__}: {error})."
