"""A team at work: load, faults, a full disk, and the time of every page. All on loopback."""

from tests.benchmarks.team.busy import busy_team
from tests.benchmarks.team.faults import faults
from tests.benchmarks.team.full_disk import full_disk
from tests.benchmarks.team.timings import timings


def run():
    parts = {
        "postgresql": busy_team(services=True, tables=1_000_000, judges=50),
        "sqlite": busy_team(services=False, tables=100_000, judges=10),
        "faults": faults(),
    }

    def worst(key):
        return max(part.get(key, 0) for part in parts.values())

    keys = ("errors", "over_assigned", "p95_ms", "lost", "duplicated", "stuck_jobs")
    return {
        **{key: worst(key) for key in keys},
        **parts,
        "full_disk": full_disk(),
        "timings": {tables: timings(tables) for tables in (1000, 100_000)},
    }
