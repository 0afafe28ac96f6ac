"""Starting an import of uploaded files, pasted markup or a list of URLs."""

from collections.abc import Sequence
from pathlib import Path

from django.core.files import File
from django.core.files.base import ContentFile
from django.db import transaction
from django.utils import timezone

from annotator.corpus.preparing import clean, digest_of
from annotator.corpus.reports import counted
from annotator.corpus.uploads import delete_uploads, save_uploads
from annotator.jobs.running import new_job, start_job
from annotator.models import Import, Job, Member, Project
from annotator.training.schedule import jobs_of, start_steering
from annotator.training.tasks import suggest
from annotator.workflows.tasks import import_uploads
from extraction.errors import TablegoldError


def start_import(
    *,
    project: Project,
    by: Member | None = None,
    files: Sequence[File[bytes]] = (),
    html: str = "",
    urls: str = "",
    queue: bool = True,
) -> Job:
    files = list(files)
    if html.strip():
        # Its name is its site, so each paste needs its own. The mark wins over a meta element.
        markup = clean(html).replace("\r\n", "\n")
        name = f"pasted-{digest_of(markup)[:8]}.html"
        files.append(ContentFile(markup.encode("utf-8-sig"), name))
    if urls.strip():
        files.append(ContentFile(clean(urls).encode(), "urls.txt"))
    if not files:
        raise TablegoldError("There is nothing to import. Give files, HTML or URLs.")

    _delete_abandoned_uploads(project)
    uploads = save_uploads(project, files)
    names = [Path(name).name for name in uploads]
    title = f"Import of {names[0] if len(names) == 1 else counted(len(names), 'file')}"
    with transaction.atomic():
        source = Import.objects.create(project=project, names=names, queue=queue)
        arguments = {"import_id": source.pk, "uploads": uploads}
        return start_job(import_uploads, project=project, title=title, by=by, **arguments)


def suggest_later(*, project: Project) -> None:
    """For a command, which would take a third of a second to load the broker's libraries.

    A running server finds the job overdue within seconds, and sends it.
    """
    if not jobs_of(project, suggest).filter(state=Job.State.QUEUED).exists():
        job = new_job(suggest, project=project, title="Predicting the corpus", arguments={})
        project.jobs.filter(pk=job.pk).update(deadline=timezone.now())
    start_steering(project=project)


def _delete_abandoned_uploads(project: Project) -> None:
    ended = [Job.State.FAILED, Job.State.CANCELLED]
    for job in project.jobs.filter(task=import_uploads.name, state__in=ended).only("arguments"):
        delete_uploads(job.arguments["uploads"])
