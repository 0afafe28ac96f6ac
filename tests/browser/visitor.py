"""A person at a real browser."""

from selenium.common import StaleElementReferenceException, TimeoutException
from selenium.webdriver import ActionChains
from selenium.webdriver.common.by import By
from selenium.webdriver.support.wait import WebDriverWait

from extraction.rendering.browser import start_browser


class Visitor:
    def __init__(self, url, window=(1440, 900), **options):
        self.url = url
        self.driver = start_browser(scripts=True, loopback=True, window=window, **options)

    def __enter__(self):
        return self

    def __exit__(self, *error):
        self.driver.quit()

    def open(self, address):
        self.driver.get(address if address.startswith("http") else self.url + address)

    def sign_in(self, who):
        """As a member or user of the test's own database."""
        from annotator.projects.accounts import sign_in_tokens

        user = getattr(who, "user", who)
        user.refresh_from_db()
        self.open(f"/sign-in/{user.pk}/{sign_in_tokens.make_token(user)}/")

    def wait(self, condition, seconds=60):
        ignored = [StaleElementReferenceException]
        try:
            return WebDriverWait(self.driver, seconds, 0.05, ignored).until(lambda _: condition())
        except TimeoutException:
            page = f"{self.driver.current_url}\n{self.text[:2000]}\n{self.console_errors()}"
            raise AssertionError(f"Waited in vain on {page}") from None

    def find_all(self, selector):
        return self.driver.find_elements(By.CSS_SELECTOR, selector)

    def find(self, selector):
        return self.wait(lambda: self.find_all(selector))[0]

    @property
    def text(self):
        return self.driver.execute_script("return document.body?.innerText ?? ''")

    def wait_for(self, text, seconds=60):
        self.wait(lambda: text in self.text, seconds)

    def fill(self, **values):
        for name, value in values.items():
            field = self.find(f"[name={name}]")
            if field.tag_name != "select" and field.get_attribute("type") != "file":
                field.clear()
            field.send_keys(str(value))

    def follow(self, text):
        """Click the link or button with this text, and wait for the next page."""
        path = f'//*[self::a or self::button][normalize-space()="{text}"]'
        page = self.find("html")
        self.wait(lambda: self.driver.find_elements(By.XPATH, path))[0].click()
        # Asking whether the old element is stale can fail while Chromium swaps the pages.
        self.wait(lambda: self.find("html") != page)

    def press(self, *keys):
        ActionChains(self.driver).send_keys(*keys).perform()

    def console_errors(self):
        entries = self.driver.get_log("browser")
        return [entry["message"] for entry in entries if entry["level"] == "SEVERE"]
