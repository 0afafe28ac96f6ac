"""A table with all that `extract` found out about it."""

from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from extraction.grid import Grid, Span
from extraction.labels import Labels, role_rows
from extraction.sources.gold_jsonl import PREDICTED, gold_record
from extraction.tables.context import Context

if TYPE_CHECKING:
    from collections.abc import Mapping

    from pandas import DataFrame

    from extraction.records.record import Records


@dataclass(slots=True, repr=False)
class ExtractedTable:
    """What was not asked for is `None`."""

    id: Any
    url: str | None
    site: str
    page: str | None
    """`None` for a table that came without a page."""
    table_index: int
    frozen_grid: Grid
    context: Context | None
    extra: Mapping[str, Any]
    html: str | None = None
    labels: Labels | None = None
    genuine_probability: float | None = None
    reading: Records | None = None
    """The records, with their key, title, notes and footnote marks."""

    def __repr__(self) -> str:
        return "<ExtractedTable {}, {} x {}>".format(self.id, *self.frozen_grid.shape)

    @property
    def grid(self) -> list[list[str]]:
        return self.frozen_grid.rows

    @property
    def spans(self) -> tuple[Span, ...]:
        return self.frozen_grid.spans

    @property
    def genuine(self) -> bool | None:
        return self.labels.genuine if self.labels else None

    @property
    def type(self) -> str | None:
        return self.labels.type if self.labels else None

    @property
    def roles(self) -> list[list[str | None]] | None:
        if self.labels is None or self.labels.roles is None:
            return None
        return role_rows(self.labels.roles, self.frozen_grid.shape[1])

    @property
    def records(self) -> list[dict[str, str]] | None:
        return self.reading.records if self.reading else None

    @property
    def key_column(self) -> int | None:
        return self.reading.key_column if self.reading else None

    def to_dataframe(self) -> DataFrame:
        """The records, or the grid if there are none. Each value stays a string."""
        from pandas import DataFrame

        if self.reading and self.reading.records:
            return DataFrame(self.reading.records, columns=self.reading.fields)
        return DataFrame(self.grid)

    def to_dict(self) -> dict[str, Any]:
        """As a line of `tablegold extract` has it."""
        record = gold_record(
            id=self.id,
            url=self.url,
            site=self.site,
            page=self.page,
            table_index=self.table_index,
            html=self.html,
            grid=self.frozen_grid,
            labels=self.labels,
            origin=PREDICTED if self.labels else None,
            extra=self.extra,
        )
        record["genuine_probability"] = self.genuine_probability
        record["key_column"] = self.key_column
        record["records"] = self.records
        if self.reading and (footnotes := self.reading.footnotes):
            record["footnotes"] = [
                {"record": number, "field": field, "marks": list(marks)}
                for number, field, marks in footnotes
            ]
        record["context"] = self.context
        return record
