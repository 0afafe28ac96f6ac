"""A hostile page runs nothing, loads nothing and styles nothing outside its frame."""

import socketserver
import threading
import time

import pytest
from selenium.webdriver import ActionChains

from annotator.models import Judgment
from annotator.workflows.importing import import_paths

RUN = "top.document.title='run';fetch('HERE/run')"

HOSTILE = f"""<!doctype html>
<title>&lt;img src=HERE/title onerror="{RUN}"&gt;</title>
<base href="HERE/"><meta http-equiv="refresh" content="0;url=HERE/refresh">
<link rel="stylesheet" href="HERE/sheet"><link rel="preconnect" href="HERE">
<link rel="icon" href="i">
<link rel="prefetch" href="HERE/prefetch"><link rel="preload" as="image" href="HERE/preload">
<script src="HERE/script"></script><script>{RUN}</script>
<style>
  @import "HERE/import"; @font-face {{ font-family: f; src: url(HERE/font) }}
  td {{ font-family: f; background: u\\72l(HERE/escaped); cursor: url(HERE/cursor), auto }}
  table {{ background: image-set("HERE/set" 1x) }} td:hover {{ background: url(HERE/hover) }}
  .mark, .controls {{ display: none !important }}
</style>
<body onload="{RUN}" background="HERE/body">
<img name="querySelector"><img name="createElement"><p data-target data-slot="3">Decoy</p>
<form action="HERE/form"><input name="parentElement"><input name="style">
<table style="color: white" background="HERE/table">
  <caption>&lt;script&gt;{RUN}&lt;/script&gt;</caption>
  <tr><td onmouseover="{RUN}"><a href="HERE/link" ping="HERE/ping" target="_top">Link</a>
      <a href="javascript:{RUN}">Script</a><b data-slot="3">Decoy</b>
    <td><img src="HERE/image" srcset="HERE/srcset 1x" onerror="{RUN}"><button>Send</button>
      <input autofocus onfocus="{RUN}"><input type="image" src="HERE/input">
  <tr><td><svg onload="{RUN}"><image href="HERE/svg"/><use href="HERE/use#a"/>
      <script>{RUN}</script></svg>&lt;img src=HERE/text onerror="{RUN}"&gt;
    <td><iframe src="HERE/frame"></iframe><iframe srcdoc="<script>{RUN}</script>"></iframe>
      <object data="HERE/object"></object><embed src="HERE/embed">
      <video src="HERE/video" poster="HERE/poster" autoplay></video>
      <noscript><img src="HERE/noscript"></noscript>
      <math><mtext><style><img src="HERE/mutated"></style></mtext></math>
</table></form>
"""


@pytest.fixture
def listener():
    """Counts connections, so that one without a request is noticed too."""

    class Handler(socketserver.BaseRequestHandler):
        def handle(self):
            self.server.connections += 1

    with socketserver.TCPServer(("127.0.0.1", 0), Handler) as server:
        server.connections = 0
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield server
        server.shutdown()


@pytest.fixture
def hostile(listener, tmp_path):
    path = tmp_path / "hostile.html"
    path.write_text(HOSTILE.replace("HERE", "http://{}:{}".format(*listener.server_address)))
    return path


def test_the_page_reaches_the_listener_when_it_is_opened_by_itself(judge, hostile, listener):
    judge.driver.get(hostile.as_uri())
    judge.wait(lambda: listener.connections)


def test_at_the_desk_it_does_nothing(judge, project, hostile, listener):
    import_paths(project=project, paths=[hostile])
    judge.open_desk(project)
    judge.find(".current[data-surface=framed]")
    desk = judge.driver.current_url
    judge.click(slot=0)
    judge.click(slot=1)
    judge.wait_for("<img src=http")
    judge.find(".record")
    assert judge.roles == "LLVV"
    assert judge.find("#submit").is_displayed()

    judge.hit("v", "p")
    judge.driver.switch_to.frame(judge.find(".page-view iframe.shown"))
    for target in judge.find_all("a, button, td"):
        ActionChains(judge.driver, duration=0).click(target).perform()
    judge.driver.switch_to.default_content()
    judge.wait(lambda: judge.evaluate("document.activeElement.tagName") != "IFRAME")
    assert (judge.driver.current_url, judge.driver.title) == (desk, "Desk · Harbour · Tablegold")
    frame = judge.find(".page-view iframe").get_attribute("src")
    judge.answer("Enter")
    judge.wait_until_saved()
    assert Judgment.objects.get().roles == "LLVV"

    judge.open(frame)
    time.sleep(0.5)
    assert judge.driver.title != "run"
    assert listener.connections == 0
