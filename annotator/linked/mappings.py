"""The owner's mappings from labels to properties and classes."""

import codecs
import re
from collections.abc import Iterable
from pathlib import Path
from typing import Final, NamedTuple

from django.db import transaction
from django.db.models import OuterRef, Q, QuerySet, Subquery

from annotator.agreement.spreadsheets import read_columns
from annotator.corpus.bulk import chunks
from annotator.jobs.progress import storable
from annotator.models import LabelUse, Mapping, Project
from extraction.errors import InputError
from extraction.records.rdf.mappings import Mappings
from extraction.records.rdf.names import PREFIXES, expand, label_key
from extraction.spreadsheets import csv_bytes, safe_text

COLUMNS: Final = {"label": ("header", "field"), "property": ("predicate",), "class": ("type",)}
LONGEST_IRI: Final = 500
UNDECODED: Final = re.compile(r"\\x[89a-f][0-9a-f]")


class Meaning(NamedTuple):
    """As a person writes it: with a prefix, as a whole IRI, or empty for none."""

    label: str
    property: str
    rdf_class: str


def mappings_of(project: Project) -> Mappings:
    rows = list(project.mappings.values_list("key", "property_iri", "class_iri"))
    return Mappings(
        properties={key: name for key, name, _ in rows if name},
        classes={key: name for key, _, name in rows if name},
    )


def labels_by_frequency(project: Project, search: str = "") -> QuerySet[LabelUse]:
    """Each with its `property_iri` and `class_iri`, which are null where it has no mapping."""
    mapping = project.mappings.filter(key=OuterRef("key"))
    labels = project.label_uses.annotate(
        property_iri=Subquery(mapping.values("property_iri")),
        class_iri=Subquery(mapping.values("class_iri")),
    )
    if search := storable(search).strip():
        name = expand(search) or search
        labels = labels.filter(
            Q(key__contains=label_key(search)) | Q(property_iri=name) | Q(class_iri=name)
        )
    return labels.order_by("-tables", "key")


def save_mappings(*, project: Project, meanings: Iterable[Meaning]) -> int:
    """Set these labels' mappings and leave the others. If one is wrong, none is saved."""
    mappings: dict[str, Mapping] = {}
    for meaning in meanings:
        new = _checked(project, meaning)
        old = mappings.setdefault(new.key, new)
        if (old.property_iri, old.class_iri) != (new.property_iri, new.class_iri):
            raise InputError(f"The label “{new.label}” is given twice, with different meanings.")

    kept = [mapping for mapping in mappings.values() if mapping.property_iri or mapping.class_iri]
    with transaction.atomic():
        for keys in chunks(mappings):
            project.mappings.filter(key__in=keys).delete()
        Mapping.objects.bulk_create(kept, batch_size=1000, ignore_conflicts=True)
    return len(kept)


def list_meanings(project: Project) -> list[Meaning]:
    rows = project.mappings.order_by("key").values_list("label", "property_iri", "class_iri")
    return [Meaning(*row) for row in rows]


def export_mappings(project: Project) -> bytes:
    return codecs.BOM_UTF8 + csv_bytes([COLUMNS, *list_meanings(project)])


def import_mappings(*, project: Project, path: Path) -> int:
    """Add a CSV file's mappings, which replace those that the same labels had."""
    try:
        rows = list(read_columns(path, COLUMNS))
    except InputError as error:
        if "needs a header" not in str(error):
            raise
        needed = {name: COLUMNS[name] for name in ("label", "property")}
        rows = [(line, [*fields, ""]) for line, fields in read_columns(path, needed)]

    meanings = []
    for line, (label, name, rdf_class) in rows:
        if UNDECODED.search(label + name + rdf_class):
            raise InputError(f"{path}, line {line}: the text is not UTF-8. Save it as CSV UTF-8.")
        # The export put an apostrophe before what a spreadsheet would take for a formula.
        meaning = Meaning(label[1:] if safe_text(label[1:]) == label else label, name, rdf_class)
        try:
            _checked(project, meaning)
        except InputError as error:
            raise InputError(f"{path}, line {line}: {error}") from error
        meanings.append(meaning)
    return save_mappings(project=project, meanings=meanings)


def _checked(project: Project, meaning: Meaning) -> Mapping:
    label = storable(meaning.label).strip()
    if not label:
        raise InputError("A mapping needs a label.")
    return Mapping(
        project=project,
        key=label_key(label),
        label=label,
        property_iri=_iri(meaning.property, label),
        class_iri=_iri(meaning.rdf_class, label),
    )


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
