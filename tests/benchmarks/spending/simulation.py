"""A project whose gold is known but withheld, and a simulated judge who answers from it."""

import sqlite3
from contextlib import closing, contextmanager
from dataclasses import dataclass, replace
from itertools import count

from django.db import connection

from annotator.corpus.splits import TEST, split_of
from annotator.jobs.running import run_job
from annotator.judging.judgments import Submission
from annotator.judging.queue import next_assignments
from annotator.models import Job, Member, Project
from annotator.workflows.importing import import_pages
from annotator.workflows.projects import create_project
from annotator.workflows.submitting import submit
from extraction.sources.reading import read_pages

SEEDS = range(5)


@dataclass
class Corpus:
    project: Project
    truth: dict
    """Labels by table id."""
    lines: list
    """The table id and site of each line of the file. Identical tables share an id."""


def withheld(path, *, name, task, test_sites=True):
    """Import a gold file without its labels. Without `test_sites`, all of it may train."""
    project = create_project(name=name)
    Project.objects.filter(pk=project.pk).update(task=task)
    project.refresh_from_db()

    labels, pages = {}, []
    for page in read_pages([path]):
        labels |= {entry.id: entry.labels for entry in page.entries}
        entries = [replace(entry, labels=None, roles_shape=None) for entry in page.entries]
        if not test_sites:
            entries = [replace(entry, site=_outside_test(entry.site)) for entry in entries]
        pages.append(replace(page, entries=tuple(entries)))
    import_pages(project=project, pages=pages, names=[path.name], queue=False)

    found = list(project.occurrences.order_by("pk").values_list("table", "site", "given_id"))
    truth = {table: labels[given] for table, _, given in found}
    return Corpus(project, truth, [(table, site) for table, site, _ in found])


def _outside_test(site):
    return next(name for n in count() if split_of(name := f"{site} {n}") != TEST)


@contextmanager
def undone():
    """Put the database back afterwards, so that each seed starts from the same import."""
    with closing(sqlite3.connect(":memory:")) as saved:
        connection.connection.backup(saved)
        yield
        saved.backup(connection.connection)


def new_judge(project):
    project = Project.objects.get(pk=project.pk)
    return Member.objects.create(project=project, name="Simulated judge", simulated=True)


def judge_at_desk(judge, truth, tables, at_once=1):
    """Judge this many tables from the queue, and give their ids in order."""
    judged = []
    while len(judged) < tables:
        leases = next_assignments(member=judge, count=at_once)
        submit(member=judge, submissions=[Submission(a.pk, truth[a.table_id]) for a in leases])
        judged += [assignment.table_id for assignment in leases]
        do_jobs()
    return judged


def do_jobs():
    """A worker's part, with the judge waiting for it."""
    while job := Job.objects.filter(state=Job.State.QUEUED).order_by("pk").first():
        run_job(job.pk)
        job.refresh_from_db()
        assert job.state == Job.State.DONE, job.error
