from collections import Counter

from annotator.corpus.census import census_of
from annotator.corpus.grouping import regroup
from annotator.corpus.splits import sites_of, split_of, table_split
from tests.annotator.tables import add_tables


def on_page(name):
    return {"site": "wiki.org", "url": f"https://wiki.org/{name}"}


def test_a_sites_split_never_changes():
    assert [split_of(site) for site in ("a.example", "d.example")] == ["train", "test"]


def test_sites_are_shared_out_70_15_15():
    counts = Counter(split_of(f"site{number}.example") for number in range(20_000))
    assert {split: round(count / 1000) for split, count in counts.items()} == {
        "train": 14,
        "validation": 3,
        "test": 3,
    }


def test_a_duplicate_that_spans_splits_is_no_test_table():
    site = {split_of(str(number)): str(number) for number in range(50)}
    assert table_split([site["test"]]) == "test"
    assert table_split([site["test"], site["validation"]]) == "validation"
    assert table_split(site.values()) == "train"


def test_grouping_by_page_applies_to_old_and_new_tables_and_can_be_undone(project):
    tables = add_tables(project, [on_page("a"), on_page("a")])
    regroup(project=project, grouping="page")
    tables += add_tables(project, [on_page("b")])

    groups = [f"wiki.org | https://wiki.org/{name}" for name in "aab"]
    assert [table.site for table in project.tables.order_by("pk")] == groups
    assert sites_of([tables[0].pk]) == {tables[0].pk: {groups[0]}}

    regroup(project=project, grouping="site")
    assert census_of(project)["top_sites"] == [["wiki.org", 3]]
