import pytest

from tests.browser.visitor import Visitor
from tests.servers import Server, shared_home


@pytest.fixture
def server(transactional_db):
    """The real web server on the test's database. Jobs are left to `run_jobs`."""
    with Server(shared_home(), "serve", "--no-worker") as running:
        yield running


@pytest.fixture
def visitor(server):
    with Visitor(server.url) as browsing:
        yield browsing
