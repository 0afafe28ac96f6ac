import pytest
from hypothesis import HealthCheck, settings

from tests.reference import VARIABLE, has_reference_data, reference_data

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    max_examples=60,
    suppress_health_check=[HealthCheck.too_slow],
)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def reference():
    if not has_reference_data():
        pytest.skip(f"{VARIABLE} is not set")
    return reference_data()
