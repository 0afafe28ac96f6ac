"""Setting up rounds."""

from annotator.models import Guideline, Project, Round


def open_first_round(*, project: Project) -> Round:
    guideline = Guideline.objects.create(project=project, version=1, text="")
    return Round.objects.create(
        project=project, number=1, name="Main round", guideline=guideline, takes_imports=True
    )
