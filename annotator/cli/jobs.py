"""Running a job from a command, with a progress bar on stderr."""

from typing import Any

import rich.progress
from rich.console import Console
from rich.markup import escape

from annotator.jobs.running import Task
from annotator.jobs.waiting import run_here
from annotator.models import Job, Project


def run_with_bar(task: Task, *, project: Project, title: str, **arguments: Any) -> Job:
    console = Console(stderr=True)
    with rich.progress.Progress(
        console=console, transient=True, disable=not console.is_terminal
    ) as bars:
        bar = bars.add_task(escape(title), total=None)

        def show(job: Job) -> None:
            step = escape(job.message or title)
            bars.update(bar, completed=job.done, total=job.total or None, description=step)

        return run_here(task, project=project, title=title, listener=show, **arguments)
