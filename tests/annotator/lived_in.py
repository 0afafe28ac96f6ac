"""A project that has one of everything."""

from django.core.files.base import ContentFile
from django.core.files.storage import default_storage

from annotator.gold.adjudication import decide, listed_tables
from annotator.jobs.waiting import run_here
from annotator.judging.judgments import Submission
from annotator.judging.queue import next_assignments
from annotator.linked.tasks import freshen
from annotator.models import Rendering
from annotator.projects.members import invite
from annotator.releases.tasks import make_release
from annotator.training.tasks import retrain
from annotator.workflows.demo import CORPUS
from annotator.workflows.importing import import_paths
from annotator.workflows.submitting import submit
from extraction.labels import Labels
from tests.annotator.tables import add_tables

HEADER_ROW = Labels(True, roles="LLLVVVVVV")


def live_in(project, *, owner, judges, gold=CORPUS / "gold.jsonl"):
    """Pages and imported gold, judgments, a decision, a dispute, runs and two releases."""
    add_tables(project, 6)
    for turn, judge in enumerate(judges):
        for place, assignment in enumerate(next_assignments(member=judge, count=4)):
            labels = Labels(False) if turn and place < 2 else HEADER_ROW
            submit(member=judge, submissions=[Submission(assignment.pk, labels)])

    import_paths(project=project, paths=[gold])
    release = {"project": project, "title": "Release", "allow_unresolved": True}
    run_here(make_release, name="first", **release)
    decide(member=owner, table=listed_tables(project).first(), labels=HEADER_ROW, note="Ports.")
    run_here(make_release, name="second", **release)

    methods = {"genuine": ["default"], "roles": ["first-row"]}
    run_here(retrain, project=project, title="Retraining", methods=methods, folds=2, curve=False)
    freshen(project)
    invite(project=project, role="judge")

    picture = default_storage.save(f"projects/{project.pk}/picture.png", ContentFile(b"picture"))
    table = project.tables.order_by("pk").last()
    Rendering.objects.create(table=table, styles={}, screenshot=picture, thumbnail=picture)
    return project
