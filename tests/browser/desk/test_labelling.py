import pytest

from annotator.judging.guidelines import revise_guideline
from annotator.models import Assignment, Judgment
from annotator.workflows.rounds import set_up_round
from tests.annotator.judging.work import GOLD_LINE, main_round, suggest
from tests.annotator.tables import add_tables


def markup(*rows):
    """Cells are parted by `|`. `2>` spans two columns, and `2v` two rows."""
    spans = {"2>": " colspan=2", "3>": " colspan=3", "2v": " rowspan=2"}

    def cell(text):
        return f"<td{spans.get(text[:2], '')}>{text}"

    body = "".join("<tr>" + "".join(map(cell, row.split("|"))) for row in rows)
    return f"<table>{body}</table>"


def stored():
    return list(Judgment.objects.order_by("pk").values_list("genuine", "type", "roles"))


def test_a_header_row_takes_two_keys_a_matrix_three_and_layout_one(judge, project):
    add_tables(project, 3)
    judge.open_desk(project)
    judge.answer("ArrowDown", "Enter")
    judge.answer("ArrowDown", "ArrowRight", "Enter")
    judge.answer("x")
    judge.wait_for("You have had every table")

    assert stored() == [
        (True, "horizontal", "LLLVVVVVV"),
        (True, "matrix", "LLLLVVLVV"),
        (False, "", ""),
    ]
    assert all(Judgment.objects.values_list("duration_ms", flat=True))
    assert "3 judged" in judge.text
    assert judge.console_errors() == []


EDITS = {
    markup("||", "3>Fares", "||", "a|b|c", "1|2|3"): [
        (["ArrowDown"], "VVV N VVV LLL VVV"),
        (["ArrowRight"], "VVV N VVV LLL LVV"),
        (["ArrowUp"], "VVV N VVV LVV LVV"),
    ],
    markup("2vLine|2>Trips", "Mo|Su", "North|1|2"): [
        (["ArrowDown"], "LL LL VVV"),
        (["ArrowUp"], "LL VV VVV"),
        (["u"], "LL LL VVV"),
        (["Shift+u"], "LL VV VVV"),
    ],
    markup("|a|1|b|2", "|c|3|d|4"): [
        (["ArrowRight", "4"], "LLVLV LLVLV"),
        (["e", "a"], "VLVLV VLVLV"),
        (["Shift+0", "0"], "VLVLL LLLLL"),
    ],
    markup("a|b", "2>c", "d|e"): [
        (["Space", "Space"], "LV V VV"),
        (["Shift+ArrowRight", "Shift+ArrowDown", "n"], "LV N VV"),
        (["Shift+ArrowDown", "c"], "LL N VL"),
        (["r"], "LL N LL"),
    ],
    markup("2>Aurora", "2>Hull", "Length|142", "2>Engines", "Power|9", "2>Source: us"): [
        (["ArrowRight"], "N L LV L LV N"),
    ],
    markup("a|b", "1|2", "2>All aboard"): [
        (["ArrowDown"], "LL VV N"),
        (["Shift+End", "n", "ArrowRight"], "LL LV V"),
    ],
    markup("שם|א", "גיל|ב").replace("<table", "<table dir=rtl"): [(["ArrowLeft"], "LV LV")],
}


@pytest.mark.parametrize(("html", "steps"), EDITS.items(), ids=range(len(EDITS)))
def test_keys_edit_the_roles(judge, project, html, steps):
    add_tables(project, [html])
    judge.open_desk(project)
    for keys, roles in steps:
        judge.hit(*keys)
        assert judge.roles == roles.replace(" ", ""), keys


def test_the_mouse_alone_is_enough(judge, project):
    add_tables(project, 2)
    judge.open_desk(project)
    judge.click(row=0)
    judge.click(column=0)
    assert judge.roles == "LLLLVVLVV"
    judge.drag({"slot": 3}, {"slot": 7})
    judge.click(slot=4)
    judge.click(slot=8, neither=True)
    for button in ("#submit", "#layout"):
        before = judge.assignment
        judge.find(button).click()
        judge.wait_until_past(before)
    judge.wait_until_saved()
    assert [roles for *_, roles in stored()] == ["LLLLVVLLN", ""]


def test_the_records_follow_the_roles_and_the_type_can_be_overridden(judge, project):
    add_tables(project, [markup("Port|Kiel", "Depth|9 m")])
    judge.open_desk(project)
    judge.hit("ArrowRight")
    judge.wait(lambda: judge.find("#preview").text.endswith("Port\nKiel\nDepth\n9 m"))
    assert "Vertical (from the roles)" in judge.find("#type").text
    judge.answer("t", "t", "t", "Enter")
    judge.wait_until_saved()
    assert stored() == [(True, "matrix", "LVLV")]


def test_no_record_of_the_last_table_stays_while_the_server_is_slow(judge, project):
    for item in main_round(project, 2, assisted=True).items.all():
        suggest(item.table)
    judge.open_desk(project)
    judge.find(".record")
    judge.driver.execute_script("window.fetch = () => new Promise(() => {})")
    judge.answer("Enter")
    assert judge.find_all(".record") == []


def test_going_back_revises_an_answer_even_after_a_reload(judge, project):
    add_tables(project, 3)
    judge.open_desk(project)
    first = judge.assignment
    judge.answer("x")
    judge.answer("ArrowDown", "Enter")
    judge.wait_until_saved()

    judge.open_desk(project)
    third = judge.assignment
    judge.answer("b")
    assert judge.roles == "LLLVVVVVV"
    judge.answer("b")
    judge.answer("ArrowRight", "Enter")
    judge.answer("Enter")
    judge.wait_until_saved()
    assert judge.assignment == third
    assert Assignment.objects.get(pk=first).latest.roles == "LVVLVVLVV"
    assert Judgment.objects.count() == 3


def test_a_skip_has_a_reason_and_a_flag_a_comment(judge, project):
    add_tables(project, 2)
    judge.open_desk(project)
    judge.answer("s", "1")
    judge.answer("f", "x or y?", "Enter")
    judge.wait_until_saved()
    assert Assignment.objects.get(state="skipped").skip_reason == "I cannot read this language"
    flags = Judgment.objects.values_list("flagged", "comment", "genuine")
    assert list(flags) == [(True, "x or y?", None)]


def test_passing_a_skipped_table_again_does_not_judge_it(judge, project):
    add_tables(project, 2)
    judge.open_desk(project)
    skipped = judge.assignment
    judge.answer("s", "1")
    judge.answer("b")
    judge.wait_for("You skipped this table")
    judge.answer("Enter")
    judge.wait_until_saved()
    assert stored() == []

    judge.answer("b")
    judge.answer("ArrowDown", "Enter")
    judge.wait_until_saved()
    assert Assignment.objects.get(pk=skipped).latest.roles == "LLLVVVVVV"


def test_taking_a_flag_back_makes_up_no_verdict(judge, project):
    add_tables(project, 2)
    judge.open_desk(project)
    judge.answer("f", "Unsure", "Enter")
    judge.answer("b")
    judge.hit("f")
    judge.find("#unflag").click()
    judge.wait_for("its flag is taken back")
    judge.answer("x")
    judge.wait_until_saved()
    revisions = Judgment.objects.order_by("pk").values_list("flagged", "genuine")
    assert list(revisions) == [(True, None), (False, False)]


def test_the_guideline_is_one_key_away(judge, project, owner):
    add_tables(project)
    revise_guideline(author=owner, text="Calendars are layout.")
    judge.open_desk(project)
    judge.hit("g")
    judge.wait_for("Calendars are layout.")
    judge.answer("x", "g", "Enter")
    judge.wait_until_saved()
    assert list(Judgment.objects.values_list("genuine", "guideline__version")) == [(True, 2)]


def test_a_key_right_after_a_dialog_closes_reaches_the_desk(judge, project):
    add_tables(project)
    judge.open_desk(project)
    judge.hit("?")
    judge.driver.execute_script("""
        document.querySelector("dialog[open]").close();
        const press = { key: "ArrowDown", code: "ArrowDown", bubbles: true };
        document.activeElement.dispatchEvent(new KeyboardEvent("keydown", press));
    """)
    assert judge.roles == "LLLVVVVVV"


@pytest.mark.parametrize(
    ("task", "keys", "expected"),
    [
        ("tables", ["ArrowDown", "Enter"], (True, "", "")),
        ("cells", ["x", "ArrowDown", "Enter"], (True, "horizontal", "LLLVVVVVV")),
    ],
)
def test_a_project_may_ask_for_one_thing_only(judge, project, task, keys, expected):
    project.task = task
    project.save()
    add_tables(project)
    judge.open_desk(project)
    judge.answer(*keys)
    judge.wait_until_saved()
    assert stored() == [expected]


def test_enter_accepts_a_proposal_and_an_edit_overrules_it(judge, project):
    round = main_round(project, 3, assisted=True)
    tables = [item.table for item in round.items.order_by("position")]
    suggest(tables[0], chances=bytes([255, 255, 130, 0, 0, 0, 0, 0, 0]))
    suggest(tables[1], genuine=False)
    suggest(tables[2], genuine=False)
    judge.open_desk(project)
    assert judge.find(".current .mark.differs").get_attribute("data-slot") == "2"
    judge.answer("Enter")
    assert "The model says layout (90%)" in judge.text
    judge.answer("Enter")
    judge.answer("y", "Enter")
    judge.wait_until_saved()
    assert [roles for *_, roles in stored()] == ["LLLVVVVVV", "", "LLLVVVVVV"]
    assert Judgment.objects.filter(assisted=True).count() == 3


def test_a_qualification_gives_feedback_and_then_leads_on(judge, project, owner, run_jobs):
    add_tables(project, [GOLD_LINE, {}])
    set_up_round(by=owner, name="Test", kind="qualification", sample=1, pass_mark=0)
    run_jobs()
    judge.open_desk(project)
    judge.hit("ArrowDown", "ArrowRight", "Enter")
    judge.wait_for("Not quite: 2 cells differ")
    assert judge.roles == "LLLVVVVVV"
    judge.hit("Enter")
    judge.wait_for("Main round")
