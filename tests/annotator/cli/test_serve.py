import json
import signal
import subprocess
import sys
import time
import urllib.request
from contextlib import ExitStack, closing
from http.client import HTTPConnection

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


@pytest.mark.skipif(sys.platform != "linux", reason="other kernels do not deal out connections")
def test_open_connections_are_shared_among_the_web_processes(home):
    with Server(home, "serve", "--no-worker", "--processes", 2) as server, ExitStack() as stack:
        for _ in range(80):
            client = stack.enter_context(closing(HTTPConnection("127.0.0.1", server.port)))
            client.request("GET", "/health/live/")
            assert client.getresponse().status == 200

        for process in (psutil.Process(server.process.pid), *workers_of(server, 1)):
            assert len(process.net_connections()) > 15


@pytest.mark.parametrize("processes", [1, 2])
def test_a_taken_port_is_named(home, processes):
    with Server(home, "serve", "--no-worker", "--processes", processes) as server:
        command = tablegold("serve", "--port", server.port, "--processes", processes)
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
