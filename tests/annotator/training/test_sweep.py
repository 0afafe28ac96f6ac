import pytest
from django.urls import reverse

from annotator.judging.queue import next_assignments
from annotator.judging.rounds import add_to_round, create_round
from annotator.models import Exposure, Judgment, Project
from annotator.training.looks import pattern_of, proposal_in_words
from annotator.training.schedule import start_suggesting
from extraction.grid import Grid
from tests.annotator.judging.work import main_round
from tests.annotator.tables import add_tables
from tests.annotator.training.samples import menu


@pytest.fixture
def sweeper(project, new_member, client_of, run_jobs):
    class Sweeper:
        url = reverse("sweep", args=[project.slug])

        def __init__(self, tables, task="tables", assisted=True):
            Project.objects.filter(pk=project.pk).update(task=task)
            add_tables(project, tables)
            main_round(project, overlap=1, assisted=assisted)
            start_suggesting(project=project)
            run_jobs()
            self.judge = new_member()
            self.client = client_of(self.judge)

        def form(self, query="", flip=()):
            shown = self.client.get(self.url + query).context
            ids = [tile["assignment"].pk for tile in shown["tiles"]]
            roles = {f"roles-{tile['assignment'].pk}": tile["roles"] for tile in shown["tiles"]}
            return {
                "screen": shown["screen_id"],
                "proposal": shown["proposal"],
                **roles,
                "shown": shown["shown"],
                "tiles": ",".join(map(str, ids)),
                "flip": [ids[place] for place in flip],
            }

        def confirm(self, form):
            assert self.client.post(self.url, form).status_code == 302

    return Sweeper


def verdicts(project):
    return sorted(project.gold.values_list("genuine", "origin"))


def test_a_screen_of_24_is_stored_once_as_assisted_gold(project, sweeper):
    judge = sweeper([menu() for _ in range(30)])
    form = judge.form(flip=[3])
    assert judge.form()["tiles"] == form["tiles"]
    assert (Exposure.objects.count(), verdicts(project)) == (24, [])

    judge.confirm(form)
    judge.confirm(form)
    assert verdicts(project) == [(False, "assisted")] * 23 + [(True, "assisted")]
    assert Judgment.objects.filter(assisted=True).count() == Judgment.objects.count() == 24
    assert judge.form()["tiles"].count(",") == 5


def test_a_screen_has_one_proposal(project, sweeper):
    judge = sweeper([menu(), {}, menu(), {}])
    first = judge.form()
    judge.confirm(first)
    assert {first["proposal"], judge.form()["proposal"]} == {"layout", "genuine"}


def test_a_blind_round_shows_nothing(project, sweeper):
    judge = sweeper([menu()], assisted=False)
    assert "judged blind" in judge.client.get(judge.url).text
    assert not judge.judge.assignments.exists()


def test_a_newer_blind_round_does_not_hide_the_assisted_one(project, sweeper):
    judge = sweeper([menu()])
    blind = create_round(project=project, name="Blind", supersedes=False)
    add_to_round(round=blind, table_ids=project.tables.values_list("pk", flat=True))
    assert judge.form()["proposal"] == "layout"
    assert judge.judge.assignments.get().round.assisted


def test_what_was_shown_is_stored_and_an_exception_goes_to_the_desk(project, sweeper):
    judge = sweeper(1, task="both")
    form = judge.form()
    shown = project.suggestions.get().roles
    project.suggestions.update(roles="V" * 9)
    judge.confirm(form)
    assert project.gold.get().roles == shown

    judge = sweeper(1, task="both")
    judge.confirm(form := judge.form(flip=[0]))
    assert [lease.pk for lease in next_assignments(member=judge.judge)] == form["flip"]
    assert project.gold.count() == 1


def test_the_last_screen_can_be_revised(project, sweeper):
    judge = sweeper([menu(), menu()])
    judge.confirm(judge.form())
    judge.confirm(judge.form("?back", flip=[0]))
    assert verdicts(project) == [(False, "assisted"), (True, "assisted")]


def test_taking_back_a_table_that_needs_roles_sends_it_to_adjudication(project, sweeper):
    judge = sweeper([menu()], task="both")
    judge.confirm(judge.form())
    judge.confirm(judge.form("?back", flip=[0]))
    assert (verdicts(project), project.tables.get().status) == ([], "disputed")


def test_another_judges_screen_cannot_be_confirmed(project, sweeper, new_member, client_of):
    judge = sweeper([menu()])
    client_of(new_member()).post(judge.url, judge.form())
    assert not Judgment.objects.exists()


@pytest.mark.parametrize(
    ("roles", "words"),
    [
        ("LLLVVVVVV", "a header row"),
        ("LLLLLLLVV", "2 header rows and labels in column 1"),
        ("LVLLVLLVL", "labels in columns 1, 3"),
        ("VVVVVVVVV", "no labels"),
        ("LVVVVVLVV", "labels as marked"),
    ],
)
def test_header_patterns(roles, words):
    pattern = pattern_of(Grid([["x"] * 3] * 3), roles)
    assert proposal_in_words(pattern) == f"Genuine, with {words}"
