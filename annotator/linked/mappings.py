"""The owner's mappings from labels to properties and classes."""

import codecs
import re
from collections.abc import Iterable
from pathlib import Path
from typing import Final, NamedTuple

from django.db import transaction
from django.db.models import OuterRef, Q, QuerySet, Subquery

from annotator.agreement.spreadsheets import read_columns
from annotator.jobs.progress import storable
from annotator.models import LabelUse, Mapping, Project
from annotator.models.sql import chunks
from extraction.errors import InputError
from extraction.records.rdf.mappings import Mappings
from extraction.records.rdf.names import PREFIXES, expand, label_key
from extraction.spreadsheets import csv_bytes, safe_text

IRIS: Final = ("property_iri", "class_iri", "infobox_class_iri")
COLUMNS: Final = ("label", "property", "class", "infobox class")
LONGEST_IRI: Final = 500
UNDECODED: Final = re.compile(r"\\x[89a-f][0-9a-f]")


class Meaning(NamedTuple):
    """A person may write an IRI whole or with a prefix, and leave it empty for none."""

    label: str
    property_iri: str = ""
    class_iri: str = ""
    infobox_class_iri: str = ""


def mappings_of(project: Project) -> Mappings:
    rows = list(project.mappings.values("key", *IRIS))
    return Mappings(*({row["key"]: row[name] for row in rows if row[name]} for name in IRIS))


def labels_by_frequency(project: Project, search: str = "") -> QuerySet[LabelUse]:
    """Each with the IRIs of its mapping, which are null where it has none."""
    mapping = project.mappings.filter(key=OuterRef("key"))
    labels = project.label_uses.annotate(**{name: Subquery(mapping.values(name)) for name in IRIS})
    if search := storable(search).strip():
        mapped = Q(*((name, expand(search) or search) for name in IRIS), _connector=Q.OR)
        labels = labels.filter(Q(key__contains=label_key(search)) | mapped)
    # Among equally frequent labels, years and other figures are the least worth mapping.
    return labels.alias(figure=Q(key__regex=r"^[0-9]")).order_by("-tables", "figure", "key")


def save_mappings(*, project: Project, meanings: Iterable[Meaning]) -> int:
    """Set these labels' mappings and leave the others. If one is wrong, none is saved."""
    by_key: dict[str, Meaning] = {}
    for meaning in map(_checked, meanings):
        if by_key.setdefault(label_key(meaning.label), meaning)[1:] != meaning[1:]:
            raise InputError(f"“{meaning.label}” is given twice, with different meanings.")

    kept = [
        Mapping(project=project, key=key, **meaning._asdict())
        for key, meaning in by_key.items()
        if any(meaning[1:])
    ]
    with transaction.atomic():
        for keys in chunks(by_key):
            project.mappings.filter(key__in=keys).delete()
        Mapping.objects.bulk_create(kept, batch_size=1000, ignore_conflicts=True)
    return len(kept)


def list_meanings(project: Project) -> list[Meaning]:
    return [Meaning(*row) for row in project.mappings.order_by("key").values_list("label", *IRIS)]


def export_mappings(project: Project) -> bytes:
    return codecs.BOM_UTF8 + csv_bytes([COLUMNS, *list_meanings(project)])


def import_mappings(*, project: Project, path: Path) -> int:
    """Add a CSV file's mappings, which replace those that the same labels had."""
    meanings = []
    for line, (label, *names) in _rows(path):
        # The export put an apostrophe before what a spreadsheet would take for a formula.
        meaning = Meaning(label[1:] if safe_text(label[1:]) == label else label, *names)
        try:
            if UNDECODED.search("".join(meaning)):
                raise InputError("the text is not UTF-8. Save it as CSV UTF-8.")
            meanings.append(_checked(meaning))
        except InputError as error:
            raise InputError(f"{path}, line {line}: {error}") from error
    return save_mappings(project=project, meanings=meanings)


def _rows(path: Path) -> list[tuple[int, list[str]]]:
    """The columns for classes may be missing."""
    for missing in ((), COLUMNS[3:], COLUMNS[2:3], COLUMNS[2:]):
        names = [name for name in COLUMNS if name not in missing]
        try:
            rows = list(read_columns(path, dict.fromkeys(names, ())))
        except InputError as error:
            if "needs a header" not in str(error) or missing == COLUMNS[2:]:
                raise
        else:
            break
    named = ((line, dict(zip(names, fields, strict=True))) for line, fields in rows)
    return [(line, [fields.get(name, "") for name in COLUMNS]) for line, fields in named]


def _checked(meaning: Meaning) -> Meaning:
    label = storable(meaning.label).strip()
    if not label:
        raise InputError("A mapping needs a label.")
    return Meaning(label, *(_iri(name, label) for name in meaning[1:]))


def _iri(name: str, label: str) -> str:
    if not name.strip():
        return ""
    address = expand(name)
    if address is None or len(address) > LONGEST_IRI:
        raise InputError(
            f"“{name[:80]}”, for the label “{label[:80]}”, is not an IRI. Give a whole "
            f"one, such as https://schema.org/name, or use a prefix: {', '.join(PREFIXES)}."
        )
    return address
