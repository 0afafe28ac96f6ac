"""The statistics of a corpus."""

from collections import Counter
from typing import Any, Final

from django.db.models import Count

from annotator.corpus.splits import SHARES, split_of
from annotator.models import Census, Project, Table

BANDS: Final = {"0–1": 1, "2": 2, "3–5": 5, "6–10": 10, "11–20": 20, "21–100": 100}
"""Rows or columns, each with the most that it holds."""
LAST_BAND: Final = "over 100"
TOP_SITES: Final = 15


def census_of(project: Project) -> dict[str, Any]:
    stored = Census.objects.filter(project=project).first()
    return stored.figures if stored else take_census(project)


def take_census(project: Project) -> dict[str, Any]:
    """Count what changes only with imports, so that no page has to."""
    heights, widths, languages = Counter[str](), Counter[str](), Counter[str]()
    leaves = 0
    shapes = project.tables.values_list("height", "width", "language", "leaf").annotate(Count("pk"))
    for height, width, language, leaf, count in shapes:
        heights[_band(height)] += count
        widths[_band(width)] += count
        languages[language] += count
        leaves += count * leaf

    sites = Counter(dict(project.occurrences.values_list("site").annotate(Count("pk"))))
    splits = {split: [0, 0] for split in SHARES}
    for site, count in sites.items():
        splits[split_of(site)][0] += 1
        splits[split_of(site)][1] += count

    figures = {
        "tables": heights.total(),
        "leaves": leaves,
        "occurrences": sites.total(),
        "pages": project.pages.count(),
        "sites": len(sites),
        "top_sites": sites.most_common(TOP_SITES),
        "languages": languages.most_common(),
        "rows": [(band, heights[band]) for band in (*BANDS, LAST_BAND)],
        "columns": [(band, widths[band]) for band in (*BANDS, LAST_BAND)],
        "splits": [(split, *counts) for split, counts in splits.items()],
    }
    Census.objects.update_or_create(project=project, defaults={"figures": figures})
    return figures


def _band(size: int) -> str:
    return next((band for band, most in BANDS.items() if size <= most), LAST_BAND)


def status_counts(project: Project) -> dict[str, int]:
    counts = dict(project.tables.values_list("status").annotate(Count("pk")))
    return {status: counts.get(status, 0) for status in Table.Status.values}


def gold_counts(project: Project) -> dict[str, Counter[str]]:
    verdicts, origins = Counter[str](), Counter[str]()
    for origin, genuine, count in project.gold.values_list("origin", "genuine").annotate(
        Count("pk")
    ):
        verdicts["genuine" if genuine else "layout"] += count
        origins[origin] += count
    return {"verdicts": verdicts, "origins": origins}
