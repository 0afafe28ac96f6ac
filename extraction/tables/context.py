"""What stands around a table on its page, as the WDC corpus has it."""

import re
from bisect import bisect_left
from functools import cached_property
from typing import Final, TypedDict

from turbohtml import Document, Element, Node, Text

from extraction.tables.appearance import BREAK
from extraction.tables.language import code_of, detected_language

WORDS: Final = 200
_CHARACTERS: Final = 4000
"""Bounds each text too, since some scripts have no spaces between their words."""

_LANDMARKS: Final = ("h1", "h2", "h3", "h4", "h5", "h6", "table", "caption")

# No parsed text holds the mark.
_MARK, _START, _END = "\0", "(", ")"

# A year, or a date in figures. It starts with a plain digit so that the search skips quickly.
_DATE: Final = re.compile(
    r"[0-9](?<![0-9$€£#,][0-9])"
    r"(?:(?:(?<=1)[89]|(?<=2)0)[0-9]{2}|[0-9]?([-/.])[0-3]?[0-9]\1[0-9]{2}(?:[0-9]{2})?)"
    r"(?![0-9%]|[.,][0-9])"
)
# A full stop after fewer than four letters is taken for an abbreviation's, as in "Jan. 5".
_SENTENCE_END: Final = re.compile(
    rf"[{BREAK}。！？.!?](?:(?<!\.)|(?<=\S{{4}}\.))(?:(?<![.!?])|(?=\s))"
)
_LANGUAGE: Final = frozenset({"content-language"})
_MODIFIED: Final = frozenset(
    {
        "last-modified",
        "datemodified",
        "article:modified_time",
        "og:updated_time",
        "dcterms.modified",
    }
)


class Context(TypedDict):
    title: str
    caption: str
    headings: list[str]
    """The headings above the table, outermost first."""
    before: str
    after: str
    last_modified: str | None
    dated_sentences: list[str]
    """The sentences of `before` and `after` that hold a year or a date."""
    language: str | None
    """An ISO 639 code, declared or else detected."""
    declared_language: str | None
    """The tag that holds for the table, as it is written: `de-CH`."""


def _text(element: Element | None) -> str:
    return " ".join(element.text.split())[:_CHARACTERS] if element else ""


class PageContext:
    def __init__(self, document: Document, title: Element | None, modified: str | None) -> None:
        self.title = _text(title)
        metas = [meta for meta in document.select("meta") if meta.attr("content")]
        stated = (meta.attr("content") for meta in metas if _names(meta, _MODIFIED))
        self.modified = modified or next(stated, None)

        declared = (meta.attr("content") for meta in metas if _names(meta, _LANGUAGE))
        root = document.root
        assert root is not None
        self.declared = root.attr("lang") or root.attr("xml:lang") or next(declared, None)
        self._flow = _Flow(document)
        self._hidden_flows: dict[Node, _Flow] = {}

    @cached_property
    def detected(self) -> str | None:
        return detected_language(self._flow.words)

    def of(self, table: Element) -> Context:
        flow = self._flow
        if table not in flow.starts:
            # A hidden table is cut out of the page, with the hidden text around it.
            root = [table, *table.ancestors][-1]
            if root not in self._hidden_flows:
                self._hidden_flows[root] = _Flow(root)
            flow = self._hidden_flows[root]
        start, end = flow.starts.get(table, 0), flow.ends.get(table, len(flow.words))
        first, last = max(0, start - WORDS), end + WORDS
        around = table.closest("[lang]")
        declared = (around.attr("lang") if around else None) or self.declared or None
        return {
            "title": self.title,
            "caption": flow.captions.get(table, ""),
            "headings": flow.headings.get(table, []),
            "before": " ".join(flow.words[first:start])[-_CHARACTERS:],
            "after": " ".join(flow.words[end:last])[:_CHARACTERS],
            "last_modified": self.modified,
            "dated_sentences": flow.dated(first, start) + flow.dated(end, last),
            "language": code_of(declared) or self.detected,
            "declared_language": declared,
        }


def _names(meta: Element, names: frozenset[str]) -> bool:
    name = meta.attr("name") or meta.attr("http-equiv") or meta.attr("property")
    return (name or meta.attr("itemprop") or "").lower() in names


class _Flow:
    """The words under one node, and where its tables, headings and dates lie among them."""

    def __init__(self, root: Node) -> None:
        self.words: list[str] = []
        self.starts: dict[Element, int] = {}
        self.ends: dict[Element, int] = {}
        self.headings: dict[Element, list[str]] = {}
        self.captions: dict[Node | None, str] = {}
        self._sentences: list[str] = []
        self._sentence_places: list[int] = []

        tables = self._follow_headings(root)
        upcoming = iter(tables)
        opened: list[Element] = []
        words = self.words
        first, *pieces = _marked_text(root, tables).split(_MARK)
        self._add(first)
        for piece in pieces:
            if piece[0] == _START:
                opened.append(next(upcoming))
                self.starts[opened[-1]] = len(words)
            else:
                self.ends[opened.pop()] = len(words)
            if not (text := piece[1:]).isspace():
                self._add(text)

    def dated(self, start: int, end: int) -> list[str]:
        places = self._sentence_places
        return self._sentences[bisect_left(places, start) : bisect_left(places, end)]

    def _follow_headings(self, root: Node) -> list[Element]:
        above: list[tuple[str, str]] = []
        texts: list[str] = []
        for element in root.iter_elements(_LANDMARKS):
            tag = element.tag
            if tag == "table":
                self.headings[element] = texts
            elif tag == "caption":
                self.captions.setdefault(element.parent, _text(element))
            elif text := _text(element):
                above = [heading for heading in above if heading[0] < tag] + [(tag, text)]
                texts = [text for _, text in above]
        return list(self.headings)

    def _add(self, text: str) -> None:
        words, end = self.words, 0
        while date := _DATE.search(text, end):
            start, stop = _sentence_around(text, end, *date.span())
            words += text[end:start].split()
            sentence = text[start:stop].split()
            self._sentence_places.append(len(words))
            self._sentences.append(" ".join(sentence)[:_CHARACTERS])
            words += sentence
            end = stop
        words += text[end:].split()


def _sentence_around(text: str, earliest: int, first: int, last: int) -> tuple[int, int]:
    start = max(earliest, text.rfind(BREAK, earliest, first))
    for boundary in _SENTENCE_END.finditer(text, start, first):
        start = boundary.end()
    stop = _SENTENCE_END.search(text, last)
    return start, stop.end() if stop else len(text)


def _marked_text(root: Node, tables: list[Element]) -> str:
    """The node's text, with marks where its tables start and end."""
    marks: list[Text] = []
    for table in tables:
        start, end = Text(_MARK + _START), Text(_MARK + _END)
        table.insert_before(start)
        table.append(end)
        marks += (start, end)
    text = root.text
    for mark in marks:
        mark.extract()
    return text
