"""One Celery worker process, as the supervisor starts it."""

import os
import signal
import sys
import threading
import warnings

import django


def end_with_supervisor() -> None:
    """The supervisor holds our standard input open, so it closes even after `kill -9`."""
    os.read(sys.stdin.fileno(), 1)
    os.killpg(os.getpid(), signal.SIGKILL)


def main(queue: str) -> None:
    threading.Thread(target=end_with_supervisor, daemon=True).start()
    os.nice(10)  # Judges come first.
    os.environ["CELERY_SKIP_CHECKS"] = "1"
    # Whoever started the server chose its user; a warning from each worker only buries the link.
    warnings.filterwarnings("ignore", "You're running the worker with superuser")
    django.setup()

    from annotator.jobs.broker import app

    # The solo pool forks nothing, and its tasks may start processes of their own.
    options = ["--pool=solo", "--without-mingle", "--without-gossip", "--without-heartbeat"]
    app.worker_main(["--quiet", "worker", f"--queues={queue}", *options])


if __name__ == "__main__":
    main(sys.argv[1])
