"""What the text of a cell is made of, in any script.

Characters are classed by their Unicode category, so nothing here knows a language. The texts of
a table are joined into one array of code points and counted together.
"""

import re
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Final

import numpy as np
from numpy.typing import NDArray

CLASSES: Final = (
    "digit", "lower", "upper", "ideograph", "caseless", "space", "bracket", "dash", "point",
    "comma", "colon", "slash", "unit", "symbol", "edge",
)  # fmt: skip
TEXT_FEATURES: Final = (
    *(
        f"{how} {name}"
        for how in ("share of", "has", "starts with", "ends with")
        for name in CLASSES
    ),
    *("length", "digits", "words", "capitals", "year", "integer"),
)
GRAM_BITS: Final = 17
GRAM_LENGTHS: Final = 5

_BY_CHARACTER: Final = {
    ".": "point", "。": "point", ",": "comma", "、": "comma", "،": "comma", ":": "colon",
    "/": "slash", "%": "unit", "°": "unit", "−": "dash", "~": "dash", "〜": "dash", "\n": "edge",
}  # fmt: skip
_BY_CATEGORY: Final = {
    "Nd": "digit", "Ll": "lower", "Lu": "upper", "Lt": "upper", "Lo": "caseless",
    "Lm": "caseless", "Mn": "caseless", "Mc": "caseless", "Zs": "space", "Ps": "bracket",
    "Pe": "bracket", "Pd": "dash", "Sc": "unit",
}  # fmt: skip
_DIGIT, _UPPER, _IDEOGRAPH, _SPACE = map(CLASSES.index, ("digit", "upper", "ideograph", "space"))
_FIRST_NUMBER: Final = re.compile(r"\d{1,9}")
_MIX: Final = np.uint32(2654435761)
_ONE_HOT: Final = np.eye(len(CLASSES), dtype=np.float32)
_BITS: Final = 1 << np.arange(len(CLASSES))

# By code point, filled in as characters are met: the class, and the form that n-grams use.
_classes = np.zeros(0x110000, np.uint8)
_plain_forms = np.zeros(0x110000, np.uint32)


@dataclass(frozen=True, slots=True)
class CellTexts:
    features: NDArray[np.float32]
    """(texts, TEXT_FEATURES), each roughly within [0, 1]."""
    patterns: NDArray[np.int64]
    """(texts, 3): equal where two texts have the same make-up, beginning or ending."""
    numbers: NDArray[np.float64]
    """The first run of digits in each text; NaN if there is none."""
    grams: NDArray[np.uint32]
    """The hashes of all character n-grams, below 2 ** GRAM_BITS."""
    gram_owners: NDArray[np.intp]
    """For each n-gram, the place of its text."""


def read_texts(texts: Sequence[str]) -> CellTexts:
    """Long texts count by their two ends, which bounds the work for a cell."""
    clipped = [text if len(text) <= 64 else text[:48] + text[-16:] for text in texts]
    joined = "\n" + "\n\n".join(clipped) + "\n"
    points = np.frombuffer(joined.encode("utf-32-le", "surrogatepass"), np.uint32)
    classes, plain = _look_up(points)

    sizes = np.fromiter(map(len, clipped), np.intp, len(texts))
    owners = np.repeat(np.arange(len(texts)), sizes + 2)
    ends = np.cumsum(sizes + 2) - 1
    starts = ends - sizes - 1
    flat = np.bincount(owners * len(CLASSES) + classes, minlength=len(texts) * len(CLASSES))
    counts = flat.reshape(len(texts), -1)
    counts[:, -1] = sizes == 0
    first, last = classes[starts + 1], classes[ends - 1]

    found = map(_FIRST_NUMBER.search, clipped)
    numbers = np.array([float(match[0]) if match else np.nan for match in found])
    lengths = np.fromiter(map(len, texts), np.intp, len(texts))

    features = np.empty((len(texts), len(TEXT_FEATURES)), np.float32)
    features[:, :-6] = np.concatenate(
        [counts / np.maximum(sizes, 1)[:, None], counts > 0, _ONE_HOT[first], _ONE_HOT[last]],
        axis=1,
    )
    # An ideograph says about as much as three letters.
    features[:, -6] = lengths + 2 * counts[:, _IDEOGRAPH]
    features[:, -5:-2] = counts[:, (_DIGIT, _SPACE, _UPPER)]
    features[:, -6:-2] = np.log1p(features[:, -6:-2]) / 3
    features[:, -2] = (numbers >= 1800) & (numbers <= 2100)
    features[:, -1] = (counts[:, _DIGIT] == sizes) & (sizes > 0)

    patterns = np.empty((len(texts), 3), np.int64)
    patterns[:, 0] = ((counts > 0) @ _BITS) << 8 | first << 4 | last
    patterns[:, 1] = plain[starts + 1] << 11 ^ plain[np.minimum(starts + 2, ends)]
    patterns[:, 2] = plain[ends - 1] << 11 ^ plain[np.maximum(ends - 2, starts)]
    return CellTexts(features, patterns, numbers, *_grams(plain, owners))


def _look_up(points: NDArray[np.uint32]) -> tuple[NDArray[np.uint8], NDArray[np.uint32]]:
    plain = _plain_forms[points]
    if not plain.all():
        for point in set(points[plain == 0].tolist()):
            character = unicodedata.normalize("NFKC", chr(point))[0]
            name = _class_of(character)
            _classes[point] = CLASSES.index(name)
            _plain_forms[point] = 1 + ord("0" if name == "digit" else character.lower()[0])
        plain = _plain_forms[points]
    return _classes[points], plain


def _class_of(character: str) -> str:
    if character in _BY_CHARACTER:
        return _BY_CHARACTER[character]
    name = _BY_CATEGORY.get(unicodedata.category(character), "symbol")
    if name == "caseless" and unicodedata.name(character, "").startswith("CJK"):
        return "ideograph"
    return name


def _grams(
    plain: NDArray[np.uint32], owners: NDArray[np.intp]
) -> tuple[NDArray[np.uint32], NDArray[np.intp]]:
    hashes = plain * _MIX
    grams, gram_owners = [hashes], [owners]
    for reach in range(1, GRAM_LENGTHS):
        hashes = (hashes[:-1] ^ hashes[:-1] >> 15 ^ plain[reach:]) * _MIX
        within = owners[reach:] == owners[:-reach]
        grams.append(hashes[within])
        gram_owners.append(owners[reach:][within])
    return np.concatenate(grams) >> np.uint32(32 - GRAM_BITS), np.concatenate(gram_owners)
