"""The stated limits on input. Each is far above what real pages and corpora need."""

from typing import Final

MEGABYTE: Final = 1024 * 1024

PAGE_BYTES: Final = 64 * MEGABYTE
"""One page, or one saved style sheet or image, unpacked."""

PAGE_TAGS: Final = 8_000_000
"""Tags in one page."""

TABLE_SLOTS: Final = 5_000_000
"""Rows times columns of one table."""

PAGE_SLOTS: Final = 10_000_000
"""Slots in all tables of one page."""

PAGE_CHARACTERS: Final = 200_000_000
"""Text in all grids of one page, where spans and nesting repeat it."""

TABLE_NESTING: Final = 120
"""Tables within tables. Chromium itself flattens a page from about 128."""

STYLE_WORK: Final = 100_000_000
"""Elements of a page, times the selectors that could hide or reshape one of them."""

JSON_BYTES: Final = 512 * MEGABYTE
"""One JSON value: a line of JSONL, or a whole file such as a Label Studio export."""

ARCHIVE_BYTES: Final = 50 * 1024 * MEGABYTE
"""All that is unpacked from one file."""

ARCHIVE_RATIO: Final = 200
"""Unpacked size against packed size, once `ARCHIVE_FREE_BYTES` are unpacked."""

ARCHIVE_FREE_BYTES: Final = 256 * MEGABYTE

ARCHIVE_NESTING: Final = 4
"""Archives and compressed files within one another."""

DISPLAY_BYTES: Final = 16 * MEGABYTE
"""Style sheets and images placed in one display document; the rest are left out."""

PAGE_SECONDS: Final = 120
"""CPU time for one page in a worker process."""

FETCH_SECONDS: Final = 30.0
"""One request, from connecting to the last byte."""

FETCH_BYTES: Final = 20 * MEGABYTE
FETCH_RESOURCE_BYTES: Final = 4 * MEGABYTE
FETCH_RESOURCES: Final = 100
"""Style sheets, images and fonts for one page."""

FETCH_REDIRECTS: Final = 5


def megabytes(size: int) -> str:
    return f"{size // MEGABYTE:,} MB"
