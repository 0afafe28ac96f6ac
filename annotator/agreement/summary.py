"""One question's figures with their words, as JSON. A project and a file get the same."""

from collections.abc import Sequence
from dataclasses import asdict
from typing import Any

import numpy as np

from annotator.agreement.figures import Figures, headline_figures, specific_agreement
from annotator.agreement.judges import judge_figures, pairs_of
from annotator.agreement.ratings import Ratings, number
from annotator.agreement.tallies import Tally
from annotator.agreement.wording import grade, meaning, why_undefined

Json = dict[str, Any]


def in_words(figures: Figures, ratings: Ratings, tally: Tally, unit: str) -> Json:
    """`unit` is `item`, `table` or `cell`."""
    defined = figures.alpha is not None
    return asdict(figures) | {
        "grade": grade(figures.alpha),
        "undefined": None if defined else why_undefined(ratings, tally, unit),
        "meaning": meaning(figures, "item" if unit == "item" else "table") if defined else None,
    }


def summarise(ratings: Ratings, tally: Tally, unit: str, judges: Sequence[Any]) -> Json:
    """`judges` has what to call each judge's number."""
    by_judge = [
        asdict(each) | {"judge": judges[each.judge]} for each in judge_figures(ratings, tally)
    ]
    pairs = [
        vars(pair) | {"first": judges[pair.first], "second": judges[pair.second]}
        for pair in pairs_of(ratings)
    ]
    chosen = tally.chosen.sum(axis=0)
    classes = [
        {"name": name, "ratings": int(count), "specific_agreement": number(specific)}
        for name, count, specific in zip(
            ratings.classes, chosen, specific_agreement(tally), strict=True
        )
    ]
    kappas = [pair["cohen_kappa"] for pair in pairs if pair["cohen_kappa"] is not None]
    return in_words(headline_figures(ratings, tally), ratings, tally, unit) | {
        "cohen_kappa": float(np.mean(kappas)) if kappas else None,
        "judges": len(by_judge),
        "classes": classes,
        "by_judge": by_judge,
        "pairs": pairs,
    }
