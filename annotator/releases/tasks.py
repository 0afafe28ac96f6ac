"""The job that builds a release."""

from dataclasses import asdict
from typing import Any

from annotator.jobs.progress import Progress
from annotator.jobs.running import start_job, task
from annotator.models import Job, Member, Project
from annotator.releases.building import build_release, check_release
from annotator.releases.freezing import unresolved_count
from annotator.releases.options import ReleaseOptions


@task()
def make_release(progress: Progress, **options: Any) -> dict[str, Any]:
    release = build_release(progress, ReleaseOptions(**options))
    return {"release": release.slug, "summary": f"The release “{release.name}” is ready."}


def start_release(*, project: Project, options: ReleaseOptions, by: Member | None = None) -> Job:
    """Refuses at once what the job would refuse."""
    check_release(project, options, gold=project.gold.count(), unresolved=unresolved_count(project))
    title = f"Release {options.name}"
    return start_job(make_release, project=project, title=title, by=by, **asdict(options))
