"""The desk and its API: speed, size, accessibility, and the actions that a table takes.

With TABLEGOLD_LABEL_STUDIO set to its command, Label Studio is measured too.
"""

import os

from tests.reference import reference_data
from tests.servers import Server, scratch_django, shared_home

SMALL, LARGE = 1000, 100_000


def run():
    data = reference_data()
    with scratch_django(), Server(shared_home(), "serve", "--no-worker") as server:
        return _measure(server, data)


def _measure(server, data):
    from tests.benchmarks.desk import actions, peer, times

    project = times.new_project("Speed")
    times.grow(project, SMALL)
    small = times.time_api(server, project)
    times.grow(project, LARGE)
    figures = times.time_api(server, project)
    figures |= {key.replace("_p50", f"_at_{SMALL}_p50"): ms for key, ms in small.items()}
    figures |= times.time_desk(server, project, data)
    if command := os.environ.get("TABLEGOLD_LABEL_STUDIO"):
        figures["label_studio"] = peer.measure(command, LARGE)
    return figures | actions.count_actions(server, data)
