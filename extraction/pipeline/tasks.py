"""The two things that are learned, behind one description."""

from collections.abc import Callable, Collection
from dataclasses import dataclass
from typing import Any, Final

from extraction.errors import TablegoldError
from extraction.genuine import methods as genuine
from extraction.labels import LABEL, VALUE, Labels
from extraction.roles import methods as roles


@dataclass(frozen=True)
class Task:
    name: str
    methods: Collection[str]
    best: str
    make_estimator: Callable[..., Any]
    target: Callable[[Labels], Any]
    """What the task learns from a table's labels; `None` if they say nothing about it."""
    wanted: str
    """That same thing in words, for messages."""

    def method(self, name: str | None) -> str:
        """The name, checked, or the best method's."""
        if name is not None and name not in self.methods:
            choices = ", ".join(self.methods)
            raise TablegoldError(f"{name!r} is no method for {self.name}. Choose from {choices}.")
        return name or self.best


def _verdict(labels: Labels) -> bool | None:
    return True if labels.roles is not None else labels.genuine


def _roles(labels: Labels) -> str | None:
    judged = labels.roles and (LABEL in labels.roles or VALUE in labels.roles)
    return labels.roles if judged else None


TASKS: Final = {
    "genuine": Task(
        "genuine", genuine.METHODS, genuine.DEFAULT, genuine.make_estimator, _verdict, "a verdict"
    ),
    "roles": Task(
        "roles", roles.METHODS, roles.DEFAULT, roles.make_estimator, _roles, "cell roles"
    ),
}
