"""One server and one browser serve all of the desk's tests, since starting them takes longest."""

import pytest

from tests.browser.judge import Judge
from tests.servers import Server, shared_home


@pytest.fixture(scope="package")
def desk_server(django_db_setup):
    with Server(shared_home(), "serve", "--no-worker") as running:
        yield running


@pytest.fixture(scope="package")
def browser(desk_server):
    with Judge(desk_server.url) as judge:
        yield judge


@pytest.fixture
def member(transactional_db, new_member):
    return new_member()


@pytest.fixture
def judge(browser, member):
    """Signed in as `member`."""
    browser.sign_in(member)
    browser.console_errors()
    yield browser
    browser.set_offline(False)
    browser.open("/static/logo.svg")
