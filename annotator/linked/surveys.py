"""One pass over the gold's records, which counts labels and weighs constraints."""

from collections import Counter
from collections.abc import Callable, Iterator

from django.db import transaction
from django.db.models import Count, Max, QuerySet
from django.utils import timezone

from annotator.corpus.loading import load_tables
from annotator.jobs.progress import storable
from annotator.linked.mappings import list_meanings, mappings_of
from annotator.models import Breach, Constraint, Gold, LabelUse, Project, StoredReport
from annotator.models.sql import chunks, insert_rows
from extraction.records.headers import GENERATED
from extraction.records.rdf.constraints import Usage, add_usage
from extraction.records.rdf.mappings import generated_for
from extraction.records.rdf.names import digest
from extraction.records.rdf.things import Thing, read_things
from extraction.records.reading import read_records

NAME = "linked"


def gold_with_roles(project: Project) -> QuerySet[Gold]:
    return project.gold.filter(genuine=True).exclude(roles="")


def is_current(project: Project) -> bool:
    return StoredReport.objects.filter(project=project, name=NAME, basis=_basis(project)).exists()


def survey(*, project: Project, step: Callable[[int], object] = lambda done: None) -> int:
    """Gives the number of tables that were read."""
    basis, mappings = _basis(project), mappings_of(project)
    counts: Counter[str] = Counter()
    firsts: dict[str, tuple[str, str]] = {}
    usages: dict[str, Usage] = {}
    done = 0
    for done, (table_id, things) in enumerate(_things(project), 1):
        labels = {fact.label: fact.text for thing in things[::-1] for fact in thing.facts}
        keyed = {
            generated_for(label).key: (label, text[:80])
            for label, text in labels.items()
            if not GENERATED.fullmatch(label)
        }
        counts.update(keyed.keys())
        firsts.update({key: first for key, first in keyed.items() if key not in firsts})
        for thing in things:
            add_usage(usages, table_id, thing, mappings)
        step(done)

    rows = [(project.pk, n, *map(storable, (key, *firsts[key]))) for key, n in counts.items()]
    with transaction.atomic():
        # This comes first, so that its row lock makes two surveys take turns.
        columns = {"basis": basis, "content": {"tables": done}, "created": timezone.now()}
        StoredReport.objects.update_or_create(project=project, name=NAME, defaults=columns)
        project.label_uses.all().delete()
        insert_rows(LabelUse, ("project_id", "tables", "key", "label", "example"), rows)
        _store_constraints(project, usages)
    return done


def _things(project: Project) -> Iterator[tuple[int, list[Thing]]]:
    ids = list(gold_with_roles(project).order_by("pk").values_list("pk", flat=True))
    for chunk in chunks(ids, 500):
        gold = gold_with_roles(project).in_bulk(chunk)
        for pk, table in load_tables(gold):
            context, kind = table.context, gold[pk].type or None
            reading = read_records(table.grid, gold[pk].roles, kind, table.cells, context)
            yield pk, read_things(reading, table.url, context)


def _store_constraints(project: Project, usages: dict[str, Usage]) -> None:
    """Those that the owner has decided on stay, whatever the data says now."""
    Breach.objects.filter(constraint__project=project).delete()
    known = project.constraints.values_list("pk", "property_iri", "rule", "state")
    rules = {(name, rule) for name, usage in usages.items() for rule in usage.suggestions()}
    rules |= {(name, rule) for _, name, rule, state in known if state != Constraint.State.SUGGESTED}
    for gone in chunks(pk for pk, name, rule, _ in known if (name, rule) not in rules):
        project.constraints.filter(pk__in=gone, state=Constraint.State.SUGGESTED).delete()

    unused = Usage()
    Constraint.objects.bulk_create(
        [
            Constraint(project=project, property_iri=name, rule=rule, **support._asdict())
            for name, rule in sorted(rules)
            for support in [usages.get(name, unused).support(rule)]
        ],
        batch_size=1000,
        update_conflicts=True,
        unique_fields=["project", "property_iri", "rule"],
        update_fields=["agreeing", "cases"],
    )
    breaches = [
        (pk, *cell)
        for pk, name, rule, _ in known.all()
        for cell in usages.get(name, unused).breaches(rule)
    ]
    insert_rows(Breach, ("constraint_id", "table_id", "slot"), breaches)


def _basis(project: Project) -> str:
    gold = project.gold.aggregate(Max("settled"), count=Count("*"))
    return digest(repr((gold, list_meanings(project))))
