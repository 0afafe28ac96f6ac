"""Rendering many pages in one browser."""

import json
import time
from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from importlib.resources import files
from tempfile import TemporaryDirectory
from threading import Timer
from typing import TYPE_CHECKING, Any, Self

from extraction.errors import InputError
from extraction.rendering.browser import start_browser
from extraction.rendering.rendering import Box, Rendering, rendering_of, with_rendering
from extraction.rendering.screenshots import take_screenshots
from extraction.tables.display import marked_document
from extraction.tables.table import Table

if TYPE_CHECKING:
    from selenium.webdriver.chrome.webdriver import WebDriver

SECONDS_A_PAGE = 30.0
PAGES_A_BROWSER = 2000
"""A browser's memory creeps up, so it is replaced after so many pages."""

MEASURE = files(__package__).joinpath("measure.js").read_text()
LOADED = "Object.getOwnPropertyDescriptor(Document.prototype, 'readyState').get.call(document)"
HIDDEN = Rendering(Box(0, 0, 0, 0), {})


class RenderError(InputError):
    """One page hung or crashed the browser. The next page gets a new browser."""


class Renderer:
    """Use it in a `with` block. The browser starts with the first page."""

    def __init__(self, *, seconds_a_page: float = SECONDS_A_PAGE) -> None:
        self.seconds_a_page = seconds_a_page
        self._driver: WebDriver | None = None

    def __enter__(self) -> Self:
        self._scratch = TemporaryDirectory(prefix="tablegold-", ignore_cleanup_errors=True)
        return self

    def __exit__(self, *error: object) -> None:
        self._stop()
        self._scratch.cleanup()

    def render(self, tables: Sequence[Table], *, screenshots: bool = False) -> list[Rendering]:
        """A rendering for each of the tables, which must all be from one page."""
        document = marked_document(tables)
        with self._page(tables[0].page.name):
            self._load(document)
            measured = json.loads(self._evaluate(f"{MEASURE}({json.dumps(screenshots)})"))
            found = {int(index): Rendering.from_json(data) for index, data in measured.items()}
            if screenshots:
                boxes = {index: rendering.box for index, rendering in found.items()}
                for index, picture in take_screenshots(self._send, boxes).items():
                    found[index] = replace(found[index], screenshot=picture)
        return [found.get(table.index, HIDDEN) for table in tables]

    @contextmanager
    def _page(self, name: str) -> Iterator[None]:
        from selenium.common import WebDriverException
        from urllib3.exceptions import HTTPError

        driver = self._driver or self._start()
        # A busy page blocks the driver too. Killing the driver ends both, by their pipe.
        watchdog = Timer(self.seconds_a_page, driver.service.process.kill)
        started = time.monotonic()
        watchdog.start()
        try:
            yield
        except (WebDriverException, HTTPError, ConnectionError) as error:
            driver.service.process.kill()
            driver.service.process.wait()
            if time.monotonic() - started >= self.seconds_a_page:
                reason = f"It was not rendered within {self.seconds_a_page:g} seconds."
            else:
                reason = f"The browser failed on it: {str(error).splitlines()[0]}"
            raise RenderError(f"{name}: {reason}") from error
        finally:
            watchdog.cancel()
            self._pages += 1
            if self._pages >= PAGES_A_BROWSER or driver.service.process.poll() is not None:
                self._stop()

    def _start(self) -> WebDriver:
        self._driver = start_browser(scratch=self._scratch.name)
        self._pages = 0
        # A blank page has no origin, so local files are out of its reach.
        self._driver.get("about:blank")
        self._send("Emulation.setScriptExecutionDisabled", {"value": True})
        self._send("Emulation.setScrollbarsHidden", {"hidden": True})
        self._frame = self._send("Page.getFrameTree", {})["frameTree"]["frame"]["id"]
        return self._driver

    def _stop(self) -> None:
        driver, self._driver = self._driver, None
        if driver and driver.service.process.poll() is None:
            driver.quit()
        elif driver:
            driver.service.stop()

    def _load(self, document: str) -> None:
        text = document.encode(errors="replace").decode()
        self._send("Page.setDocumentContent", {"frameId": self._frame, "html": text})
        while self._evaluate(LOADED) != "complete":
            time.sleep(0.005)

    def _evaluate(self, script: str) -> Any:
        from selenium.common import JavascriptException

        answer = self._send("Runtime.evaluate", {"expression": script, "returnByValue": True})
        if "exceptionDetails" in answer:
            raise JavascriptException(answer["result"].get("description"))
        return answer["result"]["value"]

    def _send(self, command: str, arguments: dict[str, Any]) -> Any:
        assert self._driver is not None
        return self._driver.execute_cdp_cmd(command, arguments)


def rendered(tables: Sequence[Table], *, screenshots: bool = False) -> list[Table]:
    """The tables of any pages, each with its rendering. Those that have one keep it.

    Raises `RenderError` for the first page that fails.
    """
    pages = defaultdict(list)
    for place, table in enumerate(tables):
        known = rendering_of(table)
        if known is None or (screenshots and known.screenshot is None and all(known.box[2:])):
            pages[id(table.parsed)].append(place)

    result = list(tables)
    with Renderer() as renderer:
        for places in pages.values():
            renderings = renderer.render([tables[p] for p in places], screenshots=screenshots)
            for place, rendering in zip(places, renderings, strict=True):
                result[place] = with_rendering(tables[place], rendering)
    return result
