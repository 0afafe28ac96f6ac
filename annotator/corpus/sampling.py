"""Seeded random samples."""

from collections import Counter
from collections.abc import Iterable
from hashlib import sha256


def draw(
    population: Iterable[tuple[int, str, str]],
    *,
    seed: int,
    size: int | None = None,
    site_cap: int | None = None,
    taken: Counter[str] | None = None,
) -> list[int]:
    """Draw from tables given as (id, digest, site). `taken` counts towards each site's cap.

    A table's rank follows from the seed and its content. So the order of the imports does not
    matter, and a larger sample with the same seed holds the smaller one.
    """
    taken = Counter(taken)
    drawn: list[int] = []
    ranked = sorted(population, key=lambda row: sha256(f"{seed} {row[1]}".encode()).digest())
    for pk, _, site in ranked:
        if len(drawn) == size:
            break
        if site_cap is None or taken[site] < site_cap:
            taken[site] += 1
            drawn.append(pk)
    return drawn
