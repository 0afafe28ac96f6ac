"""Roles as arrays. A table's cells that got the same answers are one unit, with a weight.

Most cells of a table are alike in that way, so a million cells make a few ten thousand units.
"""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import compress

import numpy as np

from annotator.agreement.cells import counted_slots, load_grids
from annotator.agreement.ratings import NO_CLASS, Integers
from annotator.agreement.reliability import CLASSES
from extraction.labels import ROLE_CODES

ROLE_CLASSES = np.full(256, NO_CLASS)
ROLE_CLASSES[[ord(ROLE_CODES[name]) for name in CLASSES["cells"]]] = range(len(CLASSES["cells"]))


@dataclass(frozen=True)
class Cells:
    """Answer `answer[i]` gives `unit[i]` the role `role[i]`. The rest have a row for each unit."""

    answer: Integers
    unit: Integers
    role: Integers
    table: Integers
    weight: Integers


def read_cells(table_ids: Integers, table: Integers, roles: Sequence[str]) -> Cells:
    """Answer `i` gives the `roles[i]`, if any, to the table `table_ids[table[i]]`."""
    answers_of = defaultdict(list)
    for row, pk in compress(enumerate(table_ids[table].tolist()), roles):
        answers_of[pk].append(row)

    patterns: list[str] = []
    answers: list[int] = []
    weights: list[int] = []
    for pk, grid in load_grids(answers_of):
        rows = answers_of[pk]
        columns = zip(*[roles[row] for row in rows], strict=True)
        counts = Counter(compress(columns, counted_slots(grid)))
        patterns += map("".join, counts)
        answers += rows * len(counts)
        weights += counts.values()

    sizes = np.array([len(pattern) for pattern in patterns], np.int64)
    answer, unit = np.array(answers, np.int64), np.repeat(np.arange(len(sizes)), sizes)
    role = ROLE_CLASSES[np.frombuffer("".join(patterns).encode(), np.uint8)]
    tables, judged = table[answer[sizes.cumsum() - sizes]], role != NO_CLASS
    return Cells(answer[judged], unit[judged], role[judged], tables, np.array(weights, np.int64))
