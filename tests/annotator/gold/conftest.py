import pytest

from tests.annotator.tables import add_tables


@pytest.fixture
def judges(new_member):
    return [new_member("judge", name) for name in ("ann", "bob", "cyd", "dee")]


@pytest.fixture
def table(project):
    """3 x 3, in the first round, which asks for two judges."""
    return add_tables(project)[0]
