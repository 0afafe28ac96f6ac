"""Which slots count when roles are compared: a spanning cell once, an empty cell not at all."""

from collections.abc import Iterable, Iterator
from itertools import chain

from annotator.models.sql import chunks, id_list, select, stored_grid
from extraction.grid import Grid
from extraction.labels import UNJUDGED


def counted_slots(grid: Grid) -> bytes:
    """A byte for each slot: 1 for the top left slot of a cell with text, else 0."""
    filled = bytes(map(bool, chain.from_iterable(grid.rows)))
    if not grid.spans:
        return filled
    return bytes(filled[slot] and slot == anchor for slot, anchor in enumerate(grid.anchors()))


def load_grids(table_ids: Iterable[int]) -> Iterator[tuple[int, Grid]]:
    query = 'SELECT id, "rows", spans FROM annotator_table WHERE id IN ({})'
    for part in chunks(table_ids):
        for pk, rows, spans in select(query.format(id_list(part))):
            yield pk, stored_grid(rows, spans)


def disputed_slots(versions: Iterable[str], counted: bytes) -> list[int]:
    """The cells that two versions give different roles. An unjudged cell disputes nothing."""
    distinct = set(versions)
    if len(distinct) < 2:
        return []
    return [
        slot
        for slot, roles in enumerate(zip(*distinct, strict=True))
        if counted[slot] and len(set(roles) - {UNJUDGED}) > 1
    ]
