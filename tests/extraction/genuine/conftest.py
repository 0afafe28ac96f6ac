import pytest


@pytest.fixture(scope="module")
def visual_cache(tmp_path_factory):
    """An empty home, so that no test reads what an earlier run computed."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("TABLEGOLD_HOME", str(tmp_path_factory.mktemp("home")))
        yield
