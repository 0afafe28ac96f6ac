"""The menu of a project, as far as the member may use it."""

from dataclasses import dataclass
from typing import Any

from django.http import HttpRequest
from django.urls import reverse

from annotator.projects.rights import Right, may


@dataclass(frozen=True)
class Link:
    group: str
    text: str
    url_name: str
    right: Right


LINKS = [
    Link("", "Overview", "project", Right.ENTER),
    # Corpus
    Link("Corpus", "Import", "import", Right.MANAGE),
    Link("Corpus", "Tables", "tables", Right.VIEW),
    Link("Corpus", "Rendering", "rendering", Right.VIEW),
    Link("Judging", "Desk", "desk", Right.JUDGE),
    Link("Judging", "Sweep", "sweep", Right.JUDGE),
    Link("Judging", "Rounds", "rounds", Right.VIEW),
    Link("Judging", "Guideline", "guideline", Right.ENTER),
    Link("Gold", "Agreement", "agreement", Right.VIEW),
    Link("Gold", "Judges", "judges", Right.VIEW),
    Link("Gold", "Adjudication", "adjudication", Right.VIEW),
    Link("Gold", "Consensus", "consensus", Right.MANAGE),
    # Models
    Link("Models", "Leaderboard", "runs", Right.VIEW),
    Link("Models", "Side by side", "compare", Right.VIEW),
    Link("Models", "Suspect gold", "suspects", Right.VIEW),
    Link("Models", "Learning", "learning", Right.VIEW),
    Link("Models", "Try it", "trial", Right.VIEW),
    # Publish
    Link("Publish", "Export", "export", Right.VIEW),
    Link("Publish", "Releases", "releases", Right.VIEW),
    Link("Publish", "Linked data", "linked", Right.VIEW),
    Link("Project", "Members", "members", Right.MANAGE),
    Link("Project", "Jobs", "jobs", Right.VIEW),
    Link("Project", "Settings", "project-settings", Right.MANAGE),
]


def navigation(request: HttpRequest) -> dict[str, Any]:
    """Gives every template of a project `project`, `member`, `may` and `menu`."""
    member = getattr(request, "member", None)
    if member is None:
        return {}

    menu = [
        {"group": link.group, "text": link.text, "url": reverse(link.url_name, args=[slug])}
        for slug in [member.project.slug]
        for link in LINKS
        if may(member, link.right)
    ]
    above = [entry["url"] for entry in menu if request.path.startswith(entry["url"])]
    return {
        "project": member.project,
        "member": member,
        "may": {right.name.lower(): may(member, right) for right in Right},
        "menu": menu,
        "current_url": max(above, key=len, default=""),
    }
