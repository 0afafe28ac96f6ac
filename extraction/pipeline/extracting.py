"""From pages to extracted tables: grid, verdict, roles, records."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any, Final

from extraction.errors import TablegoldError
from extraction.labels import Labels
from extraction.pipeline.extracted import ExtractedTable
from extraction.sources.page import Page, Problem
from extraction.tables.reading import read_tables
from extraction.tables.table import Table

NO_ROLES: Final = "none"
"""In place of a method for roles, to get verdicts alone."""


@dataclass(frozen=True)
class Extractor:
    """The models to run. Without any, it gives grids."""

    genuine: Any = None
    roles: Any = None
    types: Any = None
    every_table: bool = True
    html: bool = False
    context: bool = True

    def __call__(self, pages: Sequence[Page]) -> list[ExtractedTable | Problem]:
        if self.genuine is None:
            # With no model to call, each tree is freed before the next is built, which is faster.
            return [
                item if isinstance(item, Problem) else self._extracted(item, None)
                for page in pages
                for item in read_tables(_unlabelled(page))
            ]
        found = [item for page in pages for item in read_tables(_unlabelled(page))]
        tables = [item for item in found if isinstance(item, Table)]
        probabilities = self.genuine.predict_proba(tables)[:, 1].tolist() if tables else []

        kept = {
            table: self._extracted(table, probability)
            for table, probability in zip(tables, probabilities, strict=True)
            if self.every_table or probability > 0.5
        }
        if self.roles is not None and kept:
            self._add_records(kept)
        results = (item if isinstance(item, Problem) else kept.get(item) for item in found)
        return [result for result in results if result is not None]

    def _extracted(self, table: Table, probability: float | None) -> ExtractedTable:
        return ExtractedTable(
            id=table.id,
            url=table.url,
            site=table.site,
            page=None if table.page.bare else table.page.name,
            table_index=table.index,
            frozen_grid=table.grid,
            context=table.context if self.context else None,
            extra=table.entry.extra if table.entry else {},
            html=table.html if self.html else None,
            labels=None if probability is None else Labels(probability > 0.5),
            genuine_probability=None if probability is None else round(probability, 6),
        )

    def _add_records(self, extracted: dict[Table, ExtractedTable]) -> None:
        from extraction.records.kinds import table_type
        from extraction.records.reading import read_records

        tables = list(extracted)
        predicted = self.roles.predict(tables)
        kinds = [None] * len(tables)
        if self.types:
            derived = list(
                map(table_type, (table.grid for table in tables), predicted, strict=True)
            )
            kinds = self.types.predict(tables, derived)
        for table, roles, kind in zip(tables, predicted, kinds, strict=True):
            result = extracted[table]
            result.reading = read_records(table.grid, roles, kind, table.cells, result.context)
            result.labels = Labels(result.genuine, result.reading.type, roles)


def _unlabelled(page: Page) -> Page:
    """Labels are ignored here, so those that do not fit their grid are no fault either."""
    if not page.entries or not any(entry.roles_shape for entry in page.entries):
        return page
    return replace(page, entries=tuple(replace(e, roles_shape=None) for e in page.entries))


def make_extractor(
    *,
    every_table: bool = False,
    grid_only: bool = False,
    models: Iterable[str | Path] = (),
    roles: str | None = None,
    html: bool = False,
    context: bool = False,
) -> Extractor:
    """Load the models once. A task that no file is given for gets the built-in one.

    Grids alone come without their context, unless `context` asks for it.
    """
    models = list(models)
    if grid_only:
        if models or roles:
            raise TablegoldError("Grids alone need no model, so give no model and no method.")
        return Extractor(html=html, context=context)

    loaded = _load(models)
    if roles and "roles" in loaded and roles != loaded["roles"].method:
        raise TablegoldError(
            f"The model for roles is of the method {loaded['roles'].method}, not {roles}."
        )
    types = next((model.types for model in loaded.values() if model.types), None)
    return Extractor(_genuine(loaded), _roles(loaded, roles), types, every_table, html)


def _load(paths: list[str | Path]) -> dict[str, Any]:
    if not paths:
        return {}
    from extraction.pipeline.model_files import load_model

    loaded = {model.task: model for model in map(load_model, paths)}
    if len(loaded) < len(paths):
        raise TablegoldError("Give at most one model for each task: genuine and roles.")
    return loaded


def _genuine(loaded: dict[str, Any]) -> Any:
    if "genuine" in loaded:
        return loaded["genuine"].estimator
    from extraction.genuine.starter import starter_model

    return starter_model()


def _roles(loaded: dict[str, Any], method: str | None) -> Any:
    if "roles" in loaded:
        return loaded["roles"].estimator
    if method == NO_ROLES:
        return None
    from extraction.roles.methods import DEFAULT, make_estimator

    estimator = make_estimator(method or DEFAULT)
    if estimator.needs_gold:
        raise TablegoldError(
            f"The method {method} must be fitted first: run `tablegold fit GOLD --task roles "
            f"--method {method} -o FILE`, and give that file as a model."
        )
    return estimator
