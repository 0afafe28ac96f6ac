"""Every address, as every role, an outsider and a stranger."""

import copy
from itertools import product

from django.db import transaction
from django.test import Client

from annotator.workflows.projects import create_project
from tests.addresses import address, objects_of, routes
from tests.annotator.web.access_table import ACCESS, MEMBERS

METHODS = ("get", "post", "put", "patch", "delete")
# A right role does not yet make another's assignment one's own, nor a made-up token real.
PERSONAL = {"assignment-frame", "api-own-preview", "join", "revoke-token"}


def ask(client, method, path):
    """Gives the status, with a redirect to the sign-in as 401. Whatever it changed is undone."""
    cookies = copy.deepcopy(client.cookies)
    with transaction.atomic():
        response = getattr(client, method)(path)
        transaction.set_rollback(True)
    client.cookies = cookies
    to_sign_in = response.status_code == 302 and response.url.startswith("/sign-in/?next=")
    return 401 if to_sign_in else response.status_code


def is_right(status, name, route, who, method):
    readers, writers = ACCESS[name]
    if who in (readers if method == "get" else writers):
        missing = method == "get" and status == 404 and name not in PERSONAL
        return status not in (401, 403) and not missing
    if who == "outsider" and "<str:project>" in route:
        return status == 404  # They are not told that the project exists.
    return status in (401, 403, 404, 405)


def test_the_table_knows_every_address():
    assert sorted(name for name, _ in routes()) == sorted(ACCESS)


def test_each_address_admits_those_whom_it_should(lived_in, new_member, outsider, client_of):
    clients = {role: client_of(new_member(role)) for role in sorted(MEMBERS)}
    clients |= {"outsider": client_of(outsider), "stranger": Client()}
    objects = objects_of(lived_in)
    faults = []
    # Deleting comes last, as a rollback brings no file back.
    for method, (name, route), who in product(METHODS, routes(), clients):
        status = ask(clients[who], method, address(name, route, "harbour", objects))
        if not is_right(status, name, route, who, method):
            faults.append(f"{who}: {method.upper()} {name} gave {status}")
    assert faults == []


def test_an_owner_cannot_reach_into_another_project(lived_in, outsider, client_of):
    create_project(name="Other", owner=outsider)
    client, objects = client_of(outsider), objects_of(lived_in)
    paths = [
        address(name, route, "other", objects)
        for name, route in routes()
        if "<str:project>" in route and ("<int:pk>" in route or "<str:slug>" in route)
    ]
    answers = {(method, path): ask(client, method, path) for path in paths for method in METHODS}
    assert len(paths) > 40
    assert {call: status for call, status in answers.items() if status not in (404, 405)} == {}


def test_the_admin_is_for_the_operator_alone(owner, client_of, client):
    for visitor in (client_of(owner), client):
        assert visitor.get("/admin/annotator/project/").url.startswith("/admin/login/")


def test_pages_allow_no_inline_or_outside_code(owner, client_of):
    policy = client_of(owner).get("/projects/harbour/").headers["Content-Security-Policy"]
    assert "default-src 'none'; script-src 'self'; style-src 'self';" in policy
