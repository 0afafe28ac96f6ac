"""Making a release. It appears whole, or not at all."""

import os
from contextlib import suppress
from dataclasses import asdict, replace
from hashlib import file_digest
from tempfile import TemporaryFile
from typing import IO
from uuid import uuid4

from django.core.files import File
from django.core.files.base import ContentFile
from django.core.files.storage import FileSystemStorage, default_storage
from django.db import IntegrityError, transaction
from django.utils import timezone
from django.utils.text import slugify

from annotator.corpus.reports import counted
from annotator.gold.resettling import ensure_settled
from annotator.jobs.progress import Progress, Stopped
from annotator.models import Job, Project, Release
from annotator.releases.archive import Archive
from annotator.releases.freezing import freeze
from annotator.releases.ledger import RELEASED, UNRESOLVED, dump_ledger
from annotator.releases.options import ReleaseOptions
from annotator.releases.packing import MANY_FILES, pack
from extraction.errors import TablegoldError


def release_slug(name: str) -> str:
    slug = slugify(name.replace(".", "-"), allow_unicode=True)[:100]
    if not slug:
        raise TablegoldError(f"A release's name needs a letter or a digit, and “{name}” has none.")
    return slug


def check_release(project: Project, options: ReleaseOptions, *, gold: int, unresolved: int) -> None:
    if project.releases.filter(slug=release_slug(options.name)).exists():
        raise _name_taken(options.name)
    if not gold:
        raise TablegoldError("There is no gold to release yet.")
    if unresolved and not options.allow_unresolved:
        raise TablegoldError(
            f"The release would lack {counted(unresolved, 'unresolved table')}, and those tend to "
            "be the hard ones. Settle them first, or confirm that it should go without them."
        )


def _name_taken(name: str) -> TablegoldError:
    return TablegoldError(f"There is already a release “{name}”, and it never changes.")


def build_release(progress: Progress, options: ReleaseOptions) -> Release:
    job, project = progress.job, progress.job.project
    if made := Release.objects.filter(job=job).first():
        return made
    delete_leftovers(project, mine=job)
    options = replace(options, creator=options.creator or project.name)

    progress.log("Freezing the gold")
    ensure_settled(project=project)
    release = Release(
        project=project,
        job=job,
        name=options.name,
        slug=release_slug(options.name),
        description=options.description,
        options=asdict(options),
        created=timezone.now(),
    )
    with (
        freeze(project, assisted_in_test=options.assisted_in_test) as frozen,
        TemporaryFile() as file,
    ):
        outcomes = frozen.counts["outcomes"]
        check_release(project, options, gold=outcomes[RELEASED], unresolved=outcomes[UNRESOLVED])
        with Archive(file, f"{file_stem(release)}/") as archive:
            release.card = pack(
                archive=archive,
                project=project,
                frozen=frozen,
                options=options,
                version=project.releases.count() + 1,
                created=release.created,
                step=progress.update,
            )
        release.counts = frozen.counts
        release.files = [
            {"path": path, **checksum._asdict()}
            for path, checksum in sorted(archive.checksums.items())
            if not path.startswith(MANY_FILES)
        ]
        progress.log("Storing the archive")
        _publish(progress, release, file, dump_ledger(frozen.ledger))
    return release


def file_stem(release: Release) -> str:
    return f"{release.project.slug}-{release.slug}".encode()[:200].decode(errors="ignore")


def _publish(progress: Progress, release: Release, file: IO[bytes], ledger: bytes) -> None:
    release.size = file.seek(0, os.SEEK_END)
    file.seek(0)
    release.sha256 = file_digest(file, "sha256").hexdigest()  # type: ignore[call-overload]
    stem = f"{_folder(release.project)}/{release.job_id}-{uuid4().hex[:12]}"
    names = release.archive.name, release.ledger.name = f"{stem}.zip", f"{stem}.ledger"
    try:
        for name, content in zip(names, (File(file), ContentFile(ledger)), strict=True):
            default_storage.save(name, content)
            _reach_the_disk(name)
        with transaction.atomic():
            if not progress.write():
                raise Stopped
            release.save()
    except IntegrityError as error:
        raise _name_taken(release.name) from error
    finally:
        if not Release.objects.filter(archive=names[0]).exists():
            for name in names:
                default_storage.delete(name)


def _reach_the_disk(name: str) -> None:
    """Else a power cut could keep the row and lose the end of the file."""
    if isinstance(default_storage, FileSystemStorage):
        with default_storage.open(name, "ab") as file:
            os.fsync(file.fileno())


def delete_leftovers(project: Project, *, mine: Job) -> None:
    """Files of builds that crashed. Those of other running jobs may yet become releases."""
    with suppress(FileNotFoundError):
        files = default_storage.listdir(_folder(project))[1]
        running = project.jobs.filter(state__in=Job.UNFINISHED).exclude(pk=mine.pk)
        busy = {str(pk) for pk in running.values_list("pk", flat=True)}
        kept = {name for pair in project.releases.values_list("archive", "ledger") for name in pair}
        for file in files:
            name = f"{_folder(project)}/{file}"
            if name not in kept and file.partition("-")[0] not in busy:
                default_storage.delete(name)


def _folder(project: Project) -> str:
    return f"projects/{project.pk}/releases"
