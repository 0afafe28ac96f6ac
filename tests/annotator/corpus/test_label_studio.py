import json

import pytest

from annotator.workflows.importing import import_paths
from tests.annotator.gold.steps import GENUINE, LAYOUT, state
from tests.annotator.tables import numbered_markup


def task(number, *choices, table=None):
    results = [{"result": [{"value": {"choices": [choice]}}]} for choice in choices]
    annotations = [{"completed_by": judge, **made} for judge, made in enumerate(results, 2)]
    html = numbered_markup(table or number)
    return {"id": number, "data": {"html": html}, "annotations": annotations}


@pytest.fixture
def import_tasks(project, tmp_path):
    """Each export has a name of its own, as Label Studio's have."""

    def run(*tasks):
        path = tmp_path / f"export-{project.imports.count()}.json"
        path.write_text(json.dumps(tasks))
        return import_paths(project=project, paths=[path])

    return run


def states(project):
    return [state(table) for table in project.tables.order_by("pk")]


def test_an_export_brings_its_judges(project, import_tasks):
    import_tasks(task(1, "layout", "layout"), task(2, "genuine", "layout"), task(3))

    names = [member.name for member in project.members.order_by("pk")]
    assert names == ["label-studio-2", "label-studio-3"]
    assert states(project) == [(LAYOUT, "unanimous"), "disputed", "judging"]


def test_a_later_export_adds_only_what_is_new(project, import_tasks):
    import_tasks(task(1, "layout"), task(2, "genuine", "layout"))
    report = import_tasks(task(2, "genuine", "genuine"), task(1, "layout", "layout"))

    assert (report.new_occurrences, report.answers) == (0, 2)
    assert states(project) == [(LAYOUT, "unanimous"), (GENUINE, "unanimous")]


@pytest.mark.parametrize(
    "exports",
    [
        [(1, "layout"), (2, "genuine"), (3, "layout")],
        [(3, "layout"), (2, "genuine")],
        [(1, "layout"), (3, "layout"), (2, "genuine")],
        [(2, "genuine"), (3, "layout"), (2, "genuine")],
    ],
)
def test_a_judge_s_newest_answer_stands_in_any_order_of_exports(project, import_tasks, exports):
    for day, choice in exports:
        dated = task(1, choice)
        dated["annotations"][0]["updated_at"] = f"2026-03-0{day}T10:00:00.123456+01:00"
        import_tasks(dated)

    assert states(project) == [(LAYOUT, "single")]
    assert import_tasks(dated).answers == 0


@pytest.mark.parametrize("together", [True, False])
@pytest.mark.parametrize(
    ("choices", "expected"),
    [
        (["layout", "layout"], (LAYOUT, "single")),
        (["genuine", "layout"], "disputed"),
        (["genuine", "layout", "layout"], "disputed"),
    ],
)
def test_a_judge_who_differs_on_copies_of_a_table_makes_no_gold(
    project, import_tasks, choices, expected, together
):
    tasks = [task(number, choice, table=1) for number, choice in enumerate(choices, 1)]
    for export in [tasks] if together else [[each] for each in tasks]:
        import_tasks(*export)
    assert states(project) == [expected]

    assert import_tasks(*tasks).answers == 0
    assert states(project) == [expected]
