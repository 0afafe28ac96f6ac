from selenium.webdriver import ActionChains, Keys

from annotator.models import Decision
from tests.annotator.gold.steps import GENUINE, HEADED, LAYOUT, MATRIX, all_say, state
from tests.annotator.judging.work import main_round
from tests.annotator.tables import add_tables


def test_an_adjudicator_works_through_the_queue_by_keys(project, owner, new_member, visitor):
    main_round(project, overlap=3)
    judges = [new_member() for _ in range(3)]
    taken, edited, untouched, excluded = tables = add_tables(project, 4)
    all_say(judges, taken, HEADED, HEADED, LAYOUT)
    all_say(judges, edited, HEADED, HEADED, LAYOUT)
    all_say(judges, untouched, GENUINE, GENUINE, LAYOUT)
    all_say(judges, excluded, HEADED, HEADED, MATRIX)

    def at(table):
        visitor.find(f'#adjudicate[data-table="{table.pk}"][data-state="ready"]')

    visitor.sign_in(owner)
    visitor.open("/projects/harbour/adjudication/")
    visitor.follow("Start with the worst")
    at(taken)
    visitor.press("k")

    at(edited)
    visitor.press(Keys.ARROW_RIGHT, "w", "Stubs are labels", Keys.ESCAPE)
    visitor.wait_for("Matrix (from the roles)")
    visitor.press(Keys.ENTER)

    at(untouched)
    visitor.press(Keys.ENTER)

    at(excluded)
    assert len(visitor.find_all(".version td.differs")) == 4
    assert len(visitor.find_all("#view .mark.differs")) == 2
    visitor.press("d", "Two tables in one", Keys.ENTER)

    visitor.wait_for("Nothing to adjudicate")
    assert [state(table) for table in tables] == [
        *[(labels, "adjudicated") for labels in (LAYOUT, MATRIX, GENUINE)],
        "excluded",
    ]
    notes = Decision.objects.order_by("pk").values_list("note", flat=True)
    assert list(notes) == ["", "Stubs are labels", "", "Two tables in one"]

    # A decided table, edited from a version that is not the first.
    visitor.open(f"/projects/harbour/adjudication/{taken.pk}/")
    at(taken)
    assert visitor.find("#save").text.startswith("Save as layout")
    ActionChains(visitor.driver).key_down(Keys.SHIFT).send_keys("k").key_up(Keys.SHIFT).perform()
    visitor.press(Keys.ENTER)
    visitor.wait_for("Nothing to adjudicate")
    assert state(taken) == (HEADED, "adjudicated")

    project.task = "tables"
    project.save()
    visitor.open(f"/projects/harbour/adjudication/{excluded.pk}/")
    at(excluded)
    visitor.press("y")
    visitor.wait_for("Nothing to adjudicate")
    assert state(excluded) == (GENUINE, "adjudicated")
    assert visitor.console_errors() == []
