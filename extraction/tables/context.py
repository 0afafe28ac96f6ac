"""What stands around a table on its page, as the WDC corpus has it."""

import re
from bisect import bisect_left
from typing import Final, TypedDict

from turbohtml import Document, Element, Node, Text

from extraction.tables.appearance import BREAK
from extraction.tables.language import language_of

WORDS: Final = 200
_CHARACTERS: Final = 4000
"""Bounds each text too, since some scripts have no spaces between their words."""

_HEADINGS: Final = ("h1", "h2", "h3", "h4", "h5", "h6")
_MARK: Final = "\0"
"""No parsed text holds this."""

# A year, or a date in figures. It starts with a plain digit so that the search skips quickly.
_DATE: Final = re.compile(
    r"[0-9](?<![0-9$€£#,][0-9])"
    r"(?:(?:(?<=1)[89]|(?<=2)0)[0-9]{2}|[0-9]?([-/.])[0-3]?[0-9]\1[0-9]{2}(?:[0-9]{2})?)"
    r"(?![0-9%]|[.,][0-9])"
)
_SENTENCE_END: Final = re.compile(rf"{BREAK}|[。！？]|[.!?](?<=\w{{4}}.)(?=\s)")
_SENTENCE_REACH: Final = 200
_MODIFIED: Final = (
    "meta[http-equiv=last-modified i], meta[name=last-modified i], meta[itemprop=dateModified],"
    "meta[property='article:modified_time'], meta[property='og:updated_time'],"
    "meta[name='dcterms.modified' i]"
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


def _text(element: Element | None) -> str:
    return " ".join(element.text.split())[:_CHARACTERS] if element else ""


class PageContext:
    def __init__(self, document: Document, title: Element | None, modified: str | None) -> None:
        self.title = _text(title)
        flow = _Flow(document)
        self._flows: dict[Node, _Flow] = {document: flow}
        self._document = document
        self.language = language_of(document, flow.words)
        metas = (meta for meta in document.select("meta") if meta.matches(_MODIFIED))
        self.modified = modified or next((meta.attr("content") for meta in metas), None)

    def of(self, table: Element) -> Context:
        flow = self._flows[self._document]
        if table not in flow.starts:
            # A hidden table is cut out of the page, with the hidden text around it.
            root = [table, *table.ancestors][-1]
            if root not in self._flows:
                self._flows[root] = _Flow(root)
            flow = self._flows[root]
        start, end = flow.starts.get(table, 0), flow.ends.get(table, len(flow.words))
        first, last = max(0, start - WORDS), end + WORDS
        return {
            "title": self.title,
            "caption": _text(flow.captions.get(table)),
            "headings": flow.headings.get(table, []),
            "before": " ".join(flow.words[first:start])[-_CHARACTERS:],
            "after": " ".join(flow.words[end:last])[:_CHARACTERS],
            "last_modified": self.modified,
            "dated_sentences": flow.dated(first, start) + flow.dated(end, last),
            "language": self.language,
        }


class _Flow:
    """The words under one node, and where its tables, headings and dates lie among them."""

    def __init__(self, root: Node) -> None:
        self.words: list[str] = []
        self.starts: dict[Element, int] = {}
        self.ends: dict[Element, int] = {}
        self.headings: dict[Element, list[str]] = {}
        self.captions = {caption.parent: caption for caption in reversed(root.select("caption"))}
        self._sentences: list[str] = []
        self._sentence_places: list[int] = []

        tables = self._follow_headings(root)
        upcoming = iter(tables)
        opened: list[Element] = []
        first, *pieces = _marked_text(root, tables).split(_MARK)
        self._add(first)
        for piece in pieces:
            if piece[0] == "(":
                opened.append(next(upcoming))
                self.starts[opened[-1]] = len(self.words)
            else:
                self.ends[opened.pop()] = len(self.words)
            self._add(piece[1:])

    def dated(self, start: int, end: int) -> list[str]:
        places = self._sentence_places
        return self._sentences[bisect_left(places, start) : bisect_left(places, end)]

    def _follow_headings(self, root: Node) -> list[Element]:
        above: list[tuple[str, str]] = []
        texts: list[str] = []
        for element in root.iter_elements((*_HEADINGS, "table")):
            if element.tag == "table":
                self.headings[element] = texts
            elif text := _text(element):
                above = [(tag, t) for tag, t in above if tag < element.tag] + [(element.tag, text)]
                texts = [text for _, text in above]
        return list(self.headings)

    def _add(self, text: str) -> None:
        place, counted, end = len(self.words), 0, 0
        self.words += text.split()
        while date := _DATE.search(text, end):
            start = max(end, date.start() - _SENTENCE_REACH)
            for boundary in _SENTENCE_END.finditer(text, start, date.start()):
                start = boundary.end()
            stop = _SENTENCE_END.search(text, date.end(), date.end() + _SENTENCE_REACH)
            end = stop.end() if stop else date.end() + _SENTENCE_REACH
            place += len(text[counted:start].split())
            counted = start
            self._sentences.append(" ".join(text[start:end].split()))
            self._sentence_places.append(min(place, len(self.words) - 1))


def _marked_text(root: Node, tables: list[Element]) -> str:
    """The node's text, with marks where its tables start and end."""
    marks = []
    for table in tables:
        start, end = Text(f"{_MARK}("), Text(f"{_MARK})")
        table.insert_before(start)
        table.append(end)
        marks += (start, end)
    text = root.text
    for mark in marks:
        mark.extract()
    return text
