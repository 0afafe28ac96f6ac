"""A page that a browser saved as one file, with its styles and images."""

from typing import TYPE_CHECKING

from extraction.errors import InputError
from extraction.sources.page import Page, Resource, ResourceLoader
from extraction.sources.web import HTML_TYPES, absolute

if TYPE_CHECKING:
    from email.message import Message


def read_mhtml(content: bytes, name: str) -> Page:
    from email import message_from_bytes  # Slow to import, and seldom needed.
    from email.errors import CloseBoundaryNotFoundDefect

    try:
        message = message_from_bytes(content)
        parts = [part for part in message.walk() if not part.is_multipart()]
    except RecursionError as error:
        raise InputError("Its parts are nested too deeply.") from error
    if any(isinstance(defect, CloseBoundaryNotFoundDefect) for defect in message.defects):
        raise InputError("It is cut short.")
    pages = [p for p in parts if p.get_content_type() in HTML_TYPES]
    if not pages:
        raise InputError("It holds no HTML page.")
    page = next((p for p in pages if p["Content-ID"] == message.get_param("start", "")), pages[0])

    saved = {}
    for part in reversed(parts):
        resource = Resource(part.get_content_type(), _body(part))
        saved[_location(part["Content-Location"])] = resource
        saved["cid:" + _location(part["Content-ID"]).strip("<>")] = resource
    url = _location(page["Content-Location"])

    def load(address: str) -> Resource | None:
        return saved.get(address) or saved.get(absolute(url, address))

    return Page(
        name,
        _body(page),
        url=url if url.startswith(("http://", "https://")) else None,
        charset=page.get_content_charset(),
        resources=ResourceLoader(load),
    )


def _location(header: object) -> str:
    return "".join(str(header or "").split())


def _body(part: Message) -> bytes:
    payload = part.get_payload(decode=True)
    return payload if isinstance(payload, bytes) else b""
