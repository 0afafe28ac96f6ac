"""Word counts for LuperQ's table 1: stop words, parts of speech and likely headers.

The paper does not say which tagger or header list it used. Short lists and word endings stand in
for them here. A word that none of them knows counts as a noun, in any script.
"""

import re
from functools import lru_cache
from typing import Final

WORD_FEATURES: Final = (
    *("tokens", "stop words", "nouns", "verbs", "adjectives", "adverbs", "other words"),
    "header likelihood",
)

_STOP_WORDS: Final = frozenset(
    """
    a an and as at but by for from he her his i if in it its no not of on or our she than that the
    their they this to we which who with you
    das dem den der des die ein eine für im mit nicht oder und von zu zum zur
    au aux avec dans de du en et la le les ou par pour sur un une
    al con del el las los para por que una y da di e il per do dos em o os um uma het op van voor
    в для и из к на не от по с إلى على في من و और का की के में है
    """.split()  # noqa: SIM905
)
_AUXILIARIES: Final = frozenset(
    "am are be been can did does had has have is may was were will ist sind est sont es".split()  # noqa: SIM905
)
_ENDINGS: Final = (
    ("adverbs", ("ly", "mente", "weise")),
    ("verbs", ("ed", "ing", "ise", "ize", "ify", "ieren", "ando", "ать", "ить", "する", "した")),
    ("adjectives", ("able", "al", "ful", "ic", "ive", "less", "ous", "isch", "lich", "ique", "ый")),
)
_HEADER_WORDS: Final = frozenset(
    """
    address age amount area author average born capacity category city class code colour color
    company cost count country date day description director email genre height id item language
    length location model month name no notes number owner percent period phone place points
    population position price product quantity rank rate result role score size source state status
    team time title total type unit value version website weight year
    anzahl art beschreibung datum größe jahr land ort preis zeit année nom nombre pays prix titre
    año cantidad fecha nome país precio preço prezzo tipo título год дата имя название тип цена
    الاسم التاريخ السعر नाम 이름 날짜 가격 구분 名称 名前 氏名 姓名 日付 日期 区分 項目
    项目 種類 类型 価格 价格 金額 金额 数量 合計 合计 年度 備考 备注
    """.split()  # noqa: SIM905
)
# Scripts without spaces between words are read in pairs of characters.
_TOKEN: Final = re.compile(r"[\u3040-\u30ff\u4e00-\u9fff]{1,2}|[\w\u0900-\u0dff]+")


def word_features(text: str) -> list[float]:
    """In the order of WORD_FEATURES."""
    tokens = _TOKEN.findall(text.casefold())
    parts = [_part_of_speech(token) for token in tokens]
    headers = sum(token in _HEADER_WORDS for token in tokens) + text.endswith((":", "："))
    return [
        len(tokens),
        sum(token in _STOP_WORDS for token in tokens),
        *(parts.count(name) for name in WORD_FEATURES[2:-1]),
        headers / max(len(tokens), 1),
    ]


@lru_cache(maxsize=4096)
def _part_of_speech(token: str) -> str:
    if token in _STOP_WORDS or token[0].isdigit():
        return "other words"
    if token in _AUXILIARIES:
        return "verbs"
    found = (name for name, endings in _ENDINGS if len(token) > 4 and token.endswith(endings))
    return next(found, "nouns")
