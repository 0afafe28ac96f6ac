"""Label Studio's next task, submit and paint, measured as ours are."""

import time
from statistics import median

from selenium.webdriver import ActionChains, Keys

from tests.annotator.tables import numbered_markup
from tests.benchmarks.desk.times import PROBE, Caller, page_figures
from tests.benchmarks.label_studio import EMAIL, PASSWORD, TOKEN, label_studio
from tests.browser.visitor import Visitor

CALLS = 40
PAINTS = 25
CONFIGURATION = """
<View>
  <HyperText name="table" value="$html" inline="true"/>
  <Choices name="verdict" toName="table"><Choice value="genuine"/><Choice value="layout"/></Choices>
</View>
"""
SHOWN = "document.querySelector('.lsf-htx-richtext table')?.textContent"


def measure(command, size):
    with label_studio(command) as port:
        caller = Caller(port, {"Authorization": f"Token {TOKEN}"})
        project = caller.call("/api/projects/", {"title": "Speed", "label_config": CONFIGURATION})
        for start in range(0, size, 10_000):
            numbers = range(start, min(start + 10_000, size))
            tasks = [{"html": numbered_markup(number, 10, 5)} for number in numbers]
            caller.call(f"/api/projects/{project['id']}/import", tasks)
        return _time_api(caller, project["id"]) | _time_page(port, project["id"])


def _time_api(caller, project):
    choice = {"from_name": "verdict", "to_name": "table", "type": "choices"}
    answer = {"result": [choice | {"value": {"choices": ["genuine"]}}]}
    nexts, submits = [], []
    for _ in range(CALLS):
        task = caller.call(f"/api/projects/{project}/next/", None, nexts)
        caller.call(f"/api/tasks/{task['id']}/annotations/", answer, submits)
    return {
        "api_next_p50_ms": round(median(nexts), 1),
        "api_submit_p50_ms": round(median(submits), 1),
    }


def _time_page(port, project):
    with Visitor(f"http://127.0.0.1:{port}") as visitor:
        visitor.open("/user/login/")
        visitor.fill(email=EMAIL, password=PASSWORD + Keys.ENTER)
        visitor.wait(lambda: "login" not in visitor.driver.current_url)
        visitor.open(f"/projects/{project}/data?labeling=1")

        def shown():
            return visitor.driver.execute_script(f"return {SHOWN}")

        visitor.wait(shown, 180)
        visitor.driver.execute_script(PROBE.replace("SHOWN", SHOWN))
        for _ in range(PAINTS):
            before = shown()
            time.sleep(0.5)
            visitor.press("1")
            time.sleep(0.5)
            keys = ActionChains(visitor.driver).key_down(Keys.CONTROL).send_keys(Keys.ENTER)
            keys.key_up(Keys.CONTROL).perform()
            visitor.wait(lambda before=before: shown() not in (None, before))
        return page_figures(visitor)
