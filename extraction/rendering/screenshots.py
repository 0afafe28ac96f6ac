"""Pictures of tables, cut from few captures of their page, as each capture is slow."""

import base64
import math
from collections.abc import Callable, Iterator, Mapping
from io import BytesIO
from typing import Any, NamedTuple

from PIL import Image

from extraction.rendering.rendering import Box

MAX_SIDE = 1600
"""A larger table is pictured from its top left corner."""
MAX_CAPTURE = 4000
THUMBNAIL = (360, 240)


class Area(NamedTuple):
    left: int
    top: int
    right: int
    bottom: int

    def joined(self, other: Area) -> Area:
        return Area(
            *map(min, self[:2], other[:2], strict=True), *map(max, self[2:], other[2:], strict=True)
        )


def take_screenshots(
    send: Callable[[str, dict[str, Any]], Any], boxes: Mapping[int, Box]
) -> dict[int, bytes]:
    """A PNG image for each box that shows on the page. `send` runs a DevTools command."""
    areas = {key: area for key, box in boxes.items() if (area := _area(box))}
    pictures = {}
    for band, keys in _bands(areas):
        size = {"width": band.right - band.left, "height": band.bottom - band.top}
        clip = {"x": band.left, "y": band.top, **size, "scale": 1}
        options = {"clip": clip, "captureBeyondViewport": True, "optimizeForSpeed": True}
        capture = base64.b64decode(send("Page.captureScreenshot", options)["data"])
        with Image.open(BytesIO(capture)) as image:
            for key in keys:
                left, top, right, bottom = areas[key]
                part = (left - band.left, top - band.top, right - band.left, bottom - band.top)
                pictures[key] = _encode(image.crop(part), "PNG", compress_level=3)
    return pictures


def thumbnail(screenshot: bytes) -> bytes:
    """A small WebP image of the top left corner, shrunk no further than text stays legible."""
    width, height = THUMBNAIL
    with Image.open(BytesIO(screenshot)) as image:
        corner = image.crop((0, 0, min(image.width, 2 * width), min(image.height, 2 * height)))
    corner.thumbnail(THUMBNAIL)
    return _encode(corner, "WEBP", quality=80, method=2)


def _area(box: Box) -> Area | None:
    left, top = max(0, math.floor(box.x)), max(0, math.floor(box.y))
    right = min(math.ceil(box.x + box.width), left + MAX_SIDE)
    bottom = min(math.ceil(box.y + box.height), top + MAX_SIDE)
    return Area(left, top, right, bottom) if right > left and bottom > top else None


def _bands(areas: Mapping[int, Area]) -> Iterator[tuple[Area, list[int]]]:
    """Group the areas, from the top down, into regions that one capture can hold."""
    waiting = sorted(areas, key=lambda key: areas[key].top, reverse=True)
    while waiting:
        keys = [waiting.pop()]
        band = areas[keys[0]]
        while waiting:
            wider = band.joined(areas[waiting[-1]])
            if max(wider.right - wider.left, wider.bottom - wider.top) > MAX_CAPTURE:
                break
            band = wider
            keys.append(waiting.pop())
        yield band, keys


def _encode(image: Image.Image, kind: str, **options: int) -> bytes:
    buffer = BytesIO()
    image.convert("RGB").save(buffer, kind, **options)
    return buffer.getvalue()
