"""What no split may divide: a site or, for a corpus from one site, a page."""

from annotator.corpus.preparing import PAGE_MARK, short_site
from annotator.models import Project


def group_of(project: Project, site: str, page: str) -> str:
    """`page` is its URL or name. A group that an export has named keeps that name."""
    if project.grouping == Project.Grouping.SITE or PAGE_MARK in site or site == page:
        return site
    return short_site(f"{site}{PAGE_MARK}{page}")
