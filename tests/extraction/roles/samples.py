"""Small made-up tables with their roles."""

import random

from extraction.sources.page import Page
from extraction.tables.reading import read_tables

PORTS = ("Tangier", "Bergen", "Genoa", "Riga", "Lisbon", "Oslo", "Antwerp", "Valparaíso")
FIELDS = ("Name", "Depth", "Berths", "Built", "Owner", "Length")


def table_of(markup):
    return next(read_tables(Page("sample", markup, bare=True)))


def table_from(*rows):
    """Rows are cells joined by "|". A cell that starts with "*" is a `th`."""
    cells = (
        "".join(f"<th>{c[1:]}</th>" if c[:1] == "*" else f"<td>{c}</td>" for c in row.split("|"))
        for row in rows
    )
    return table_of("<table>" + "".join(f"<tr>{row}</tr>" for row in cells) + "</table>")


def made_up_gold(count, seed=0, stubs="V"):
    """Listings and forms by turns, without `th`. `stubs` is the role of a listing's stubs."""
    chance = random.Random(seed)
    tables, roles = [], []
    for number in range(count):
        height, width = chance.randint(2, 5), chance.randint(3, 4)
        if number % 2:
            rows = [f"{name}:|{chance.randrange(999)} m" for name in chance.sample(FIELDS, height)]
            roles.append("LV" * height)
        else:
            rows = ["|".join(FIELDS[:width])] + [
                "|".join([port, *(str(chance.randrange(999)) for _ in range(1, width))])
                for port in chance.sample(PORTS, height)
            ]
            roles.append("L" * width + (stubs + "V" * (width - 1)) * height)
        tables.append(table_from(*rows))
    return tables, roles, [f"site{number // 2}" for number in range(count)]
