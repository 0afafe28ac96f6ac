"""Import, export and agreement at scale, and the corpus pages at 100,000 tables.

Commands are timed whole, start-up included. With TABLEGOLD_LABEL_STUDIO set to its command,
Label Studio imports and exports the same tables through its API.
"""

import json
import os
import subprocess
import sys
import time
from statistics import median

from extraction.labels import Labels
from tests.servers import scratch_django, tablegold

SMALL, LARGE = 10_000, 100_000
HEIGHT, WIDTH = 5, 4
LABELS = Labels(True, "horizontal", "L" * WIDTH + "V" * WIDTH * (HEIGHT - 1))
REPEATS = 3


def run():
    with scratch_django() as folder:
        from tests.benchmarks.agreement import agreement_1m

        figures = time_import(folder)
        figures |= time_export(folder, judged_project(SMALL), "10k")
        if command := os.environ.get("TABLEGOLD_LABEL_STUDIO"):
            figures |= time_peer(command)
        large = labelled_project(LARGE)
        figures |= time_export(folder, large, "100k") | time_pages(large)
        return figures | agreement_1m()


def small_tables():
    from tests.annotator.tables import numbered_markup

    return [
        {"url": f"https://site{n % 500}.example/{n}", "html": numbered_markup(n, HEIGHT, WIDTH)}
        for n in range(SMALL)
    ]


def seconds(action):
    start = time.perf_counter()
    action()
    return time.perf_counter() - start


def typical(action, repeats=REPEATS):
    return round(median(seconds(lambda n=n: action(n)) for n in range(repeats)), 3)


def command(*arguments):
    return subprocess.run(tablegold(*arguments), check=True, capture_output=True, text=True).stdout


def time_import(folder):
    from annotator.workflows.importing import import_paths
    from annotator.workflows.projects import create_project

    path = folder / "tables.jsonl"
    path.write_text("".join(json.dumps(table) + "\n" for table in small_tables()))

    def by_command(number):
        assert f"Queued for judging: {SMALL:,}" in command("import", f"Command {number}", path)

    def by_library(number):
        project = create_project(name=f"Library {number}")
        assert import_paths(project=project, paths=[path], jobs=2).queued == SMALL

    return {"import_10k_s": typical(by_command), "import_10k_started_s": typical(by_library)}


def judged_project(size):
    """Two simulated judges agree on each table's verdict and roles."""
    from annotator.gold.settling import settle
    from annotator.judging.answers import Answer, store_answers
    from annotator.workflows.projects import create_project
    from tests.annotator.tables import add_many_tables

    project = create_project(name=f"Judged {size}")
    ids = add_many_tables(project, size, height=HEIGHT, width=WIDTH)
    judges = [project.members.create(name=f"Simulated {n}", simulated=True).pk for n in (1, 2)]
    answers = [Answer(pk, judge, LABELS) for pk in ids for judge in judges]
    store_answers(round=project.rounds.get(), answers=answers, reason="random")
    settle(project=project, table_ids=ids)
    return project


def labelled_project(size):
    """The same gold from imported labels, which is far quicker to set up."""
    from annotator.gold.settling import settle
    from annotator.workflows.projects import create_project
    from tests.annotator.tables import add_many_tables

    project = create_project(name=f"Labelled {size}")
    ids = add_many_tables(project, size, height=HEIGHT, width=WIDTH, labels=LABELS)
    settle(project=project, table_ids=ids)
    return project


def time_export(folder, project, size):
    path = folder / "gold.jsonl"
    arguments = ("export", project.slug, "-o", path)
    taken = typical(lambda _: command(*arguments))
    with path.open() as lines:
        assert sum(1 for _ in lines) == project.tables.count()
    return {f"export_{size}_s": taken, f"export_{size}_peak_mb": peak_megabytes(*arguments)}


def peak_megabytes(*arguments):
    """The process reports it, since `getrusage` would count the memory of this one too."""
    script = (
        "import sys; from annotator.cli.main import main;"
        "main(sys.argv[1:], standalone_mode=False);"
        "print(open('/proc/self/status').read().split('VmHWM:')[1].split()[0])"
    )
    output = subprocess.check_output([sys.executable, "-c", script, *map(str, arguments)])
    return round(int(output.split()[-1]) / 1024)


def time_pages(project):
    from django.contrib.auth.models import User
    from django.test import Client

    from annotator.projects.members import add_member

    user = User.objects.create_user(f"owner-{project.pk}")
    add_member(project=project, user=user, role="owner")
    client = Client(headers={"Host": "localhost"})
    client.force_login(user)

    def visit(path):
        assert client.get(f"/projects/{project.slug}/{path}").status_code == 200

    paths = [
        *("tables/", "tables/?search=nowhere", "tables/?search=kiel+dover", "tables/?label=layout"),
        *("tables/?site=site7.example", "tables/?status=disputed", "tables/?min_rows=50"),
        *("tables/statistics/", "tables/sample/", "import/", "export/", "releases/new/"),
    ]
    times = {path: round(1000 * typical(lambda _, path=path: visit(path), 5)) for path in paths}
    return {"page_100k_worst_ms": max(times.values()), "pages_100k_ms": times}


def time_peer(peer):
    from tests.benchmarks.desk.peer import CONFIGURATION
    from tests.benchmarks.desk.times import Caller
    from tests.benchmarks.label_studio import TOKEN, label_studio

    choice = {"from_name": "verdict", "to_name": "table", "type": "choices"}
    answer = {"result": [choice | {"value": {"choices": ["genuine"]}}]}
    tables = small_tables()
    with label_studio(peer) as port:
        call = Caller(port, {"Authorization": f"Token {TOKEN}"}).call
        made = [
            call("/api/projects/", {"title": f"Speed {number}", "label_config": CONFIGURATION})
            for number in range(REPEATS + 1)
        ]
        *empty, judged = [f"/api/projects/{project['id']}" for project in made]
        imports = typical(lambda number: call(f"{empty[number]}/import", tables))
        call(f"{judged}/import", [{"data": table, "annotations": [answer]} for table in tables])

        def export(_):
            assert len(call(f"{judged}/export?exportType=JSON")) == SMALL

        return {"label_studio_import_10k_s": imports, "label_studio_export_10k_s": typical(export)}
