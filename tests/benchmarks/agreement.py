"""The agreement report over 1,000,000 cells, each judged by three of five simulated judges.

It is part of the benchmark `gold`, and needs Django to be started on a scratch home.
"""

import random
import statistics
import time
from datetime import timedelta

CELLS = 1_000_000
ERROR_RATES = (0.01, 0.02, 0.03, 0.05, 0.1)
OVERLAP = 3
DAYS = 30


def agreement_1m():
    from annotator.agreement.report import agreement_report

    project = judged_project(CELLS)
    times = []
    for _ in range(3):
        start = time.perf_counter()
        report = agreement_report(project)
        times.append(time.perf_counter() - start)

    cells = report["cells"]
    assert cells["units"] >= CELLS
    assert cells["alpha_ci"]
    return {
        "agreement_1m_s": round(statistics.median(times), 2),
        "agreement_cells": cells["units"],
        "agreement_cell_answers": cells["ratings"],
    }


def judged_project(cells, heights=range(3, 16), widths=range(3, 9)):
    """Tables of many shapes, and mistakes in any cell: like tables would flatter the bootstrap."""
    from django.utils import timezone

    from annotator.judging.answers import Answer, store_answers
    from annotator.workflows.projects import create_project
    from tests.annotator.tables import add_many_tables

    project = create_project(name="Agreement")
    project.rounds.update(overlap=OVERLAP)
    judges = [
        (project.members.create(name=f"Simulated {rate}", simulated=True).pk, rate)
        for rate in ERROR_RATES
    ]
    shapes = [(height, width) for height in heights for width in widths]
    # A few tables lose their second genuine verdict, and with it their cells.
    each = int(1.01 * cells / sum(height * width for height, width in shapes)) + 1
    chance, now, round = random.Random(0), timezone.now(), project.rounds.get()
    for height, width in shapes:
        answers = []
        for pk in add_many_tables(project, each, height=height, width=width):
            created = now - timedelta(days=chance.randrange(DAYS))
            stubs = chance.random() < 0.3
            for judge, rate in chance.sample(judges, OVERLAP):
                labels = _answer(chance, rate, height, width, stubs)
                answers.append(Answer(pk, judge, labels, created=created, duration_ms=3000))
        store_answers(round=round, answers=answers, reason="random")
    return project


def _answer(chance, rate, height, width, stubs):
    from extraction.labels import Labels

    if chance.random() < rate / 2:
        return Labels(False)
    stubs ^= chance.random() < rate
    roles = list("L" * width + ("LV"[not stubs] + "V" * (width - 1)) * (height - 1))
    while chance.random() < 4 * rate:
        roles[chance.randrange(len(roles))] = chance.choice("LVN")
    return Labels(True, "matrix" if stubs else "horizontal", "".join(roles))
