"""A project's instructions to its judges, in versions that never change."""

from importlib.resources import files

from django.db import transaction

from annotator.models import Guideline, Member, Project

LONGEST_TEXT = 100_000


def default_text() -> str:
    return files("annotator.judging").joinpath("guideline.md").read_text(encoding="utf-8")


def current_guideline(project: Project) -> Guideline:
    latest = project.guidelines.order_by("version").last()
    return latest or Guideline.objects.create(project=project, version=1, text=default_text())


@transaction.atomic
def revise_guideline(*, author: Member, text: str, open_rounds: bool = True) -> Guideline:
    """Store a new version, unless nothing changed. With `open_rounds`, those move to it."""
    project = Project.objects.select_for_update(no_key=True).get(pk=author.project_id)
    guideline = current_guideline(project)
    text = text.replace("\r\n", "\n")
    if text.strip() != guideline.text.strip():
        guideline = project.guidelines.create(
            version=guideline.version + 1, text=text, author=author
        )
    if open_rounds:
        project.rounds.filter(open=True).update(guideline=guideline)
    return guideline
