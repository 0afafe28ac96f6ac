import os
import signal

import pytest

from extraction import limits
from extraction.sources.page import Page, Problem, Resource, ResourceLoader
from extraction.tables.isolation import map_pages


def read(page):
    if page.name == "crash":
        os.kill(os.getpid(), signal.SIGKILL)
    while page.name == "endless":
        pass
    if page.name == "fault":
        raise ValueError("odd")
    return page.name


@pytest.mark.parametrize("jobs", [1, 2])
def test_a_crash_costs_one_page_and_the_order_stays(jobs):
    names = [str(number) for number in range(700)]
    names[3], names[400] = "crash", "fault"
    passed = Problem("earlier", "It is empty.")
    results = list(map_pages(read, [*(Page(name, "") for name in names), passed], jobs))

    names[3] = Problem("crash", "Reading it crashed (Killed).")
    names[400] = Problem("fault", "Reading it failed (ValueError('odd')).")
    assert results == [*names, passed]


def test_an_endless_page_is_ended(monkeypatch):
    monkeypatch.setattr(limits, "PAGE_SECONDS", 0.1)
    problem, name = map_pages(read, [Page("endless", ""), Page("next", "")])
    assert (problem.reason, name) == (
        "Reading it took longer than the limit of 0.1 seconds.",
        "next",
    )


def test_a_worker_gets_resources_from_its_parent():
    loader = ResourceLoader(lambda address: Resource(address, str(os.getpid()).encode()))
    [resource] = map_pages(lambda page: page.resources.get("a"), [Page("p", "", resources=loader)])
    assert resource == Resource("a", str(os.getpid()).encode())


def test_no_worker_outlives_a_reader_who_stops_early():
    results = map_pages(lambda _: os.getpid(), (Page("p", "") for _ in range(5000)))
    worker = next(results)
    results.close()
    with pytest.raises(ProcessLookupError):
        os.kill(worker, 0)
