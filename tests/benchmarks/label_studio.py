"""Label Studio as a peer: on loopback, with telemetry, Sentry and version checks off."""

import os
import socket
import subprocess
import tempfile
import time
from contextlib import contextmanager

EMAIL, PASSWORD, TOKEN = "peer@example.org", "peer-password", "peertoken"

QUIET = {
    "SENTRY_DSN": "",
    "FRONTEND_SENTRY_DSN": "",
    "COLLECT_ANALYTICS": "false",
    "LATEST_VERSION_CHECK": "false",
    "FEATURE_FLAGS_OFFLINE": "true",
}


@contextmanager
def label_studio(command):
    """Start it on empty data, and give its port."""
    with socket.create_server(("127.0.0.1", 0)) as spare:
        port = spare.getsockname()[1]
    with tempfile.TemporaryDirectory(prefix="label-studio-") as data:
        arguments = [
            *(command, "start", "--no-browser", "--internal-host", "127.0.0.1"),
            *("--port", str(port), "--data-dir", data, "--log-level", "ERROR"),
            *("--username", EMAIL, "--password", PASSWORD),
            *("--user-token", TOKEN, "--enable-legacy-api-token"),
        ]
        environment = {"PATH": os.environ["PATH"], "HOME": data, **QUIET}
        hushed = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
        with subprocess.Popen(arguments, env=environment, **hushed) as process:
            try:
                _wait_for(port, process)
                yield port
            finally:
                process.terminate()


def _wait_for(port, process):
    while process.poll() is None:
        with socket.socket() as probe:
            if probe.connect_ex(("127.0.0.1", port)) == 0:
                return
        time.sleep(0.5)
    raise RuntimeError(f"Label Studio ended with status {process.returncode}.")
