"""Every page, API listing and command, in a project of which a tenth is judged."""

import time
from statistics import median

from tests.benchmarks.team.installation import API, Person, installation


def _seconds(site, *arguments):
    start = time.perf_counter()
    site.command(*arguments)
    return round(time.perf_counter() - start, 2)


def _time_pages(site, owner):
    """The median of three calls, once the reports that a first call asks for are there."""
    paths = {name: path for name, path in site.rows("pages").items() if owner.call(path)}
    owner.wait_for_jobs(300)
    pages = {}
    for name, path in paths.items():
        owner.times.clear()
        for _ in range(3):
            owner.call(path)
        pages[name] = round(median(owner.times))
    return dict(sorted(pages.items(), key=lambda entry: -entry[1]))


def timings(tables):
    with installation(services=False) as site, installation(services=False) as copy:
        sessions = site.rows("build", tables, 2)
        site.rows("judge", tables // 10)
        gold, backup = site.home / "gold.jsonl", site.home / "backup.zip"
        cheap = ("--method", "default", "--method", "first-row", "--no-curve")
        commands = {
            "agreement": _seconds(site, "agreement", "load"),
            "train": _seconds(site, "train", "load", *cheap),
            "export": _seconds(site, "export", "load", "-o", gold),
            "backup": _seconds(site, "backup", backup),
            "restore": _seconds(copy, "restore", backup),
            "import": _seconds(copy, "import", "copy", gold),
        }
        with site.running():
            owner = Person(site.server.port, sessions["owner"])
            for name in ("first", "second"):
                owner.call(f"{API}releases/", json={"name": name, "allow_unresolved": True})
            owner.call(f"{API}linked/survey/", json={})
            owner.wait_for_jobs(600)
            pages = _time_pages(site, owner)
    failures = [error for error in owner.errors if ": 5" in error]
    return {"commands_s": commands, "pages_ms": pages, "server_errors": failures}
