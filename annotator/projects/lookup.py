"""Finding a project by what a user calls it."""

from django.utils.text import slugify

from annotator.models import Project
from extraction.errors import TablegoldError


def slug_of(name: str) -> str:
    slug = slugify(name, allow_unicode=True)[:100]
    if not slug:
        raise TablegoldError(f"A project's name needs a letter or a digit, and “{name}” has none.")
    return slug


def find_project(name: str) -> Project | None:
    """By its name, or by the short name in its address."""
    by_slug = Project.objects.filter(slug=slug_of(name)).first()
    return by_slug or Project.objects.filter(name=name).first()


def require_project(name: str) -> Project:
    if project := find_project(name):
        return project
    known = ", ".join(Project.objects.order_by("slug").values_list("slug", flat=True))
    hint = f"The projects here: {known}." if known else "Make one with `tablegold import`."
    raise TablegoldError(f"There is no project “{name}”. {hint}")
