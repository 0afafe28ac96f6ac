import json
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from io import BytesIO

import pytest
from PIL import Image

from extraction.rendering import renderer as rendering_module
from extraction.rendering.browser import missing_browser
from extraction.rendering.renderer import Renderer, RenderError
from extraction.rendering.rendering import Box, Rendering
from extraction.rendering.screenshots import thumbnail
from tests.extraction.genuine.samples import page_tables

STYLED = """<!doctype html><style>
body { margin: 0 } table { border-spacing: 0; margin: 20px } td { padding: 0; width: 50px }
tr { height: 30px } .head { background: rgb(0 0 255 / 50%) } b { color: oklch(0 0 0) }
</style><table><tr class=head><td colspan=2><u><b>Ports</b></u><tr><td>Kiel<td align=right>1
</table>"""
BLOCK = "<table style='width:40px;height:20px;background:{}'><tr><td></table>"


@pytest.fixture(scope="module")
def renderer():
    with Renderer() as renderer:
        yield renderer


@pytest.fixture
def server():
    """A loopback server of the test's own. It notes each path that is asked for."""
    asked = []

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            asked.append(self.path)
            self.send_error(404)

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as http:
        threading.Thread(target=http.serve_forever, args=[0.05], daemon=True).start()
        yield f"http://127.0.0.1:{http.server_port}", asked
        http.shutdown()


def test_each_cell_gets_its_computed_style_and_box(renderer):
    (rendering,) = renderer.render(page_tables(STYLED))

    head, number = rendering.cells[0], rendering.cells[3]
    assert (rendering.box, rendering.screenshot) == (Box(20, 20, 100, 60), None)
    assert (list(rendering.cells), number.box) == ([0, 2, 3], Box(50, 30, 50, 30))
    assert (head.style.font_weight, head.style.underlined) == (700, True)
    assert (head.style.colour, head.style.background) == ((0, 0, 0), (127, 127, 255))
    assert (number.style.text_align, number.style.background) == ("right", (255, 255, 255))
    assert Rendering.from_json(json.loads(json.dumps(rendering.to_json()))) == rendering


def test_screenshots_show_each_table_however_far_down_and_whatever_banner_covers_it(renderer):
    banner = "<div style='position:fixed;inset:0;background:black'></div>"
    page = f"{BLOCK.format('red')}<div style='height:9000px'></div>{BLOCK.format('lime')}{banner}"

    renderings = renderer.render(page_tables(f"{page}<table></table>"), screenshots=True)

    pictures = [Image.open(BytesIO(each.screenshot)) for each in renderings[:2]]
    assert [each.getcolors() for each in pictures] == [[(800, (255, 0, 0))], [(800, (0, 255, 0))]]
    assert renderings[2].screenshot is None
    assert Image.open(BytesIO(thumbnail(renderings[0].screenshot))).size == (40, 20)


def test_the_browser_is_closed_even_to_markup_that_was_not_made_inert(
    server, tmp_path, monkeypatch
):
    address, asked = server
    (tmp_path / "local.css").write_text("td { color: red }")
    page = f"""<link rel=stylesheet href="{(tmp_path / "local.css").as_uri()}">
        <link rel=stylesheet href="{address}/sheet"><img src="{address}/image">
        <table data-table=0><tr><td data-slot=0>Kiel</table>
        <script>document.querySelector("td").style.color = "lime"</script>"""
    monkeypatch.setattr(rendering_module, "marked_document", lambda tables: page)

    with Renderer() as fresh:
        (rendering,) = fresh.render(page_tables(page))

    assert (rendering.cells[0].style.colour, asked) == ((0, 0, 0), [])


def test_a_hung_page_costs_that_page_alone(renderer, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(rendering_module, "MEASURE", "(() => { for (;;); })")
        patch.setattr(renderer, "seconds_a_page", 1)
        with pytest.raises(RenderError, match="test: It was not rendered within 1 seconds"):
            renderer.render(page_tables(STYLED))

    assert len(renderer.render(page_tables(STYLED))[0].cells) == 3


def test_a_missing_browser_is_named(monkeypatch, tmp_path):
    monkeypatch.setenv("PATH", str(tmp_path))
    monkeypatch.delenv("TABLEGOLD_CHROMIUM", raising=False)
    assert "Chromium was not found" in missing_browser()

    monkeypatch.setenv("TABLEGOLD_CHROMIUM", "elsewhere")
    assert "TABLEGOLD_CHROMIUM is set to elsewhere" in missing_browser()
