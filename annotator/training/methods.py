"""The methods on offer, and the settings that a run may give them."""

from collections.abc import Mapping, Sequence
from typing import Any, Final

from annotator.models import Project, Run
from extraction.errors import TablegoldError
from extraction.genuine.methods import METHODS, VISUAL, missing_for_pixels
from extraction.pipeline.tasks import TASKS
from extraction.roles.sampling.samplers import (
    LOCAL_DEFAULT,
    SAMPLERS,
    operators_choice,
    sampler_kind,
)

BASELINES: Final = {
    "genuine": ["two-by-two"],
    "roles": ["th", "first-row", "first-row-and-column"],
}
USUAL: Final = {
    "genuine": [TASKS["genuine"].best, *BASELINES["genuine"]],
    "roles": list(
        dict.fromkeys([TASKS["roles"].best, "quantum", "classifier", "luperq", *BASELINES["roles"]])
    ),
}
"""What one click trains."""
BUILT_IN_NAMES: Final = {"genuine": "the starter model", "roles": "untrained quantum"}


def tasks_of(project: Project) -> list[str]:
    unasked = {Project.Task.TABLES.value: "roles", Project.Task.CELLS.value: "genuine"}
    return [task for task in TASKS if task != unasked.get(project.task)]


def methods_by_task(
    project: Project, task: str | None, names: Sequence[str]
) -> dict[str, list[str]]:
    """No two tasks share a method's name, so the names alone say what is to be trained."""
    if not names:
        return {each: USUAL[each] for each in ([task] if task else tasks_of(project))}
    methods: dict[str, list[str]] = {}
    for name in names:
        owner = task or next((each for each in TASKS if name in TASKS[each].methods), None)
        if owner is None:
            known = ", ".join(method for each in TASKS.values() for method in each.methods)
            raise TablegoldError(f"{name!r} is no method. Choose from {known}.")
        methods.setdefault(owner, []).append(name)
    return methods


def check_choice(methods: Mapping[str, list[str]], settings: Mapping[str, Any]) -> None:
    """Refuse what is wrong at once, and without loading any method's libraries."""
    if not any(methods.values()):
        raise TablegoldError("Choose at least one method.")
    for task, names in methods.items():
        for name in names:
            TASKS[task].method(name)
            if name in VISUAL and (missing := missing_for_pixels()):
                raise TablegoldError(missing)
    for name, value in settings.items():
        if not (name.isidentifier() and _is_plain(value)):
            raise TablegoldError(f"The setting {name!r} must be a number, true, false or a word.")
    if "sampler" in settings:
        sampler_kind(str(settings["sampler"]))


def _is_plain(value: Any) -> bool:
    if isinstance(value, str):
        return value.isprintable() and len(value) < 100
    return isinstance(value, int | float) and abs(value) < 2**31


def settings_taken(task: str, method: str, settings: Mapping[str, Any]) -> dict[str, Any]:
    """Those of a retraining's settings that this method has, and that its name leaves open."""
    fixed = METHODS[method][1] if task == Run.Task.GENUINE else {}
    known = TASKS[task].make_estimator(method).get_params().keys() - fixed.keys() - {"seed"}
    chosen = {"sampler": operators_choice(), **settings}
    return {name: value for name, value in chosen.items() if name in known}


def estimator_for(run: Run) -> Any:
    estimator = TASKS[run.task].make_estimator(run.method, **run.settings)
    return estimator.set_params(seed=run.seed) if "seed" in estimator.get_params() else estimator


def keep_local(estimator: Any) -> Any:
    """Only a run that asked for D-Wave may spend the operator's quota there."""
    settings = estimator.get_params()
    if "sampler" in settings:
        kind = SAMPLERS.get(settings["sampler"] or operators_choice())
        if kind is None or kind.remote:
            estimator.set_params(sampler=LOCAL_DEFAULT)
    return estimator
