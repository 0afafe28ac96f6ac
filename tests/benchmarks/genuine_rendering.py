"""The renderer's speed, beside asking the browser cell by cell. Part of the benchmark `genuine`."""

import time

from extraction.rendering.browser import start_browser
from extraction.rendering.renderer import Renderer
from extraction.sources.page import Page
from extraction.sources.reading import read_pages
from extraction.tables.display import marked_document
from extraction.tables.reading import read_tables
from extraction.tables.table import Table
from tests.reference import reference_data

PAGES = 60
ASKED_PAGES = 3
PROPERTIES = [
    *("color", "background-color", "font-family", "font-size", "font-weight", "font-style"),
    *("text-decoration", "text-transform", "text-align", "vertical-align"),
    *("padding", "border-width", "border-color"),
]


def spread(items, count):
    return items[:: max(1, len(items) // count)][:count]


def pages_of(path):
    pages = spread([page for page in read_pages([path]) if isinstance(page, Page)], PAGES)
    tables = ([t for t in read_tables(page) if isinstance(t, Table)] for page in pages)
    return [page for page in tables if page]


def seconds(renderer, pages, **options):
    started = time.perf_counter()
    for tables in pages:
        renderer.render(tables, **options)
    return time.perf_counter() - started


def seconds_cell_by_cell(pages):
    with start_browser() as driver:
        driver.get("about:blank")
        frame = driver.execute_cdp_cmd("Page.getFrameTree", {})["frameTree"]["frame"]["id"]
        started = time.perf_counter()
        for tables in pages:
            content = {"frameId": frame, "html": marked_document(tables)}
            driver.execute_cdp_cmd("Page.setDocumentContent", content)
            for cell in driver.find_elements("css selector", "[data-slot]"):
                _ = cell.rect, [cell.value_of_css_property(name) for name in PROPERTIES]
        return time.perf_counter() - started


def rendering_speed():
    old, new = (pages_of(reference_data() / name) for name in ("wang-hu/pages", "pages.zip"))
    # Pages of middling size, as asking cell by cell takes minutes on a large one.
    by_size = sorted(new, key=lambda tables: sum(len(table.cells) for table in tables))
    middling = by_size[len(new) // 2 :][:ASKED_PAGES]
    with Renderer() as renderer:
        renderer.render(old[0])
        at_once = seconds(renderer, middling)
        figures = {
            "styles_pages_per_s": len(old) / seconds(renderer, old),
            "styles_pages_per_s_pages_zip": len(new) / seconds(renderer, new),
            "screenshots_pages_per_s": len(old) / seconds(renderer, old, screenshots=True),
        }
    figures["x_cell_by_cell"] = seconds_cell_by_cell(middling) / at_once
    return {name: round(figure, 1) for name, figure in figures.items()}
