"""Gold JSONL, alone or in a zip with its pages."""

from collections.abc import Iterable
from typing import IO

from annotator.releases.archive import Archive
from annotator.releases.listing import Listed
from annotator.releases.pages import PageWriter
from extraction.sources.gold_jsonl import dump_line, gold_record


def write_jsonl(tables: Iterable[Listed], file: IO[bytes]) -> None:
    for table in tables:
        record = gold_record(
            id=table.id,
            url=table.url,
            site=table.site,
            grid=table.grid,
            labels=table.labels,
            origin=table.origin,
            html=table.html,
            page=table.page,
            table_index=table.table_index,
            extra=table.extra,
        )
        file.write(dump_line(record))


def write_jsonl_with_pages(tables: Iterable[Listed], file: IO[bytes]) -> None:
    with Archive(file) as archive, archive.member("gold.jsonl") as gold:
        write_jsonl(map(PageWriter(archive).add_page, tables), gold)
