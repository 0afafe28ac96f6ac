"""The pages that exported tables stand on."""

import base64
from hashlib import sha256
from typing import Final

from annotator import models
from annotator.corpus.loading import stored_page
from annotator.releases.archive import Archive
from annotator.releases.listing import Listed
from extraction.sources.web import absolute, content_type

BOUNDARY: Final = "=_part"
"""Base64 has no underscore, so no part holds this."""
HEAD: Final = f'MIME-Version: 1.0\nContent-Type: multipart/related; boundary="{BOUNDARY}"'


class PageWriter:
    """Adds each page once, to `pages/` in the folder of the gold."""

    def __init__(self, archive: Archive, folder: str = "") -> None:
        self.archive = archive
        self.folder = folder
        self.paths: dict[int, str] = {}

    def add_page(self, table: Listed) -> Listed:
        if table.page_id is None:
            return table
        if table.page_id not in self.paths:
            content, suffix = page_file(models.Page.objects.get(pk=table.page_id))
            path = f"pages/{sha256(content).hexdigest()[:20]}.{suffix}"
            if self.folder + path not in self.archive.checksums:
                self.archive.add(self.folder + path, content)
            self.paths[table.page_id] = path
        return table._replace(page=self.paths[table.page_id])


def page_file(row: models.Page) -> tuple[bytes, str]:
    """The page as it came; in MHTML if it has styles, images or a charset from HTTP."""
    if not (row.resources or row.charset):
        return bytes(row.content), "html"

    charset = content_type(f"charset={row.charset}")[1]
    base = absolute(row.url, "")
    media_type = f"text/html; charset={charset}" if charset else "text/html"
    parts = [_part(media_type, base, bytes(row.content))]
    resources = stored_page(row).resources
    for address in sorted(row.resources):
        if resource := resources.get(address):
            parts.append(_part(resource.media_type, absolute(base, address), resource.content))

    return f"{HEAD}\n\n{''.join(parts)}--{BOUNDARY}--\n".replace("\n", "\r\n").encode(), "mhtml"


def _part(media_type: str, location: str, content: bytes) -> str:
    return (
        f"--{BOUNDARY}\nContent-Type: {media_type}\nContent-Location: {location}\n"
        f"Content-Transfer-Encoding: base64\n\n{base64.encodebytes(content).decode()}\n"
    )
