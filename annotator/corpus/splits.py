"""Train, validation and test. A site's split follows from its name alone, so it never changes."""

from collections import defaultdict
from collections.abc import Iterable
from functools import lru_cache
from hashlib import sha256
from typing import Final

from annotator.models import Occurrence
from annotator.models.sql import chunks

TRAIN: Final = "train"
VALIDATION: Final = "validation"
TEST: Final = "test"
SHARES: Final = {TRAIN: 70, VALIDATION: 15, TEST: 15}
"""Of sites, in percent."""

_BY_PERCENTILE: Final = [split for split, share in SHARES.items() for _ in range(share)]


@lru_cache(maxsize=4096)
def split_of(site: str) -> str:
    return _BY_PERCENTILE[int.from_bytes(sha256(site.encode()).digest()[:8]) % 100]


def table_split(sites: Iterable[str]) -> str:
    """The split of a table with these sites: test only if all of them are test sites."""
    splits = set(map(split_of, sites))
    return next(split for split in SHARES if split in splits)


def sites_of(table_ids: Iterable[int]) -> dict[int, set[str]]:
    """The sites on which each table occurs."""
    sites = defaultdict(set)
    for chunk in chunks(table_ids):
        found = Occurrence.objects.filter(table__in=chunk).values_list("table", "site")
        for table_id, site in found.distinct():
            sites[table_id].add(site)
    return dict(sites)
