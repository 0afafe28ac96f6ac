"""Storing where tables were found. A page and a gold line about it tell of the same places."""

from collections.abc import Sequence
from typing import Final, NamedTuple

from django.db import connection

from annotator.corpus.preparing import Place, dump
from annotator.models import Occurrence, Project
from annotator.models.sql import insert_rows

Spot = tuple[int, int | None, int, str, str]
"""Table, page, index on the page, site and URL."""

TAKE_ID: Final = """
    UPDATE annotator_occurrence SET digest = %s, given_id = %s, extra = %s WHERE id = %s
    AND NOT EXISTS (SELECT 1 FROM annotator_occurrence WHERE project_id = %s AND digest = %s)
"""


class Sighting(NamedTuple):
    table_id: int
    page_id: int | None
    page_name: str | None
    site: str
    place: Place

    @property
    def spot(self) -> Spot:
        return self.table_id, self.page_id, self.place.table_index, self.site, self.place.url

    @property
    def unnamed(self) -> bool:
        """It is on a page, and its id was made up from that page's name."""
        made_up = f"{self.page_name}#{self.place.table_index}"
        return self.page_id is not None and self.place.given_id == dump(made_up)


def store_occurrences(project: Project, sightings: Sequence[Sighting]) -> int:
    """Gives the number of new ones."""
    if any(each.page_id for each in sightings):
        sightings = _matched(project, sightings)
    columns = ("project_id", "table_id", "page_id", "site", *Place._fields)
    rows = [(project.pk, each.table_id, each.page_id, each.site, *each.place) for each in sightings]
    return insert_rows(Occurrence, columns, rows)


def _matched(project: Project, sightings: Sequence[Sighting]) -> list[Sighting]:
    """A given id replaces a made-up one at the same spot, whichever comes first."""
    stored = Occurrence.objects.filter(page__in={each.page_id for each in sightings})
    columns = ("table", "page", "table_index", "site", "url", "pk", "given_id", "page__name")
    taken = {each.spot for each in sightings if not each.unnamed}
    unnamed: dict[Spot, int] = {}
    for table, page, index, site, url, pk, given_id, name in stored.values_list(*columns):
        taken.add(spot := (table, page, index, site, url))
        if given_id == f"{name}#{index}":
            unnamed[spot] = pk

    renamed = []
    for each in sightings:
        if not each.unnamed and each.spot in unnamed:
            new, pk = each.place, unnamed.pop(each.spot)
            renamed.append((new.digest, new.given_id, new.extra, pk, project.pk, new.digest))
    if renamed:
        with connection.cursor() as cursor:
            cursor.executemany(TAKE_ID, renamed)
    return [each for each in sightings if not (each.unnamed and each.spot in taken)]
