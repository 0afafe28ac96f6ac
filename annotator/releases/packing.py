"""The files of a release, written into its archive."""

from collections.abc import Callable, Iterable, Iterator
from datetime import datetime
from typing import Final

import orjson

from annotator.corpus.rendering import screenshot_of
from annotator.models import Project
from annotator.releases.answers import judge_names, write_answers
from annotator.releases.archive import Archive
from annotator.releases.card import Card
from annotator.releases.croissant import croissant
from annotator.releases.formats import ALWAYS_RELEASED, FORMATS
from annotator.releases.freezing import Frozen
from annotator.releases.ledger import public_rows
from annotator.releases.listing import Listed
from annotator.releases.options import ReleaseOptions
from annotator.releases.pages import PageWriter
from annotator.releases.sheets import write_csv

MANY_FILES: Final = ("jsonl/pages/", "images/")

Step = Callable[[int, int, str], None]


def pack(
    *,
    archive: Archive,
    project: Project,
    frozen: Frozen,
    options: ReleaseOptions,
    version: int,
    created: datetime,
    step: Step,
) -> str:
    """Write everything, and give the data card. The same arguments give the same bytes."""
    formats = [name for name in FORMATS if name in (*ALWAYS_RELEASED, *options.formats)]
    pages = PageWriter(archive, "jsonl/")
    done, total = 0, len(formats) * frozen.counts["occurrences"]

    def listed(tables: Iterable[Listed], message: str) -> Iterator[Listed]:
        nonlocal done
        for table in tables:
            step(done := done + 1, total, message)
            yield pages.add_page(table) if options.pages else table

    files = {}
    for name in formats:
        for split, tables in frozen.splits.items():
            path = f"{name}/{split}{FORMATS[name].suffix}"
            with archive.member(path) as file:
                FORMATS[name].write(listed(tables, f"Writing {path}"), file)
            files[name, split] = path, archive.checksums[path]

    step(done, total, "Writing the data card")
    images = _add_screenshots(archive, frozen) if options.screenshots else None
    names = judge_names(project, pseudonyms=options.answers != "names")
    if options.answers != "none":
        with archive.member("answers.jsonl") as file:
            answered = write_answers(frozen.ledger, names, file)
        frozen.ledger[:] = [each._replace(answers=each.table in answered) for each in frozen.ledger]
    with archive.member("ledger.csv") as file:
        write_csv(public_rows(frozen.ledger), file)
    for number, text in project.guidelines.order_by("version").values_list("version", "text"):
        archive.add(f"guidelines/version-{number}.md", text.encode())

    card = Card(project, options, frozen.counts, created, formats, names, len(pages.paths), images)
    text = card.text()
    archive.add("README.md", (card.front_matter() + text).encode())
    metadata = croissant(
        title=card.title,
        summary=card.summary,
        version=version,
        created=created,
        options=options,
        files=files,
    )
    archive.add("croissant.json", orjson.dumps(metadata, option=orjson.OPT_INDENT_2))
    sums = [f"{each.sha256}  {path}\n" for path, each in sorted(archive.checksums.items())]
    archive.add("SHA256SUMS", "".join(sums).encode())
    return text


def _add_screenshots(archive: Archive, frozen: Frozen) -> int:
    """Give the number of tables that have one."""
    pictured = 0
    for account in frozen.ledger:
        if account.splits and (image := screenshot_of(account.table_id)):
            pictured += 1
            verdict = "genuine" if account.genuine else "layout"
            for split in account.splits.split("+"):
                archive.add(f"images/{split}/{verdict}/{account.table}.png", image)
    return pictured
