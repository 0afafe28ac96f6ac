"""Extraction from end to end, for the library and for the command."""

import warnings
from collections.abc import Callable, Iterable, Iterator
from os import PathLike
from pathlib import Path
from typing import IO, Any

from extraction.errors import InputError, ProblemWarning
from extraction.pipeline.extract_formats import Format
from extraction.pipeline.extract_sources import Source, source_pages
from extraction.pipeline.extracted import ExtractedTable
from extraction.pipeline.extracting import Extractor, make_extractor
from extraction.sources.page import Page, Problem
from extraction.tables.isolation import map_batches


def extract(source: Source | Iterable[Source], **options: Any) -> list[ExtractedTable]:
    """The genuine tables of a path, a URL, markup or bytes, or of several of these.

    Takes the options of `iter_extract`, which gives the same tables one by one.
    """
    return list(iter_extract(source, **options))


def iter_extract(
    source: Source | Iterable[Source],
    *,
    all: bool = False,
    grid_only: bool = False,
    models: Iterable[str | Path] = (),
    roles: str | None = None,
    html: bool = False,
    context: bool = False,
    jobs: int = 0,
    allow_private: bool = False,
    on_problem: Callable[[Problem], object] | None = None,
) -> Iterator[ExtractedTable]:
    """The options are those of `tablegold extract`; with no `jobs`, no process is started.

    Input that cannot be read goes to `on_problem`. Without that it gives a `ProblemWarning`, or an
    `InputError` if not one page could be read.
    """
    extractor = make_extractor(
        every_table=all, grid_only=grid_only, models=models, roles=roles, html=html, context=context
    )
    sources = [source] if isinstance(source, str | bytes | PathLike | Page) else source
    pages = source_pages(sources, allow_private=allow_private)
    results = map_batches(extractor, pages if on_problem else _some_page(pages), jobs)
    yield from _without_problems(results, on_problem or _warn)


def write_extract(
    pages: Iterable[Page | Problem],
    file: IO[bytes],
    *,
    extractor: Extractor,
    format: Format,
    on_problem: Callable[[Problem], object],
    embedded: bool = False,
    jobs: int = 1,
) -> list[str]:
    """Returns the lines in which the format sums up what it wrote, if any."""

    def encode(table: ExtractedTable) -> Any:
        try:
            return format.encode(table)
        except InputError as error:
            return Problem(str(table.id), str(error))

    def work(batch: list[Page]) -> list[Any]:
        pieces = [item if isinstance(item, Problem) else encode(item) for item in extractor(batch)]
        if embedded and format.embedded:
            pieces += map(format.embedded, batch)
        return pieces

    return format.write(_without_problems(map_batches(work, pages, jobs), on_problem), file) or []


def _without_problems[Result](
    results: Iterable[Result | Problem], on_problem: Callable[[Problem], object]
) -> Iterator[Result]:
    for result in results:
        if isinstance(result, Problem):
            on_problem(result)
        else:
            yield result


def _some_page(items: Iterable[Page | Problem]) -> Iterator[Page | Problem]:
    """The same items; but where there are faults and no page at all, the first is raised."""
    items = iter(items)
    held: list[Page | Problem] = []
    for item in items:
        held.append(item)
        if isinstance(item, Page):
            break
    else:
        if faults := [item for item in held if isinstance(item, Problem) and item.fatal]:
            raise InputError(str(faults[0]))
    yield from held
    yield from items


def _warn(problem: Problem) -> None:
    warnings.warn(str(problem), ProblemWarning, stacklevel=4)
