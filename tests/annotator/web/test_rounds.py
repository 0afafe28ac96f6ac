from annotator.web.guideline_markup import render_guideline
from annotator.workflows.submitting import skip
from tests.annotator.judging.work import HEADED, LAYOUT, main_round, take, work_off
from tests.annotator.tables import add_tables

PAGES = "/projects/harbour/"


def round_form(project, **fields):
    guideline = project.guidelines.get().pk
    usual = {"name": "R", "open": "on", "overlap": 2, "overlap_share": 1, "lease_minutes": 30}
    return usual | {"guideline": guideline} | fields


def test_a_second_look_replaces_the_first(project, owner, new_member, client_of, run_jobs):
    main_round(project, 1)
    first, second = new_member(), new_member()
    work_off(first, HEADED), work_off(second, LAYOUT)
    assert project.tables.get().status == "disputed"

    form = round_form(project, pool="disputed")
    page = client_of(owner).post(f"{PAGES}rounds/new/?preset=second-look", form, follow=True)
    assert "Adding tables to R" in page.text
    run_jobs()
    assert project.tables.get().status == "judging"
    work_off(first, LAYOUT), work_off(second, LAYOUT)
    assert project.gold.get().genuine is False


def test_a_round_without_tables_is_refused_and_the_form_kept(project, owner, client_of):
    form = round_form(project, name="My pilot", pool="disputed")
    page = client_of(owner).post(f"{PAGES}rounds/new/?preset=pilot", form)
    assert "holds no table to add" in page.text
    assert 'value="My pilot"' in page.text
    assert project.rounds.count() == 1


def test_the_round_page_shows_skips_and_a_lack_of_judges(project, owner, client_of):
    round = main_round(project, 2)
    skip(member=owner, assignment_id=take(owner).pk, reason="<b>Greek</b>")
    page = client_of(owner).get(f"{PAGES}rounds/{round.pk}/").text
    assert "&lt;b&gt;Greek" in page
    assert "wants 2 judges, and this round has 1" in page


def test_only_the_owner_changes_a_round(project, owner, new_member, client_of):
    address = f"{PAGES}rounds/{main_round(project).pk}/save/"
    form = round_form(project, overlap=3)
    statuses = [client_of(who).post(address, form).status_code for who in (new_member(), owner)]
    assert (statuses, project.rounds.get().overlap) == ([403, 302], 3)


def test_an_edited_guideline_keeps_its_earlier_version(project, owner, new_member, client_of):
    client_of(owner).post(f"{PAGES}guideline/edit/", {"text": "Draft", "preview": ""})
    client_of(owner).post(f"{PAGES}guideline/edit/", {"text": "**Be quick.**"})
    judge = client_of(new_member())
    assert judge.get(f"{PAGES}guideline/text/").text == "<p><strong>Be quick.</strong></p>\n"
    assert "Calendars" in judge.get(f"{PAGES}guideline/?version=1").text
    assert judge.get(f"{PAGES}guideline/?version=3").status_code == 404


def test_a_guideline_pictures_examples_and_holds_no_markup_of_its_own():
    html = render_guideline(
        "<script>a()</script> [b](javascript:b())\n\n```table <i>\n~T~ | <\n*<u>* | 4\n```"
    )
    assert '<td class="role-neither" rowspan="1" colspan="2" dir="auto">T</td>' in html
    assert '<td class="role-label" rowspan="1" colspan="1" dir="auto">&lt;u&gt;</td>' in html
    assert not any(part in html for part in ("<script", "<i>", "href"))


def test_a_frame_is_sandboxed_by_its_own_headers(project, owner, client_of):
    [table] = add_tables(project)
    response = client_of(owner).get(f"{PAGES}tables/{table.pk}/frame/")
    policy = response["Content-Security-Policy"].split("; ")
    assert {"default-src 'none'", "sandbox allow-same-origin"} <= set(policy)
