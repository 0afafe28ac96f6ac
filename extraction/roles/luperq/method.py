"""The `luperq` estimator."""

from dataclasses import dataclass
from typing import Final

import numpy as np

from extraction.evaluation.scores import label_f1
from extraction.features.outline import Outline, outline_of
from extraction.roles.clusterer import Clusterer, Posed, Steps
from extraction.roles.estimator import Floats, Ints, by_cell, likeliest_roles
from extraction.roles.luperq.attributes import cell_vectors
from extraction.roles.luperq.clusters import denoise, name_clusters
from extraction.roles.luperq.energy import (
    DISTANCES,
    FAMILIES,
    Energy,
    cluster_problem,
    scaled_distances,
)
from extraction.roles.sampling.samplers import LOCAL_DEFAULT
from extraction.roles.sampling.solver import Solver
from extraction.tables.table import Table

# Each pair of cells has a coupler, so the outline is kept to 24 x 24: 165,600 of them.
_MOST_LINES: Final = 24


@dataclass(frozen=True, slots=True)
class _Cleaned:
    table: Table
    titles: list[int]
    outline: Outline
    vectors: Floats


@dataclass
class LuperQ(Clusterer):
    """The defaults are the paper's best. Fitting runs its grid search, which overrides them."""

    distance: str = "correlation"
    family: str = "sinusoid"
    reflected: bool = True
    tau: float = 0.7
    search_tables: int = 100

    def pose(self, table: Table) -> Posed | None:
        cleaned = _clean(table)
        if cleaned is None:
            return None
        distance, *energy = getattr(
            self, "chosen_", (self.distance, self.family, self.reflected, self.tau)
        )
        distances = scaled_distances(cleaned.vectors, distance)
        return _pose(cleaned, distances, Energy(*energy))

    def _fit(self, tables: list[Table], roles: list[str], sites: list[str]) -> None:
        """As in the paper: first the energy, under the Euclidean distance, then the distance."""
        drawn = np.random.default_rng(self.seed).permutation(len(tables))[: self.search_tables]
        sample = [(cleaned, roles[place]) for place in drawn if (cleaned := _clean(tables[place]))]
        if not sample:
            return
        # The search solves thousands of problems, so it never goes to a remote sampler.
        solver = Solver(LOCAL_DEFAULT, self.seed)

        def scores(distance: str, energies: list[Energy]) -> Floats:
            each = [_f1_of_each(*judged, distance, energies, solver) for judged in sample]
            return np.asarray(np.mean(each, axis=0))

        energies = [
            Energy(name, reflected, tau)
            for name, family in FAMILIES.items()
            for reflected in (False, True)
            for tau in family.taus
        ]
        by_energy = scores("euclidean", energies)
        energy = energies[by_energy.argmax()]
        distinct = {metric: name for name, metric in DISTANCES.items()}
        by_metric = {metric: float(scores(name, [energy])[0]) for metric, name in distinct.items()}
        by_distance = {name: by_metric[metric] for name, metric in DISTANCES.items()}

        self.chosen_ = (max(by_distance, key=by_distance.__getitem__), *energy)
        self.search_ = [
            *(
                ("euclidean", *tried, float(f1))
                for tried, f1 in zip(energies, by_energy, strict=True)
            ),
            *((distance, *energy, f1) for distance, f1 in by_distance.items()),
        ]


def _clean(table: Table) -> _Cleaned | None:
    titles = _title_rows(table)
    outline = outline_of(table, skip_rows=titles, most_lines=_MOST_LINES)
    if not outline.texts:
        return None
    return _Cleaned(table, titles, outline, cell_vectors(table, outline))


def _title_rows(table: Table) -> list[int]:
    """The rows that one cell with text fills from side to side."""
    width = table.grid.shape[1]
    return [
        row
        for span in table.grid.spans
        if span.columns == width > 1 and table.grid.rows[span.row][0]
        for row in range(span.row, span.row + span.rows)
    ]


def _pose(cleaned: _Cleaned, distances: Floats, energy: Energy) -> Posed:
    outline = cleaned.outline
    spin_of = np.arange(len(outline.texts)).reshape(outline.shape)

    def read(spins: Ints) -> Steps:
        raw = spins[spin_of] == spins[0]
        denoised = denoise(raw)
        probabilities = outline.spread(name_clusters(denoised).astype(float))
        # A title heads the rows below it. With none below, it is a note.
        probabilities[[row for row in cleaned.titles if row < outline.rows[-1]]] = 1
        return Steps(outline, raw, denoised, probabilities)

    return Posed(cluster_problem(distances, spin_of.size, energy), spin_of, read)


def _f1_of_each(
    cleaned: _Cleaned, gold: str, distance: str, energies: list[Energy], solver: Solver
) -> Floats:
    distances = scaled_distances(cleaned.vectors, distance)
    posed = [_pose(cleaned, distances, energy) for energy in energies]
    answers = [spins * spins[0] for spins in solver.solve_all(each.problem for each in posed)]
    # Most energies agree on the clusters, which are then read once.
    roles = {
        key: likeliest_roles(by_cell(posed[0].read(spins).probabilities, cleaned.table.grid))
        for key, spins in {spins.tobytes(): spins for spins in answers}.items()
    }
    return label_f1([gold] * len(answers), [roles[spins.tobytes()] for spins in answers])
