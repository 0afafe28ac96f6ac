import subprocess
import sys

import pytest

from tests.servers import own_home

pytestmark = pytest.mark.own_home

START_TOGETHER = """
import multiprocessing, os, sys, django
os.environ["DJANGO_SETTINGS_MODULE"] = "annotator.settings"
django.setup()
from annotator.jobs.broker import declare_queues
import kombu.transport.sqlalchemy

context = multiprocessing.get_context("fork")
barrier = context.Barrier(8)
processes = [context.Process(target=lambda: (barrier.wait(), declare_queues())) for _ in range(8)]
for process in processes:
    process.start()
for process in processes:
    process.join()
sys.exit(any(process.exitcode for process in processes))
"""


def test_commands_that_start_together_on_a_new_home_all_get_their_queues(tmp_path):
    command = [sys.executable, "-c", START_TOGETHER]
    done = subprocess.run(command, env=own_home(tmp_path), capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
