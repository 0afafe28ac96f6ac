"""A judge at the desk."""

from selenium.webdriver import ActionChains, Keys
from selenium.webdriver.common.actions.mouse_button import MouseButton

from tests.browser.visitor import Visitor

NAMED_KEYS = {
    "Shift": Keys.SHIFT,
    "Control": Keys.CONTROL,
    "Enter": Keys.ENTER,
    "Escape": Keys.ESCAPE,
    "Space": Keys.SPACE,
    "End": Keys.END,
    "ArrowDown": Keys.DOWN,
    "ArrowUp": Keys.UP,
    "ArrowLeft": Keys.LEFT,
    "ArrowRight": Keys.RIGHT,
}
CURRENT = ".table-view.current"


class Judge(Visitor):
    def sit_down(self, member):
        self.sign_in(member)
        self.open_desk(member.project)

    def open_desk(self, project):
        self.open(f"/projects/{project.slug}/desk/")
        self.wait(lambda: self.state != "loading")

    def evaluate(self, expression):
        return self.driver.execute_script(f"return {expression}")

    @property
    def state(self):
        return self.evaluate("document.getElementById('desk').dataset.state")

    @property
    def assignment(self):
        return int(self.evaluate("document.getElementById('desk').dataset.assignment || 0"))

    @property
    def roles(self):
        """As they are drawn: a letter for each cell."""
        marks = f"[...document.querySelectorAll('{CURRENT} .mark')]"
        return self.evaluate(f"{marks}.map((mark) => mark.dataset.role).join('')")

    @property
    def unsaved(self):
        return int(self.find("#saving").get_attribute("data-unsaved"))

    def hit(self, *names):
        """Press keys by the key map's names, such as "Shift+3"."""
        actions = ActionChains(self.driver, duration=0)
        for name in names:
            *held, key = [NAMED_KEYS.get(part, part) for part in name.split("+")]
            for modifier in held:
                actions.key_down(modifier)
            actions.send_keys(key)
            for modifier in held:
                actions.key_up(modifier)
        actions.perform()

    def answer(self, *names):
        """Press keys, and wait for the desk to move on."""
        before = self.assignment
        self.hit(*names)
        self.wait_until_past(before)

    def wait_until_past(self, assignment):
        self.wait(lambda: self.state == "empty" or self.assignment not in (0, assignment))

    def drag(self, start, end, neither=False):
        """Between marks or gutters, given as `{"slot": 3}`, `{"row": 0}` or `{"column": 2}`."""
        button = MouseButton.RIGHT if neither else MouseButton.LEFT
        actions = ActionChains(self.driver, duration=0)
        pointer = actions.w3c_actions.pointer_action
        for place, act in ((start, pointer.pointer_down), (end, pointer.pointer_up)):
            [(name, number)] = place.items()
            target = self.find(f'{CURRENT} [data-{name}="{number}"]')
            self.driver.execute_script("arguments[0].scrollIntoView({block: 'center'})", target)
            actions.move_to_element(target)
            act(button)
            # The end of a drag may need scrolling to. But the driver forgets a held right button.
            if not neither:
                actions.perform()
        if neither:
            actions.perform()

    def click(self, neither=False, **place):
        self.drag(place, place, neither)

    def wait_until_saved(self):
        self.wait(lambda: self.unsaved == 0)

    def set_offline(self, offline):
        self.driver.set_network_conditions(offline=offline, latency=0, throughput=-1)
