"""The function from a table's features to the odds that become its fields and couplings.

Each slot starts with a state made from its own features. In each layer it takes in its four
neighbours, the mean and the first slot of its row and of its column, and the table's mean. The
network is small, and NumPy runs it sooner than a deep-learning library can be imported.
"""

from dataclasses import dataclass, field
from itertools import count, takewhile
from typing import Final

import numpy as np

from extraction.roles.estimator import Floats

Weights = dict[str, Floats]

OUTPUTS: Final = ("label", "same role as the slot to the right", "same role as the slot below")

_ALL, _BEFORE, _AFTER = slice(None), slice(None, -1), slice(1, None)
# Which slots receive, and which send: from the left, the right, above and below.
_NEIGHBOURS: Final = (
    ((_ALL, _ALL, _AFTER), (_ALL, _ALL, _BEFORE)),
    ((_ALL, _ALL, _BEFORE), (_ALL, _ALL, _AFTER)),
    ((_ALL, _AFTER), (_ALL, _BEFORE)),
    ((_ALL, _BEFORE), (_ALL, _AFTER)),
)


def initial_weights(features: int, width: int, layers: int, random: np.random.Generator) -> Weights:
    def normal(*shape: int, gain: float) -> Floats:
        return random.normal(0, gain / np.sqrt(shape[-2]), shape).astype(np.float32)

    weights = {
        "input": normal(features, width, gain=2),
        "input bias": np.zeros(width, np.float32),
        "output": normal(width, len(OUTPUTS), gain=0.5),
        "output bias": np.zeros(len(OUTPUTS), np.float32),
    }
    for layer in range(layers):
        weights[f"near {layer}"] = normal(1 + len(_NEIGHBOURS), width, width, gain=0.3)
        weights[f"row {layer}"] = normal(2 * width, width, gain=0.3)
        weights[f"column {layer}"] = normal(2 * width, width, gain=0.3)
        weights[f"table {layer}"] = normal(width, width, gain=0.3)
        weights[f"bias {layer}"] = np.zeros(width, np.float32)
    return weights


def odds_of(weights: Weights, inputs: Floats) -> Floats:
    """Log odds, (rows, columns, OUTPUTS), for one table."""
    present = np.ones((1, *inputs.shape[:2], 1), np.float32)
    odds: Floats = Pass(weights, inputs[None], present).forward()[0]
    return odds


@dataclass(slots=True)
class Pass:
    """One run over a batch of tables, which remembers what the gradients need.

    `features` is (tables, rows, columns, features). Smaller tables are padded at the bottom and
    on the right, where `present`, of shape (tables, rows, columns, 1), is 0.
    """

    weights: Weights
    features: Floats
    present: Floats
    dropout: Floats | None = None
    """A factor for each unit of each slot's first state."""
    _steps: list[tuple[Floats, ...]] = field(default_factory=list)

    def forward(self) -> Floats:
        """Log odds, (tables, rows, columns, OUTPUTS)."""
        weights = self.weights
        per_row, per_column = self._shares()
        state = _times(self.features, weights["input"]) + weights["input bias"]
        state = np.maximum(state, 0, out=state)
        state *= self.present if self.dropout is None else self.present * self.dropout

        for layer in self._layers():
            row_means = state.sum(axis=2, keepdims=True) * per_row
            column_means = state.sum(axis=1, keepdims=True) * per_column
            rows = np.concatenate([row_means, state[:, :, :1]], axis=-1)
            columns = np.concatenate([column_means, state[:, :1]], axis=-1)
            table = row_means.sum(axis=1, keepdims=True) * per_column

            near = state.reshape(-1, state.shape[-1]) @ weights[f"near {layer}"]
            change, *messages = near.reshape(-1, *state.shape)
            for (to, source), message in zip(_NEIGHBOURS, messages, strict=True):
                change[to] += message[source]
            overall = _times(table, weights[f"table {layer}"]) + weights[f"bias {layer}"]
            change += _times(rows, weights[f"row {layer}"]) + overall
            change += _times(columns, weights[f"column {layer}"])
            np.maximum(change, 0, out=change)
            change *= self.present

            self._steps.append((state, rows, columns, table, change))
            state = state + change

        self._steps.append((state,))
        return _times(state, weights["output"]) + weights["output bias"]

    def backward(self, outputs: Floats) -> Weights:
        """The gradient of each weight, given that of each output of `forward`."""
        weights = self.weights
        per_row, per_column = self._shares()
        (state,) = self._steps[-1]
        width = state.shape[-1]
        gradients = {"output": _outer(state, outputs), "output bias": outputs.sum(axis=(0, 1, 2))}
        slope = _times(outputs, weights["output"].T)

        for layer in reversed(self._layers()):
            state, rows, columns, table, change = self._steps[layer]
            near = np.zeros((1 + len(_NEIGHBOURS), *state.shape), state.dtype)
            own = np.multiply(slope, change > 0, out=near[0])
            for (to, source), message in zip(_NEIGHBOURS, near[1:], strict=True):
                message[source] = own[to]
            near = near.reshape(len(near), -1, width)
            by_row, by_column = own.sum(axis=2, keepdims=True), own.sum(axis=1, keepdims=True)
            by_table = by_row.sum(axis=1, keepdims=True)

            gradients[f"near {layer}"] = state.reshape(-1, width).T @ near
            gradients[f"row {layer}"] = _outer(rows, by_row)
            gradients[f"column {layer}"] = _outer(columns, by_column)
            gradients[f"table {layer}"] = _outer(table, by_table)
            gradients[f"bias {layer}"] = by_table.sum(axis=(0, 1, 2))

            from_rows = _times(by_row, weights[f"row {layer}"].T)
            from_columns = _times(by_column, weights[f"column {layer}"].T)
            from_table = _times(by_table, weights[f"table {layer}"].T) * per_column
            slope += (near @ weights[f"near {layer}"].mT).sum(axis=0).reshape(state.shape)
            slope += (from_rows[..., :width] + from_table) * per_row
            slope += from_columns[..., :width] * per_column
            slope[:, :, :1] += from_rows[..., width:]
            slope[:, :1] += from_columns[..., width:]

        slope *= self._steps[0][0] > 0
        if self.dropout is not None:
            slope *= self.dropout
        gradients["input"] = _outer(self.features, slope)
        gradients["input bias"] = slope.sum(axis=(0, 1, 2))
        return gradients

    def _layers(self) -> list[int]:
        return list(takewhile(lambda layer: f"near {layer}" in self.weights, count()))

    def _shares(self) -> tuple[Floats, Floats]:
        """For each table, one over the slots in a row, and one over those in a column."""
        return (
            1 / self.present[:, :1].sum(axis=2, keepdims=True),
            1 / self.present[:, :, :1].sum(axis=1, keepdims=True),
        )


def _times(slots: Floats, matrix: Floats) -> Floats:
    product: Floats = slots.reshape(-1, slots.shape[-1]) @ matrix
    return product.reshape(*slots.shape[:-1], -1)


def _outer(left: Floats, right: Floats) -> Floats:
    return left.reshape(-1, left.shape[-1]).T @ right.reshape(-1, right.shape[-1])
