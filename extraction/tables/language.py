"""A page's language."""

import re
from typing import Final

from turbohtml.detect import detect_language

_SHARED_SCRIPTS: Final = ("Latin", "Cyrillic")
_FEWEST_WORDS: Final = 10
_SAMPLE_CHARACTERS: Final = 600
_CONFIDENCE: Final = 0.9

# Most pages that declare nothing are English, which a few of its words show far sooner than
# trigrams do. None of these is common in another language.
_ENGLISH: Final = frozenset(
    {"the", "The", "and", "with", "from", "that", "this", "your", "you", "our", "or", "of", "by"}
)
_ENGLISH_SHARE: Final = 0.025
_VOTERS: Final = 500

_DECLARED: Final = re.compile(r"\s*([a-z]{2,3})(?![a-z])")

# Pages declare two-letter codes, and the detector answers with three-letter ones.
_PAIRS: Final = """
    afr:af aka:ak amh:am ara:ar aze:az bel:be ben:bn bul:bg cat:ca ces:cs cmn:zh cym:cy dan:da
    deu:de ell:el eng:en epo:eo est:et fin:fi fra:fr guj:gu heb:he hin:hi hrv:hr hun:hu hye:hy
    ind:id ita:it jav:jv jpn:ja kan:kn kat:ka khm:km kor:ko lat:la lav:lv lit:lt mal:ml mar:mr
    mkd:mk mya:my nep:ne nld:nl nob:no ori:or pan:pa pes:fa pol:pl por:pt ron:ro rus:ru sin:si
    slk:sk slv:sl sna:sn spa:es srp:sr swe:sv tam:ta tel:te tgl:tl tha:th tuk:tk tur:tr ukr:uk
    urd:ur uzb:uz vie:vi yid:yi zul:zu
"""
_CODES: Final = {pair[:3]: pair[4:] for pair in _PAIRS.split()}


def language_of(tag: str | None, words: list[str]) -> str | None:
    return code_of(tag) or detected_language(words)


def code_of(tag: str | None) -> str | None:
    """The ISO 639 code in a language tag such as `de-CH`."""
    match = _DECLARED.match(tag.lower()) if tag else None
    return _CODES.get(match[1], match[1]) if match else None


def detected_language(words: list[str]) -> str | None:
    """The ISO 639 code of the words' language, if they leave no doubt."""
    sample = words[:: len(words) // _VOTERS + 1]
    if sum(map(_ENGLISH.__contains__, sample)) > max(3, len(sample) * _ENGLISH_SHARE):
        return "en"

    # Names and figures are much alike in all languages, and a table may hold little else.
    common = dict.fromkeys(word for word in sample if word.isalpha() and word.islower())
    text = " ".join(common if len(common) >= _FEWEST_WORDS else sample)
    found = detect_language(text[:_SAMPLE_CHARACTERS])
    if found.language is None or found.confidence < _CONFIDENCE:
        return None
    if found.script in _SHARED_SCRIPTS and len(common) < _FEWEST_WORDS:
        return None
    return _CODES.get(found.language, found.language)
