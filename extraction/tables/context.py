"""What stands around a table on its page, as the WDC corpus has it."""

from typing import TypedDict


class Context(TypedDict, total=False):
    title: str
    caption: str
    headings: list[str]
    """The headings above the table, outermost first."""
    before: str
    after: str
    last_modified: str | None
    dated_sentences: list[str]
    language: str | None
