"""Starting headless Chromium, cut off from the network."""

import os
import shutil
from collections.abc import Mapping
from typing import TYPE_CHECKING, Any

from extraction.errors import TablegoldError

if TYPE_CHECKING:
    from selenium.webdriver.chrome.webdriver import WebDriver

BROWSER_NAMES = ("chromium", "chromium-browser", "google-chrome", "google-chrome-stable", "chrome")
DRIVER_NAMES = ("chromedriver", "chromium.chromedriver")

FLAGS = (
    "--headless",
    "--disable-gpu",
    "--disable-quic",
    "--disable-sync",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-dev-shm-usage",
    "--no-first-run",
    "--no-proxy-server",
    # A pipe, unlike a port, is closed to other users, and the browser ends when it breaks.
    "--remote-debugging-pipe",
)


class BrowserError(TablegoldError):
    """Chromium or its driver is missing, or would not start."""


def find_programs() -> tuple[str, str]:
    """The paths of Chromium and its driver. Raises `BrowserError` saying which is missing."""
    return (
        _find("Chromium", "TABLEGOLD_CHROMIUM", BROWSER_NAMES, package="chromium"),
        _find("ChromeDriver", "TABLEGOLD_CHROMEDRIVER", DRIVER_NAMES, package="chromium-driver"),
    )


def missing_browser() -> str | None:
    """What to install before pages can be rendered, or `None` if nothing."""
    try:
        find_programs()
    except BrowserError as error:
        return str(error)
    return None


def start_browser(
    *,
    scripts: bool = False,
    loopback: bool = False,
    window: tuple[int, int] = (1280, 900),
    preferences: Mapping[str, Any] | None = None,
    scratch: str | None = None,
) -> WebDriver:
    """A browser with a new profile. Use it in a `with` block, or call `quit()`.

    It reaches no host, by name or by number, except this machine if `loopback` is set. Pages'
    own scripts run only if `scripts` is set. Temporary files go in the folder `scratch`.
    """
    from selenium import webdriver
    from selenium.common import WebDriverException

    browser, driver = find_programs()
    exceptions = ", EXCLUDE localhost, EXCLUDE 127.0.0.1" if loopback else ""
    flags = [
        *FLAGS,
        f"--host-resolver-rules=MAP * ~NOTFOUND{exceptions}",
        f"--window-size={window[0]},{window[1]}",
    ]
    if hasattr(os, "geteuid") and os.geteuid() == 0:
        flags.append("--no-sandbox")  # Chromium does not start as root with its sandbox on.

    options = webdriver.ChromeOptions()
    options.binary_location = browser
    for flag in flags:
        options.add_argument(flag)
    blocked = {} if scripts else {"profile.managed_default_content_settings.javascript": 2}
    options.add_experimental_option("prefs", {**(preferences or {}), **blocked})
    options.set_capability("goog:loggingPrefs", {"browser": "ALL"})

    environment = {**os.environ, "TMPDIR": scratch} if scratch else None
    try:
        # Without the driver's path, Selenium would download one and send telemetry.
        return webdriver.Chrome(options, webdriver.ChromeService(driver, env=environment))
    except WebDriverException as error:
        raise BrowserError(f"Chromium ({browser}) did not start: {error.msg}") from error


def _find(title: str, variable: str, names: tuple[str, ...], *, package: str) -> str:
    chosen = os.environ.get(variable)
    for name in [chosen] if chosen else names:
        if path := shutil.which(name):
            return path
    if chosen:
        raise BrowserError(f"{variable} is set to {chosen}, which is not a program.")
    raise BrowserError(
        f"{title} was not found. Install it (the package {package} on Debian), "
        f"or set {variable} to its path."
    )
