from tests.annotator.gold.conftest import judges, table

__all__ = ["judges", "table"]
