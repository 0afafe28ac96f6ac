import json
import os
import signal
import subprocess
import time
import urllib.request

import psutil
import pytest

from tests.servers import Server, own_home, tablegold

pytestmark = pytest.mark.own_home


@pytest.fixture(scope="module")
def home(tmp_path_factory):
    return own_home(tmp_path_factory.mktemp("home"))


def workers_of(server, count=3):
    for _ in range(600):
        children = psutil.Process(server.process.pid).children()
        alive = [child for child in children if child.status() != psutil.STATUS_ZOMBIE]
        if len(alive) == count:
            return alive
        time.sleep(0.1)
    raise AssertionError(f"The server has {len(alive)} workers, not {count}.")


def still_running(processes):
    _, alive = psutil.wait_procs(processes, timeout=15)
    return [process for process in alive if process.status() != psutil.STATUS_ZOMBIE]


@pytest.mark.parametrize("how", [signal.SIGINT, signal.SIGTERM, signal.SIGKILL])
def test_no_worker_outlives_the_server(home, how):
    server = Server(home, "serve", "--processes", 2).start()
    workers = workers_of(server, 4)
    server.stop(how)
    assert still_running(workers) == []


def test_a_dead_worker_is_replaced(home):
    with Server(home) as server:
        killed = workers_of(server)[0]
        killed.kill()
        assert still_running([killed]) == []
        assert killed not in workers_of(server)


def test_a_started_server_is_ready(home):
    with (
        Server(home, "serve", "--no-worker") as server,
        urllib.request.urlopen(f"{server.url}/health/ready/") as response,
    ):
        assert json.load(response) == {"database": True, "broker": True, "storage": True}


def test_a_second_web_process_answers_while_the_first_is_held_up(home):
    with Server(home, "serve", "--no-worker", "--processes", 2) as server:
        workers_of(server, 1)
        server.process.send_signal(signal.SIGSTOP)
        os.waitpid(server.process.pid, os.WUNTRACED)  # Until then it may still take the call.
        try:
            with urllib.request.urlopen(f"{server.url}/health/live/", timeout=60) as response:
                assert response.status == 200
        finally:
            server.process.send_signal(signal.SIGCONT)


def test_a_taken_port_is_named(home):
    with Server(home, "serve", "--no-worker") as server:
        command = tablegold("serve", "--port", server.port)
        second = subprocess.run(command, env=home, capture_output=True, text=True)
    assert second.returncode == 1
    assert f"Cannot listen on 127.0.0.1:{server.port}" in second.stderr


def test_each_home_has_a_secret_key_of_its_own(tmp_path):
    from annotator.home import secret_key

    homes = [tmp_path / "a", tmp_path / "b"]
    for folder in homes:
        folder.mkdir()
    assert secret_key(homes[0]) == secret_key(homes[0]) != secret_key(homes[1])
    assert (homes[0] / "secret_key").stat().st_mode & 0o077 == 0


def test_django_s_deployment_check_is_clean(tmp_path):
    environment = own_home(tmp_path, TABLEGOLD_URL="https://tables.example.org")
    command = [tablegold()[0], "manage.py", "check", "--deploy", "--fail-level", "WARNING"]
    checked = subprocess.run(command, env=environment, capture_output=True, text=True)
    assert (checked.returncode, checked.stderr) == (0, "")
