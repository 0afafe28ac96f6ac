"""Answers for gold tables from models that did not see their sites."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any

import numpy as np

from annotator.models import Run
from annotator.training.answers import Answer, ask
from annotator.training.methods import estimator_for
from annotator.training.snapshots import Example
from extraction.errors import TablegoldError
from extraction.evaluation.folds import site_folds, splits
from extraction.roles.sampling.job import SamplerError


@dataclass
class HeldOut:
    """By place among the examples. A table has no answer if no model could be fitted for it."""

    answers: dict[int, Answer] = field(default_factory=dict)
    saw_site: set[int] = field(default_factory=set)

    def clean(self) -> dict[int, Answer]:
        return {place: a for place, a in sorted(self.answers.items()) if place not in self.saw_site}


@dataclass(frozen=True)
class Trainer:
    """Fits one run's method on parts of one snapshot."""

    run: Run
    examples: list[Example]
    inputs: Any

    @property
    def training(self) -> list[int]:
        return [place for place, example in enumerate(self.examples) if example.trains]

    def fit(self, places: Sequence[int], calibrated: bool = True) -> Any:
        chosen = [self.examples[place] for place in places]
        if not chosen:
            raise TablegoldError(
                "All of the gold is on test sites, which no run may train on. "
                "Judge tables from other sites."
            )
        targets, sites = [e.target for e in chosen], [e.sites[0] for e in chosen]
        estimator = estimator_for(self.run)
        if not calibrated and "calibrate" in estimator.get_params():
            estimator.set_params(calibrate=False)  # Quicker, and the answers are the same.
        return estimator.fit(self._inputs(places), targets, sites)

    def answer(
        self, estimator: Any, trained_on: Sequence[int], places: Sequence[int], into: HeldOut
    ) -> None:
        seen = {site for place in trained_on for site in self.examples[place].sites}
        answers = ask(self.run.task, estimator, self._inputs(places))
        into.answers.update(zip(places, answers, strict=True))
        into.saw_site.update(p for p in places if not seen.isdisjoint(self.examples[p].sites))

    def folds(self) -> Iterator[tuple[list[int], list[int]]]:
        """The places to train on and to answer for. Test sites are in neither."""
        places = self.training
        if not places:
            return
        examples = [self.examples[place] for place in places]
        verdicts = [e.target for e in examples] if self.run.task == Run.Task.GENUINE else None
        sites = [example.sites[0] for example in examples]
        folds = site_folds(sites, self.run.folds, verdicts=verdicts, seed=self.run.seed)
        for train, test in splits(folds):
            # A duplicate would bring a held-out site into the training.
            held = {sites[index] for index in test}
            kept = [index for index in train if held.isdisjoint(examples[index].sites)]
            yield [places[index] for index in kept], [places[index] for index in test]

    def cross_validate(self, before_fold: Callable[[int], None], share: float = 1.0) -> HeldOut:
        """With a `share` below 1, each fold learns from a random part of its tables."""
        held_out = HeldOut()
        for number, (train, test) in enumerate(self.folds(), 1):
            before_fold(number)
            drawn = np.random.default_rng(self.run.seed).permutation(train)
            train = sorted(drawn[: round(share * len(train))].tolist())
            try:
                estimator = self.fit(train, calibrated=share == 1)
            except SamplerError:
                raise
            except TablegoldError:
                continue  # The other sites lack a class. The run's note counts what is unscored.
            self.answer(estimator, train, test, held_out)
        return held_out

    def _inputs(self, places: Sequence[int]) -> Any:
        if isinstance(self.inputs, np.ndarray):
            return self.inputs[list(places)]
        return [self.inputs[place] for place in places]
