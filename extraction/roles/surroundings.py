"""Each slot's features with those of its surroundings, for a model that sees a slot at a time."""

from collections.abc import Callable
from typing import Final

import numpy as np

from extraction.roles.estimator import Floats
from extraction.roles.examples import INPUTS

_MAIN: Final = ("sounds like a label", "length", "share of digit")
_ALL: Final = (*_MAIN, "share of edge", "year", "th", "bold", "centred", "common look")
_SHARED: Final = [INPUTS.index(name) for name in _ALL]
_OUTSIDE: Final = -2


def _previous(slots: Floats) -> Floats:
    return np.concatenate([np.full_like(slots[:1], _OUTSIDE), slots[:-1]])


def _next(slots: Floats) -> Floats:
    return _previous(slots[::-1])[::-1]


def _means(slots: Floats, axis: int) -> Floats:
    means: Floats = slots.sum(axis=axis, keepdims=True) / slots.shape[axis]
    return means


# Each looks along the first axis, and is applied to the table and to its transpose.
_VIEWS: Final[dict[str, tuple[tuple[str, ...], Callable[[Floats], Floats]]]] = {
    "previous slot in its {line}": (_ALL, _previous),
    "next slot in its {line}": (_ALL, _next),
    "mean of its {line}": (_ALL, lambda slots: _means(slots, 0)),
    "first slot in its {line}": (_MAIN, lambda slots: slots[:1]),
    "last slot in its {line}": (_MAIN, lambda slots: slots[-1:]),
    "mean of the previous {other}": (_MAIN, lambda slots: _previous(_means(slots, 1))),
    "mean of the next {other}": (_MAIN, lambda slots: _next(_means(slots, 1))),
    "mean of the first {other}": (_MAIN, lambda slots: _means(slots[:1], 1)),
    "mean of the last {other}": (_MAIN, lambda slots: _means(slots[-1:], 1)),
}
COLUMNS: Final = (
    *INPUTS,
    *(
        f"{view.format(line=line, other=other)}: {name}"
        for line, other in (("column", "row"), ("row", "column"))
        for view, (names, _) in _VIEWS.items()
        for name in names
    ),
)


def with_surroundings(inputs: Floats) -> Floats:
    """From (rows, columns, INPUTS) to (slots, COLUMNS)."""
    found = np.empty((*inputs.shape[:2], len(COLUMNS)), np.float32)
    found[..., : len(INPUTS)] = inputs
    shared, start = inputs[..., _SHARED], len(INPUTS)
    for slots, out in ((shared, found), (shared.swapaxes(0, 1), found.swapaxes(0, 1))):
        for names, view in _VIEWS.values():
            out[..., start : (start := start + len(names))] = view(slots[..., : len(names)])
    return found.reshape(-1, len(COLUMNS))
