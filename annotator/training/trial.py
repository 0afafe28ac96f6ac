"""Trying the active models on pasted HTML. Nothing of it is stored."""

from dataclasses import replace
from typing import Final

from annotator.corpus.preparing import prepare_page
from annotator.judging.exposure import record_exposure
from annotator.models import Exposure, Member, Run
from annotator.training.active import assistant_for
from extraction.errors import LimitError
from extraction.pipeline.extracted import ExtractedTable
from extraction.pipeline.extracting import Extractor
from extraction.sources.page import Page, Problem
from extraction.tables.reading import read_tables
from extraction.tables.table import Table

MOST_TABLES: Final = 200
MOST_SLOTS: Final = 20_000


def try_models(*, member: Member, html: str) -> list[ExtractedTable | Problem]:
    """What `extract --all` gives with the project's active models."""
    page = Page("The pasted HTML", html)
    # This runs in the web process, where judges are waiting.
    shapes = [table.grid.shape for table in read_tables(page) if isinstance(table, Table)]
    if len(shapes) > MOST_TABLES or sum(rows * columns for rows, columns in shapes) > MOST_SLOTS:
        raise LimitError(
            f"This page takes up to {MOST_TABLES} tables and {MOST_SLOTS:,} slots. "
            "For more, download the models and run `tablegold extract --model`."
        )
    # A pasted table may be one of the corpus, whose prediction the member has then seen.
    forms = (prepare_page(replace(page, bare=bare)) for bare in (False, True))
    digests = [found.content.digest for form in forms for found in form.tables]
    known = member.project.tables.filter(digest__in=digests).values_list("pk", flat=True)
    record_exposure(member=member, table_ids=list(known), shown=Exposure.Shown.PREDICTION)

    genuine, roles = (assistant_for(member.project, task).model for task in Run.Task.values)
    return Extractor(genuine.estimator, roles.estimator, genuine.types or roles.types)([page])
