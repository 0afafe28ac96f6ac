"""What the built-in weights learn from.

Three fifths of the sites of each cell set, and of Wikipedia's tables, are used as they are and in
other shapes, markup and scripts. The other sites are kept for scoring.
"""

from itertools import compress
from typing import NamedTuple

import numpy as np

from extraction.evaluation.folds import site_folds
from extraction.features.cells import cell_features
from extraction.roles.estimator import gold_signs
from extraction.roles.examples import Example, inputs_of, make_examples
from extraction.roles.quantum.learning import Schedule, learn
from extraction.sources.reading import read_pages
from extraction.tables.reading import read_tables
from extraction.tables.table import Table
from tests.benchmarks.role_weights.sheets import (
    Sheet,
    dressed,
    in_another_script,
    reshaped,
    with_gaps,
    with_title,
)
from tests.benchmarks.role_weights.wikipedia import is_matrix, roles_from_markup
from tests.reference import reference_data

SETS = ("ntcir", "imtqa", "saus", "hpi")
TRAINING_FOLDS = 3
# How many tables each source gives as they are, and how many are made from them.
AMOUNTS = {
    "ntcir": (600, 150),
    "imtqa": (1000, 900),
    "saus": (200, 100),
    "hpi": (200, 250),
    "wikipedia": (400, 2200),
}
SCHEDULE = Schedule(epochs=30, most_steps=8000, transposed=0.15)


class Judged(NamedTuple):
    table: Table
    roles: str
    site: str
    fold: int


def read_set(name):
    path = "wikipedia-tables" if name == "wikipedia" else f"cells/{name}"
    pages = read_pages([reference_data() / f"{path}.jsonl.gz"])
    tables = [table for page in pages for table in read_tables(page)]
    sites = [table.site for table in tables]
    roles = (
        map(roles_from_markup, tables) if name == "wikipedia" else [t.labels.roles for t in tables]
    )
    return [
        item
        for item in map(Judged, tables, roles, sites, site_folds(sites), strict=True)
        if item.roles
    ]


def make_weights(sets, schedule=SCHEDULE):
    """The weights, and the sites that they saw."""
    random = np.random.default_rng(0)
    real, made = [], []
    for name, items in sets.items():
        training = [item for item in items if item.fold < TRAINING_FOLDS]
        kept, varied = AMOUNTS[name]
        real += [training[place] for place in np.resize(random.permutation(len(training)), kept)]
        sheets = [(Sheet.of(item.table, item.roles), item) for item in training]
        sheets = [pair for pair in sheets if name not in ("ntcir", "saus") or _is_matrix(pair[0])]
        for place in random.integers(len(sheets), size=varied):
            sheet, source = sheets[place]
            sheet = with_gaps(reshaped(sheet, random), random)
            if random.random() < 0.12 and sheet.texts.shape[1] > 1:
                sheet = with_title(sheet, max(sheets[place - 1][0].texts[0], key=len))
            made.append((sheet, source))

    foreign = random.random(len(made)) < 0.3
    known = [item for pair in compress(made, ~foreign) for item in _dress(*pair, random)]
    tables, roles, sites, _ = zip(*real, *known, strict=True)
    examples, wording = make_examples(tables, roles, sites)

    # Made-up words must not enter the wording, which is why they come after it.
    for sheet, source in compress(made, foreign):
        for table, gold, site, _ in _dress(in_another_script(sheet, random), source, random):
            features = cell_features(table)
            signs = features.outline.select(gold_signs(gold, table.grid.shape))
            examples.append(Example(inputs_of(features, wording), signs, site))
    weights = {**learn(examples, schedule, seed=0), "wording": wording}
    return weights, {example.site for example in examples}


def _is_matrix(sheet):
    """Two sets make a label of any stub. They are varied only where ours would be one too."""
    header = int(sheet.label_rows.argmin())
    return header > 0 and sheet.texts.shape[1] > 1 and is_matrix(sheet.texts, header)


def _dress(sheet, source, random):
    """One table, or none if its spans do not survive."""
    if (sheet.texts != "").any():
        table = dressed(sheet, random)
        if table.grid.shape == sheet.texts.shape:
            yield source._replace(table=table, roles=sheet.roles)
