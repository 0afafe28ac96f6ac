"""Fitting the network to gold, by AdamW on the log loss of roles and of neighbours' agreement."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Final

import numpy as np

from extraction.roles.estimator import Floats, sigmoid
from extraction.roles.examples import INPUTS, Example
from extraction.roles.quantum.network import OUTPUTS, Pass, Weights, initial_weights

_BATCH_SLOTS: Final = 600
_WARM_UP: Final = 0.05


@dataclass(frozen=True, slots=True)
class Schedule:
    epochs: int
    width: int = 48
    layers: int = 2
    most_steps: int = 4000
    rate: float = 0.004
    decay: float = 0.1
    dropout: float = 0.1
    feature_dropout: float = 0.1
    transposed: float = 0.4
    """The share of tables that are shown transposed."""


def learn(examples: Sequence[Example], schedule: Schedule, seed: int) -> Weights:
    random = np.random.default_rng(seed)
    weights = initial_weights(len(INPUTS), schedule.width, schedule.layers, random)
    optimiser = _AdamW(weights, schedule.decay)
    slots = sum(example.signs.size for example in examples)
    steps = min(schedule.epochs * max(slots // _BATCH_SLOTS, 4), schedule.most_steps)

    batches = _batches(examples, schedule.transposed, random)
    for step in range(steps):
        features, present, targets, shares = _padded(next(batches))
        # Whole features go missing from a table, as markup and known words do on new sites.
        features[..., :-1] *= _kept(
            (len(features), 1, 1, len(INPUTS) - 1), schedule.feature_dropout, random
        )
        dropout = _kept((*present.shape[:3], schedule.width), schedule.dropout, random)
        run = Pass(weights, features, present, dropout)
        gradients = run.backward((sigmoid(run.forward()) - targets) * shares)

        progress = (step + 1) / (steps + 1)
        optimiser.step(gradients, schedule.rate * min(progress / _WARM_UP, 1 - progress))
    return weights


def _kept(shape: tuple[int, ...], dropout: float, random: np.random.Generator) -> Floats:
    return (random.random(shape, np.float32) >= dropout) * np.float32(1 / (1 - dropout))


def _batches(
    examples: Sequence[Example], transposed: float, random: np.random.Generator
) -> Iterator[list[Example]]:
    """Without end. Tables of like shape go together, which keeps padding small."""
    views = [(example, example.transposed()) for example in examples]
    while True:
        turns = random.random(len(views)) < transposed
        chosen = [view[turn] for view, turn in zip(views, turns.tolist(), strict=True)]
        shapes = np.log([example.signs.shape for example in chosen])
        shapes += random.normal(0, 0.12, shapes.shape)
        batches: list[list[Example]] = [[]]
        slots = 0
        for place in np.lexsort((shapes[:, 0], np.round(shapes[:, 1] * 2.5))).tolist():
            if slots >= _BATCH_SLOTS:
                batches.append([])
                slots = 0
            batches[-1].append(chosen[place])
            slots += chosen[place].signs.size
        yield from (batches[place] for place in random.permutation(len(batches)))


def _padded(batch: list[Example]) -> tuple[Floats, Floats, Floats, Floats]:
    """Features, presence, each output's target, and its share of the loss."""
    shape = (len(batch), *np.max([example.signs.shape for example in batch], axis=0))
    features = np.zeros((*shape, len(INPUTS)), np.float32)
    present = np.zeros((*shape, 1), np.float32)
    signs = np.zeros((*shape, len(OUTPUTS)), np.float32)
    for place, example in enumerate(batch):
        rows, columns = example.signs.shape
        features[place, :rows, :columns] = example.inputs
        present[place, :rows, :columns] = 1
        signs[place, :rows, :columns, 0] = example.signs
    signs[:, :, :-1, 1] = signs[:, :, :-1, 0] * signs[:, :, 1:, 0]
    signs[:, :-1, :, 2] = signs[:, :-1, :, 0] * signs[:, 1:, :, 0]

    # Scores are by table, so a slot of a small table matters more than one of a large table.
    shares = np.abs(signs) / np.sqrt(present.sum(axis=(1, 2), keepdims=True))
    return features, present, (signs + 1) / 2, shares


class _AdamW:
    def __init__(self, weights: Weights, decay: float) -> None:
        self.names, self.decay, self.steps = list(weights), decay, 0
        # The weights become views of one array, which a step then updates at once.
        self.flat = np.concatenate([weights[name].ravel() for name in self.names])
        ends = np.cumsum([weights[name].size for name in self.names])
        for name, part in zip(self.names, np.split(self.flat, ends[:-1]), strict=True):
            weights[name] = part.reshape(weights[name].shape)
        self.mean, self.square = np.zeros_like(self.flat), np.zeros_like(self.flat)

    def step(self, gradients: Weights, rate: float) -> None:
        gradient = np.concatenate([gradients[name].ravel() for name in self.names])
        # Clipping keeps one odd batch from undoing what was learned. The offset keeps the
        # moments of unused weights from sinking to subnormal numbers, which are slow.
        gradient *= min(1.0, 10 / (float(np.linalg.norm(gradient)) + 1e-9))
        gradient += 1e-12
        self.steps += 1
        self.mean += 0.1 * (gradient - self.mean)
        self.square += 0.01 * (gradient * gradient - self.square)
        correction = (1 - 0.99**self.steps) ** 0.5 / (1 - 0.9**self.steps)
        self.flat *= 1 - rate * self.decay
        self.flat -= rate * correction * self.mean / (np.sqrt(self.square) + 1e-6)
