import pytest
from django.contrib.auth.models import User
from django.utils import timezone

from annotator.projects.members import accept_invitation, change_member, invite
from extraction.errors import TablegoldError

PASSWORD = "tide-tables-1871"


def sign_up(client, invitation, name="judge-a"):
    form = {"username": name, "password1": PASSWORD, "password2": PASSWORD}
    return client.post(f"/join/{invitation.token}/", form)


def test_a_newcomer_joins_by_link_and_is_signed_in(project, client):
    response = sign_up(client, invite(project=project, role="judge"))
    assert response.url == "/projects/harbour/"
    assert list(project.members.values_list("name", "role")) == [("judge-a", "judge")]
    assert client.get("/account/").status_code == 200


def test_opening_a_link_joins_nobody(project, outsider, client_of):
    client_of(outsider).get(f"/join/{invite(project=project, role='judge').token}/")
    assert not project.members.exists()


def test_an_expired_link_makes_no_account(project, client):
    invitation = invite(project=project, role="judge")
    project.invitations.update(expires=timezone.now())
    assert sign_up(client, invitation).status_code == 404
    assert not User.objects.exists()


def test_a_link_admits_no_more_people_than_it_has_places(project, client):
    invitation = invite(project=project, role="judge", places=1)
    sign_up(client, invitation)
    client.logout()
    assert sign_up(client, invitation, "judge-b").status_code == 404


def test_a_link_does_not_change_a_member_s_role(project, owner):
    accept_invitation(invitation=invite(project=project, role="viewer"), user=owner.user)
    assert project.members.get().role == "owner"


def test_a_removed_member_is_shut_out_and_cannot_come_back_by_link(project, new_member, client_of):
    judge = new_member("judge")
    change_member(member=judge, role="judge", removed=True)
    assert client_of(judge).get("/projects/harbour/").status_code == 404
    with pytest.raises(TablegoldError, match="removed"):
        accept_invitation(invitation=invite(project=project, role="judge"), user=judge.user)


def test_the_last_owner_stays(owner):
    with pytest.raises(TablegoldError, match="needs an owner"):
        change_member(member=owner, role="judge", removed=False)


def test_an_invited_judge_cannot_make_projects(new_member, client_of):
    assert client_of(new_member("judge")).get("/new-project/").status_code == 403


def test_the_operator_owns_a_project_that_a_command_made(project, admin_client):
    assert admin_client.get("/projects/harbour/members/").status_code == 200
    assert project.members.get().role == "owner"
