"""The column that names the things which a listing is about."""

from collections.abc import Sequence


def key_place(labels: Sequence[str], columns: Sequence[Sequence[str]]) -> int | None:
    for place, texts in enumerate(columns):
        names = {text for text in texts if sum(map(str.isalpha, text)) > len(text) / 2}
        if 2 * len(names) > len(texts):
            return place
    return None
