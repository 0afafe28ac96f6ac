"""Which answers a figure rests on."""

from dataclasses import asdict, dataclass
from typing import Any

from annotator.models import Project

QUESTIONS = {"verdict": "Genuine or layout", "type": "Table type", "cells": "Cell roles"}

NO_TYPE = "none"


@dataclass(frozen=True)
class Scope:
    """By default, the random draws and imported answers that make gold."""

    everything: bool = False
    """Also tables that a model picked, and tie-breaks. Both are harder than the corpus."""
    round: int | None = None
    """By its number. A pilot or a superseded round counts only when it is named."""
    guideline: int | None = None
    site: str | None = None
    type: str | None = None
    """The type that most of a table's judges gave, or `NO_TYPE`."""
    since: str | None = None
    until: str | None = None
    """With `since`: ISO days, both included, for a table's last answer."""
    judge: int | None = None
    other: int | None = None
    """With `judge`: only this pair."""

    def given(self) -> dict[str, Any]:
        pairs = asdict(self).items()
        return {name: value for name, value in pairs if value is not None and value is not False}


def questions_of(project: Project) -> list[str]:
    """What the project asks of its judges, the main question first."""
    if project.task == Project.Task.TABLES:
        return ["verdict"]
    return ["cells", "type"] if project.task == Project.Task.CELLS else ["verdict", "cells", "type"]
