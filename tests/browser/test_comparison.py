from selenium.webdriver import Keys

from annotator.training.schedule import start_suggesting
from tests.annotator.judging.work import main_round
from tests.annotator.tables import add_tables
from tests.annotator.training.samples import add_gold, menu, sites, train
from tests.browser.accessibility import serious_violations


def press_for_next_page(visitor, key):
    visitor.driver.execute_script("delete document.body.dataset.drawn")
    visitor.press(key)
    visitor.find("body[data-drawn]")


def test_keys_step_through_the_errors_and_open_the_gallery(project, owner, visitor):
    add_gold(project, sites(3))
    train(project, "first-row", "first-row-and-column", task="roles")
    visitor.sign_in(owner)
    visitor.open(f"/projects/{project.slug}/compare/")
    visitor.find("body[data-drawn]")
    marked = visitor.find_all("[data-panel=first-row-and-column] .differs")
    assert [mark.get_attribute("data-slot") for mark in marked] == ["3", "6"]
    assert not visitor.find_all("[data-panel=first-row] .differs")
    assert visitor.console_errors() == []
    assert serious_violations(visitor) == []

    press_for_next_page(visitor, Keys.ARROW_RIGHT)
    assert visitor.find("#place").text == "2 of 3"
    press_for_next_page(visitor, "g")
    assert len(visitor.find_all(".tile iframe")) == 3
    assert serious_violations(visitor) == []

    visitor.open(f"/projects/{project.slug}/runs/")
    assert serious_violations(visitor) == []


def test_a_letter_flips_a_table_and_enter_confirms_the_screen(
    project, new_member, visitor, run_jobs
):
    project.task = "tables"
    project.save()
    add_tables(project, [menu() for _ in range(3)])
    main_round(project, overlap=1, assisted=True)
    start_suggesting(project=project)
    run_jobs()
    visitor.sign_in(new_member())
    visitor.open(f"/projects/{project.slug}/sweep/")
    visitor.find("#confirm:enabled")
    assert visitor.console_errors() == []
    assert serious_violations(visitor) == []

    visitor.press("b", Keys.ENTER)
    visitor.wait_for("Nothing is left to sweep")
    assert sorted(project.gold.values_list("genuine", flat=True)) == [False, False, True]
