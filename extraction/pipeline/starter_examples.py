"""Generated tables of the kinds that today's web has, and gold from 2001 lacks.

The starter model also learns from these. Their words are nonsense, since no feature reads words.
"""

import calendar
from collections.abc import Callable, Iterator
from random import Random

from extraction.sources.page import Page
from extraction.tables.reading import read_tables
from extraction.tables.table import Table

PAGES = 120


class Writer:
    def __init__(self, seed: int) -> None:
        self.random = Random(seed)

    def some(self, least: int, most: int) -> range:
        return range(self.random.randint(least, most))

    def words(self, least: int = 1, most: int = 2) -> str:
        lengths = (self.random.randint(3, 9) for _ in self.some(least, most))
        return " ".join("".join(self.random.choices("aeinorst", k=n)) for n in lengths).capitalize()

    def link(self) -> str:
        return f"<a href=x>{self.words(1, 3)}</a>"

    def number(self) -> str:
        return f"{self.random.randrange(3000)} {self.words(0, 1)}"

    def links(self) -> str:
        links = [self.link() for _ in self.some(2, 16)]
        return self.random.choice(
            [" • ".join(links), f"<div><ul><li>{' <li>'.join(links)}</ul></div>"]
        )

    def table(self, rows: list[str], *names: str) -> str:
        """Named as authors name this kind, though not always, so that the content counts too."""
        name = self.random.choice([*names * 3, ""])
        return f"<table class='{name}'><tr>{'<tr>'.join(rows)}</table>"

    def infobox(self) -> str:
        def long() -> str:
            return "<br>".join(self.link() for _ in self.some(2, 4))

        kinds = [self.link, self.link, self.link, self.number, self.words, long]
        rows = [
            f"<th>{self.random.choice([self.words, self.link])()}<td>{self.random.choice(kinds)()}"
            for _ in self.some(3, 12)
        ]
        picture = f"<td colspan=2><a href=x><img></a><div>{self.words(0, 12)}</div>"
        return self.table([f"<th colspan=2>{self.words()}", picture, *rows], "infobox")

    def listing(self) -> str:
        columns = self.random.choices([self.link, self.number, self.words], k=len(self.some(2, 6)))
        head = "".join(f"<th>{self.words()}" for _ in columns)
        rows = ["".join(f"<td>{cell()}" for cell in columns) for _ in self.some(2, 14)]
        return self.table([head, *rows], "wikitable", "table")

    def comparison(self) -> str:
        products = self.some(2, 8)
        head = "<td>" + "".join(f"<th><a href=x><img>{self.words(2, 5)}</a>" for _ in products)
        kinds: list[Callable[[], str]] = [self.number, self.words, self.link, lambda: "<img>"]
        cells = self.random.choices(kinds, k=7)
        rows = [f"<th>{self.words()}" + "".join(f"<td>{c()}" for _ in products) for c in cells]
        return self.table([head, *rows], "compare", "table")

    def navigation_box(self) -> str:
        gap = self.random.choice(["", "<tr><td>"])
        rows = [f"<th>{self.words(1, 3)}<td>{self.links()}{gap}" for _ in self.some(1, 14)]
        return self.table([f"<th colspan=2>{self.link()}", *rows], "navbox-inner")

    def date_picker(self) -> str:
        weeks = calendar.monthcalendar(self.random.randint(2000, 2030), self.random.randint(1, 12))
        linked, tag = self.random.choice([0, 0.2, 1]), self.random.choice(["th", "td"])

        def day(number: int) -> str:
            plain = not number or self.random.random() >= linked
            return f"<td>{number or ''}" if plain else f"<td><a href=x>{number}</a>"

        head = "".join(f"<{tag}>{self.words()[:2]}" for _ in range(7))
        title = self.random.choice([[], [f"<{tag} colspan=7>{self.words(1, 1)} 2020"]])
        rows = [*title, head, *("".join(map(day, week)) for week in weeks)]
        return self.table(rows, "", "calendar")


KINDS: dict[Callable[[Writer], str], bool] = {
    Writer.infobox: True,
    Writer.listing: True,
    Writer.comparison: True,
    Writer.date_picker: False,
    Writer.navigation_box: False,
}


def examples() -> Iterator[tuple[Table, bool]]:
    """Each table with its verdict. Kinds share pages, so that their place gives nothing away."""
    for number in range(PAGES):
        writer = Writer(number)
        kinds = writer.random.choices(
            list(KINDS), [3, 1, 1, 4, 3], k=writer.random.choice([1, 3, 8])
        )
        blocks = (f"<div>{kind(writer)}</div>" for kind in kinds)
        page = Page(f"generated page {number}", f"<p>{writer.words(5, 60)}</p>".join(blocks))
        for table, kind in zip(read_tables(page), kinds, strict=True):
            assert isinstance(table, Table)
            yield table, KINDS[kind]
