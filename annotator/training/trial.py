"""Trying the active models on pasted HTML. Nothing of it is stored."""

from typing import Final

from annotator.models import Project, Run
from annotator.training.active import assistant_for
from extraction.errors import LimitError
from extraction.pipeline.extracted import ExtractedTable
from extraction.pipeline.extracting import Extractor
from extraction.sources.page import Page, Problem
from extraction.tables.reading import read_tables
from extraction.tables.table import Table

MOST_TABLES: Final = 200
MOST_SLOTS: Final = 20_000


def try_models(*, project: Project, html: str) -> list[ExtractedTable | Problem]:
    """What `extract --all` gives with the project's active models."""
    page = Page("The pasted HTML", html)
    # This runs in the web process, where judges are waiting.
    shapes = [table.grid.shape for table in read_tables(page) if isinstance(table, Table)]
    if len(shapes) > MOST_TABLES or sum(rows * columns for rows, columns in shapes) > MOST_SLOTS:
        raise LimitError(
            f"This page takes up to {MOST_TABLES} tables and {MOST_SLOTS:,} slots. "
            "For more, download the models and run `tablegold extract --model`."
        )
    genuine, roles = (assistant_for(project, task).model for task in Run.Task.values)
    return Extractor(genuine.estimator, roles.estimator, genuine.types or roles.types)([page])
