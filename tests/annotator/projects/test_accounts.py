import re

import pytest
from django.contrib.sessions.models import Session
from django.utils import timezone

from annotator.models import ApiToken
from annotator.projects.accounts import create_token, ensure_operator, sign_in_tokens

pytestmark = pytest.mark.django_db


def sign_in(client, username, password):
    return client.post("/sign-in/", {"username": username, "password": password})


def test_the_operator_gets_a_fresh_password_until_the_first_sign_in(client):
    _, first = ensure_operator()
    operator, second = ensure_operator()
    assert first != second
    assert sign_in(client, "owner", second).status_code == 302
    assert ensure_operator() == (operator, None)


def test_a_sign_in_link_works_once(client):
    operator, _ = ensure_operator()
    link = f"/sign-in/{operator.pk}/{sign_in_tokens.make_token(operator)}/"
    client.get(link)
    assert client.get("/account/").status_code == 200
    client.logout()
    client.get(link)
    assert client.get("/account/").status_code == 302


def test_a_session_ends_when_it_expires_or_its_user_is_switched_off(client_of, outsider):
    expired, switched_off = client_of(outsider), client_of(outsider)
    Session.objects.filter(pk=expired.session.session_key).update(expire_date=timezone.now())
    assert [each.get("/account/").status_code for each in (expired, switched_off)] == [302, 200]
    outsider.is_active = False
    outsider.save()
    assert switched_off.get("/account/").status_code == 302


def test_five_wrong_passwords_pause_the_sign_in(client):
    _, password = ensure_operator()
    for _ in range(5):
        sign_in(client, "owner", "wrong")
    assert sign_in(client, "owner", password).status_code == 429


def test_the_operator_resets_a_password_without_mail(admin_client, client, outsider):
    action = {"action": "make_reset_links", "_selected_action": [outsider.pk]}
    page = admin_client.post("/admin/auth/user/", action, follow=True).text
    link = re.search(r"/reset/[\w-]+/[\w-]+/", page)[0]
    form = {"new_password1": "tide-tables-1871", "new_password2": "tide-tables-1871"}
    client.post(client.get(link).url, form)
    client.logout()
    assert sign_in(client, "outsider", "tide-tables-1871").status_code == 302
    assert "has been used" in client.get(link).text


def test_a_token_works_until_it_is_revoked(client, client_of, owner):
    key = create_token(user=owner.user, name="Script")
    headers = {"Authorization": f"Bearer {key}"}
    assert client.get("/api/projects/", headers=headers).json()["count"] == 1

    token = ApiToken.objects.get()
    assert key not in token.digest
    client_of(owner).post(f"/account/tokens/{token.pk}/revoke/")
    refusal = client.get("/api/projects/", headers=headers)
    assert (refusal.status_code, refusal.json()["error"]["code"]) == (401, "authentication_failed")


def test_nobody_revokes_another_s_token(client_of, owner, outsider):
    create_token(user=owner.user, name="Script")
    address = f"/account/tokens/{ApiToken.objects.get().pk}/revoke/"
    assert client_of(outsider).post(address).status_code == 404
