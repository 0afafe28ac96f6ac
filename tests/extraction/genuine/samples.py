"""Small labelled tables for the tests of the genuine-or-layout methods."""

import json
import random

from extraction.sources.page import Page
from extraction.tables.reading import read_tables

WORDS = [
    "harbour",
    "news",
    "shop",
    "river",
    "index",
    "contact",
    "winter",
    "museum",
    "garden",
    "ferry",
    "about",
    "travel",
]


def table_of(markup):
    return next(read_tables(Page("test", markup, bare=True)))


def page_tables(markup):
    return list(read_tables(Page("test", markup)))


def genuine_markup(number):
    chance = random.Random(number)
    columns = range(chance.randint(1, 3))
    head = "".join(f"<th>{chance.choice(WORDS).title()}" for _ in columns)
    body = "".join(
        f"<tr><td>{word}" + "".join(f"<td>{chance.randrange(900)}" for _ in columns)
        for word in chance.sample(WORDS, chance.randint(3, 7))
    )
    return f"<table border=1><tr><th>Name{head}{body}</table>"


def layout_markup(number):
    chance = random.Random(number)
    links = "".join(f"<td><a href=x>{word}</a>" for word in chance.sample(WORDS, 3))
    prose = f"<tr><td colspan=3><img src=x><p>{' '.join(chance.choices(WORDS, k=30))}"
    return f"<table><tr>{links}{prose * chance.randint(0, 3)}</table>"


def gold_lines(count, first=0):
    """Genuine and layout by turns, four to a site."""
    return [
        {
            "html": (layout_markup if number % 2 else genuine_markup)(number),
            "genuine": not number % 2,
            "site": f"site{number // 4}.example",
        }
        for number in range(first, first + count)
    ]


def labelled(count, first=0):
    """Tables, their verdicts and their sites."""
    lines = gold_lines(count, first)
    tables = [table_of(line["html"]) for line in lines]
    return tables, [line["genuine"] for line in lines], [line["site"] for line in lines]


def write_gold(path, lines):
    path.write_text("".join(f"{json.dumps(line)}\n" for line in lines))
    return path
