import pytest

from annotator.workflows.importing import import_paths
from tests.annotator.judging.work import main_round, suggest
from tests.annotator.tables import add_tables, numbered_markup
from tests.browser.accessibility import serious_violations

PAGE = """<!doctype html><title>Harbour news</title>
<style>.fares td { background: rgb(1, 2, 3); color: white; padding: 20px }
@media (max-width: 767px) { td { display: block } tr:first-child { display: none } }</style>
<h1>Summer</h1><div style="height: 3000px">Above</div>
<div class="fares"><table><caption>Ferry fares</caption>
<tr><td>Route<td>Fare<tr><td>Isle<td>4</table></div>
"""
FRAME = "document.querySelector('.table-view.current iframe')"

MISFIT = f"""
    const frame = {FRAME}, outer = frame.getBoundingClientRect();
    const scale = outer.width / frame.offsetWidth;
    return Math.max(...[...document.querySelectorAll(".current .mark")].map((mark) => {{
        const cell = frame.contentDocument.querySelector(`[data-slot="${{mark.dataset.slot}}"]`);
        const [a, b] = [mark.getBoundingClientRect(), cell.getBoundingClientRect()];
        return Math.hypot(a.right - outer.x - b.right * scale, a.top - outer.y - b.top * scale);
    }}));
"""


@pytest.fixture
def page(project, tmp_path):
    (tmp_path / "news.html").write_text(PAGE)
    import_paths(project=project, paths=[tmp_path / "news.html"])


def test_the_table_has_its_styles_its_page_and_a_plain_grid(judge, project, page):
    judge.open_desk(project)
    cell = f"{FRAME}.contentDocument.querySelector('td')"
    assert judge.evaluate(f"getComputedStyle({cell}).backgroundColor") == "rgb(1, 2, 3)"
    assert judge.evaluate(f"getComputedStyle({cell}).display") == "table-cell"
    assert judge.driver.execute_script(MISFIT) < 1
    assert "Harbour news" in judge.find("#title").text
    assert judge.find("#caption").text == "Ferry fares"

    judge.hit("p")
    judge.find(".page-view iframe.shown")
    assert (
        judge.evaluate("document.querySelector('.page-view iframe').contentWindow.scrollY") > 2000
    )
    judge.hit("v", "ArrowDown")
    assert judge.find(".current .plain").text.split() == ["Route", "Fare", "Isle", "4"]
    assert (judge.roles, judge.find_all(".page-view")) == ("LLVV", [])


def test_a_wide_table_scrolls_sideways_by_key(judge, project):
    add_tables(project, [numbered_markup(0, 3, 60)])
    judge.open_desk(project)
    offset = "document.querySelector('.table-view.current').scrollLeft"
    judge.hit(".")
    assert judge.evaluate(offset) > 300
    judge.hit(",")
    assert judge.evaluate(offset) == 0


def test_tiny_text_is_enlarged(judge, project):
    add_tables(project, ['<table style="font-size: 7px"><tr><td>a<td>b</table>'])
    judge.open_desk(project)
    assert 7 * judge.evaluate(f"{FRAME}.getBoundingClientRect().width / {FRAME}.offsetWidth") > 16


def test_a_table_without_text_says_so_and_numbers_only_columns_with_room(judge, project):
    add_tables(project, ["<table><tr><td><td><tr><td colspan=3></table>"])
    judge.open_desk(project)
    assert judge.find("#verdict").text == "This table holds no text."
    assert [each.text for each in judge.find_all(".current [data-column]")] == ["1", "2"]


def test_the_source_shows_what_stands_nearest_to_the_table(judge, project, tmp_path):
    headings = "".join(f"<h{level}>Level {level}</h{level}>" for level in (1, 2, 3))
    lead_in = "Far away. " * 30 + "These are the fares:"
    (tmp_path / "long.html").write_text(f"{headings}<p>{lead_in}<table><tr><td>a<td>b</table>")
    import_paths(project=project, paths=[tmp_path / "long.html"])
    judge.open_desk(project)
    assert judge.find("#headings").text == "Level 2 › Level 3"
    shown = judge.find("#lead-in")
    assert shown.text.endswith("These are the fares:")
    assert shown.get_property("scrollHeight") == shown.get_property("clientHeight")


def test_a_table_of_5000_rows_has_marks_only_near_the_view(judge, project):
    add_tables(project, [numbered_markup(0, 5000, 4)])
    judge.open_desk(project)
    judge.find(".current[data-surface=framed]")
    judge.hit("ArrowRight", "Shift+End", "Space")
    last = judge.find('.current .mark.cursor[data-slot="19996"]')
    assert last.get_attribute("data-role") == "V"
    assert len(judge.roles) < 500
    assert judge.driver.execute_script(MISFIT) < 1


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_axe_finds_no_serious_violation(judge, project, page, scheme):
    media = {"features": [{"name": "prefers-color-scheme", "value": scheme}]}
    judge.driver.execute_cdp_cmd("Emulation.setEmulatedMedia", media)
    main_round(project, assisted=True)
    suggest(project.tables.get(), roles="LLVV", chances=bytes([255, 130, 0, 0]))
    judge.open_desk(project)
    judge.find(".record")
    assert serious_violations(judge) == []
    for key, selector in [
        ("?", "#keys-dialog[open]"),
        ("g", "#guideline figure"),
        ("s", "#skip-reason"),
    ]:
        judge.hit(key)
        judge.find(selector)
        assert serious_violations(judge) == [], key
        judge.hit("Escape")
