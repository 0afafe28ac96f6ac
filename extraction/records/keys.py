"""The column that names the things which a listing is about."""

import re
from collections.abc import Sequence
from typing import Final

NAMING_LABEL = re.compile(
    r"\b(name|title|nom|titre|titel|nombre|t[ií]tulo|nome|titolo|naam|namn|nazwa|название|имя)\b"
    r"|名称|名前|氏名|姓名|이름"
)
CODING_LABEL = re.compile(r"\b(abbr\w*|code|symbol|id|iso)\b")
ADDRESS = re.compile(r"https?://|www\.|\S+@\S+\.")
NOT_LETTERS = re.compile(r"[\W\d_]+")
STEM = re.compile(r"\b([^\W\d_]{3,}?)(?:ies|es|en|[eys])?\b")

SAMPLED_ROWS: Final = 48
LONGEST_NAME: Final = 80
LEAST_SCORE: Final = 0.2

# Factors on a column's score.
AFTER_NAMES: Final = 0.7
NAMING: Final = 1.3
CODING: Final = 0.5
ON_TOPIC: Final = 2.2


def key_place(labels: Sequence[str], rows: Sequence[Sequence[str]], topic: str) -> int | None:
    """The leftmost column of short, distinct words, unless its labels speak for a later one.

    A label counts most if `topic` repeats it: under "Currencies of the world", the key is
    `Currency` and not `Country`. `None` if no column holds names, as in a table of numbers.
    """
    sample = rows[:: 1 + len(rows) // SAMPLED_ROWS]
    topics = _stems(topic.casefold())
    best, best_score, weight = None, 0.0, 1.0
    for place, texts in enumerate(zip(*sample, strict=True)):
        factor = weight * _label_factor(labels[place].casefold(), topics)
        if factor <= best_score:
            continue
        names = sum(map(_likeness, set(texts))) / len(texts)
        if names > LEAST_SCORE:
            weight *= AFTER_NAMES
            if names * factor > best_score:
                best, best_score = place, names * factor
    return best


def _label_factor(label: str, topics: set[str]) -> float:
    if CODING_LABEL.search(label):
        return CODING
    factor = NAMING if NAMING_LABEL.search(label) else 1.0
    stems = _stems(NAMING_LABEL.sub("", label)) if topics else None
    return factor * ON_TOPIC if stems and stems <= topics else factor


def _stems(text: str) -> set[str]:
    """Each word without the ending that tells it from its plural."""
    return set(STEM.findall(text))


def _likeness(text: str) -> float:
    """How much a text looks like a name, from 0 to 1."""
    if len(NOT_LETTERS.sub("", text)) <= sum(map(str.isdigit, text)) or ADDRESS.match(text):
        return 0.0
    code = len(text) <= 3 and text.isascii() and text.isupper()
    return 0.4 if code or len(text) > LONGEST_NAME else 1.0
