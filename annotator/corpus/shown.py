"""The occurrence that stands for a table: the first that has a page, or else the first."""

from collections.abc import Sequence

from annotator.models.sql import Row, id_list, select

SHOWN = """
    SELECT {columns}
    FROM annotator_table t JOIN annotator_occurrence o ON o.id = COALESCE(
        (SELECT id FROM annotator_occurrence
            WHERE table_id = t.id AND page_id IS NOT NULL ORDER BY page_id, id LIMIT 1),
        (SELECT id FROM annotator_occurrence WHERE table_id = t.id ORDER BY page_id, id LIMIT 1)
    )
    WHERE t.id IN ({ids})
"""


def select_shown(columns: str, table_ids: Sequence[int]) -> list[Row]:
    """Columns of each table `t` and of its occurrence `o`, in no order."""
    return select(SHOWN.format(columns=columns, ids=id_list(table_ids)))
