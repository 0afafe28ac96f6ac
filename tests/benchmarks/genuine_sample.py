"""The sample on which the visual methods are measured."""

import random
from collections import Counter

from extraction.pipeline.gold import Gold

SIZE = 1500
MOST_A_SITE = 20


def visual_sample(gold):
    """A seeded draw of tables with two rows and two columns, Bühler and Paulheim's filter."""
    places = [n for n, table in enumerate(gold.tables) if min(table.grid.shape) >= 2]
    random.Random(0).shuffle(places)
    drawn, taken = [], Counter()
    for place in places:
        site = gold.tables[place].site
        taken[site] += 1
        if taken[site] <= MOST_A_SITE:
            drawn.append(place)
    drawn = sorted(drawn[:SIZE])
    return Gold([gold.tables[n] for n in drawn], [gold.targets[n] for n in drawn])
