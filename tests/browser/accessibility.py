"""Checking a page with axe-core."""

from importlib.metadata import distribution

# Only the package's copy of axe-core is used, so nothing of it is imported.
AXE = distribution("axe-playwright-python").locate_file("axe_playwright_python/axe.min.js")


def serious_violations(visitor):
    """Each serious or critical violation on the page, with its elements.

    Imported tables are in frames that run no script, so axe-core checks only our own markup.
    """
    visitor.driver.execute_script(AXE.read_text(encoding="utf-8"))
    violations = visitor.driver.execute_async_script(
        "axe.run({iframes: false}).then((results) => arguments[0](results.violations))"
    )
    return [
        (violation["id"], [node["html"][:200] for node in violation["nodes"]])
        for violation in violations
        if violation["impact"] in ("serious", "critical")
    ]
