"""Whatever happens to the connection, the tab or the server, each answer is stored once."""

import signal

import pytest
from django.contrib.sessions.models import Session

from annotator.models import Assignment, Judgment
from tests.annotator.tables import add_tables


@pytest.fixture
def seated(judge, project):
    add_tables(project, 8)
    judge.open_desk(project)
    judge.wait(lambda: len(judge.find_all(".table-view[data-surface]")) == 5)
    return judge


def answer_two_that_cannot_be_sent(judge):
    judge.answer("ArrowDown", "Enter")
    judge.answer("x")
    judge.wait_for("kept in this browser")
    assert "2 not yet saved" in judge.text
    assert not Judgment.objects.exists()


def assert_both_stored_once(judge):
    judge.wait_until_saved()
    stored = Judgment.objects.order_by("pk").values_list("revision", "roles")
    assert list(stored) == [(1, "LLLVVVVVV"), (1, "")]
    judge.wait(lambda: judge.assignment)
    assert Assignment.objects.get(pk=judge.assignment).state == "leased"


def block(judge, *patterns):
    judge.driver.execute_cdp_cmd("Network.enable", {})
    judge.driver.execute_cdp_cmd("Network.setBlockedURLs", {"urls": list(patterns)})


def test_going_offline(seated):
    seated.set_offline(True)
    answer_two_that_cannot_be_sent(seated)
    seated.set_offline(False)
    assert_both_stored_once(seated)


def test_reloading(seated):
    block(seated, "*/judgments/")
    answer_two_that_cannot_be_sent(seated)
    third = seated.assignment
    seated.hit("ArrowRight")
    seated.driver.refresh()
    seated.wait(lambda: seated.assignment)
    assert (seated.assignment, seated.roles, seated.unsaved) == (third, "LVVLVVLVV", 2)
    block(seated)
    assert_both_stored_once(seated)


def test_closing_the_tab(seated, project, desk_server):
    driver, closing = seated.driver, seated.driver.current_window_handle
    desk_server.stop()
    try:
        answer_two_that_cannot_be_sent(seated)
        driver.switch_to.new_window("tab")
        staying = driver.current_window_handle
        driver.execute_cdp_cmd("Target.closeTarget", {"targetId": closing})
        seated.wait(lambda: driver.window_handles == [staying])
    finally:
        desk_server.start()
    seated.open_desk(project)
    assert_both_stored_once(seated)


def test_an_expired_sign_in(seated, member):
    Session.objects.all().delete()
    answer_two_that_cannot_be_sent(seated)
    assert "You are signed out" in seated.text
    desk = seated.driver.current_window_handle
    seated.driver.switch_to.new_window("tab")
    seated.sign_in(member)
    seated.driver.close()
    seated.driver.switch_to.window(desk)
    assert_both_stored_once(seated)


def test_a_server_restart(seated, desk_server):
    desk_server.stop(signal.SIGKILL)
    try:
        answer_two_that_cannot_be_sent(seated)
    finally:
        desk_server.start()
    assert_both_stored_once(seated)


def test_a_lost_acknowledgement(seated):
    seated.driver.execute_script("""
        const send = fetch;
        window.lost = 0;
        window.fetch = async (url, options) => {
            const response = await send(url, options);
            if (url.endsWith("judgments/") && window.lost++ < 2) throw new TypeError();
            return response;
        };
    """)
    seated.answer("ArrowDown", "Enter")
    seated.answer("x")
    assert_both_stored_once(seated)
    assert seated.evaluate("window.lost") == 4


def test_an_answer_for_an_unknown_assignment_holds_up_no_other(seated):
    Assignment.objects.filter(pk=seated.assignment).delete()
    seated.answer("x")
    seated.answer("ArrowDown", "Enter")
    seated.wait_for("An answer was refused")
    seated.wait(lambda: seated.unsaved == 1)
    assert Judgment.objects.get().roles == "LLLVVVVVV"
    seated.find("#drop-refused").click()
    assert seated.unsaved == 0


def test_answers_wait_while_someone_else_is_signed_in(seated, member, new_member):
    block(seated, "*/judgments/")
    answer_two_that_cannot_be_sent(seated)
    desk = seated.driver.current_window_handle
    seated.driver.switch_to.new_window("tab")
    seated.sign_in(new_member())
    seated.driver.close()
    seated.driver.switch_to.window(desk)
    block(seated)
    seated.wait_for("An answer was refused")
    assert not Judgment.objects.exists()
    seated.sit_down(member)
    assert_both_stored_once(seated)


def test_an_answer_that_cannot_be_kept_stays_on_the_desk(seated):
    before = seated.assignment
    seated.driver.execute_script("Storage.prototype.setItem = () => { throw new Error() }")
    seated.hit("x")
    seated.wait_for("storage is full")
    assert seated.assignment == before


def test_two_tabs_never_judge_one_table_twice(seated, project):
    driver, first = seated.driver, seated.driver.current_window_handle
    seated.answer("x")
    driver.switch_to.new_window("tab")
    second = driver.current_window_handle
    seated.open_desk(project)
    seated.answer("x")

    driver.switch_to.window(first)
    seated.wait_for("open in another tab")
    seated.answer("x")
    seated.answer("x")
    seated.wait_until_saved()
    driver.close()
    driver.switch_to.window(second)
    assert list(Judgment.objects.values_list("revision", flat=True)) == [1, 1, 1]
