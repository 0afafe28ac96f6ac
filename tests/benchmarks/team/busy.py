"""Many judges at once, while an import and a retraining run."""

import io
import time
import zipfile
from statistics import median, quantiles

from tests.benchmarks.team.crowd import acknowledged, judging, losses
from tests.benchmarks.team.installation import API, Person, installation

SECONDS = 120


def pages_zip(first, count):
    """Made-up pages of five tables each."""
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w") as archive:
        for page in range(first, first + count):
            tables = (
                "<table><tr><th>Port<th>Ships<th>Page"
                + "".join(f"<tr><td>Port {row}<td>{row * table}<td>{page}" for row in range(9))
                + "</table>"
                for table in range(5)
            )
            site = f'<link rel="canonical" href="https://new{page % 300}.example/{page}">'
            archive.writestr(f"{page}.html", site + "".join(tables))
    return content.getvalue()


def start_import(owner, first, count):
    owner.call(f"{API}imports/", fields={"files": (f"{first}.zip", pages_zip(first, count))})


def busy_team(*, services, tables, judges):
    with installation(services=services) as site:
        sessions = site.rows("build", tables, judges)
        with site.running():
            owner = Person(site.server.port, sessions["owner"])
            start_import(owner, 0, 10_000)
            owner.call(f"{API}runs/", json={"seed": 0})
            with judging(site.server.port, sessions["judges"]) as crowd:
                time.sleep(SECONDS)
            jobs = owner.call(f"{API}jobs/").json()["results"]
        audit = site.rows("audit")

    times = [ms for judge in crowd for ms in judge.times]
    errors = [error for person in (owner, *crowd) for error in person.errors]
    errors += [job["error"] for job in jobs if job["state"] == "failed"]
    print(*errors[:10], sep="\n")
    return {
        "tables": tables,
        "judges": judges,
        "judgments": len(acknowledged(crowd)),
        "errors": len(errors),
        "over_assigned": audit["over_assigned"],
        "p50_ms": round(median(times), 1),
        "p95_ms": round(quantiles(times, n=20)[-1], 1),
        "max_ms": round(max(times)),
        "jobs": [f"{job['title']}: {job['state']}, {job['message']}" for job in jobs],
        **losses(acknowledged(crowd), audit),
    }
