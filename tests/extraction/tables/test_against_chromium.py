from pathlib import Path

from extraction.rendering.browser import start_browser
from extraction.sources.page import Page
from extraction.tables.reading import read_tables
from tests.extraction.tables.random_pages import COLUMN_WIDTH, random_page

SCRIPT = Path(__file__).with_name("chromium.js").read_text()


def differences(seeds):
    pages = [random_page(seed) for seed in seeds]
    with start_browser(scripts=True) as browser:
        browser.get("about:blank")
        theirs = [
            grid
            for start in range(0, len(pages), 25)
            for grid in browser.execute_script(SCRIPT, pages[start : start + 25], COLUMN_WIDTH)
        ]
    ours = [next(read_tables(Page("page", page))).grid.rows for page in pages]
    assert sum(map(bool, theirs)) > 0.8 * len(pages)
    return {seed: (a, b) for seed, a, b in zip(seeds, ours, theirs, strict=True) if a != b}


def test_generated_tables_have_the_grids_that_chromium_lays_out():
    found = differences(range(300))
    # The one departure that is meant: an invisible space does not swallow a visible one.
    assert list(found) == [299]
    ours, theirs = found[299]
    assert str(ours).replace("ab é", "abé") == str(theirs)
