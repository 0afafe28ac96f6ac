"""A project at one moment: its gold in splits, and what became of every sampled table."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from typing import Any, Final

from django.db.models import Exists, OuterRef, Q, QuerySet

from annotator.corpus.splits import SHARES, TEST, split_of
from annotator.models import Decision, Gold, Item, Project, Round, Table
from annotator.models.sql import chunks
from annotator.releases.exporting import WITHOUT_GOLD
from annotator.releases.ledger import EXCLUDED, RELEASED, UNRESOLVED, Account
from annotator.releases.listing import Listed, id_text, list_occurrences
from annotator.releases.spool import Spool
from extraction.labels import ROLE_NAMES, UNJUDGED, Labels

Status = Table.Status

WITHHELD: Final = "withheld"
"""Gold on a test site that must not be tested on. No model may train on it either."""
SPLITS: Final = (*SHARES, WITHHELD)


@dataclass(frozen=True)
class Frozen:
    splits: dict[str, Spool]
    """Those that are not empty."""
    ledger: list[Account]
    counts: dict[str, Any]


def sampled_tables(project: Project) -> QuerySet[Table]:
    return project.tables.filter(_sampled(""))


def unresolved_count(project: Project) -> int:
    return sampled_tables(project).exclude(status__in=[Status.GOLD, Status.EXCLUDED]).count()


def _sampled(path: str) -> Q:
    """The tables of a pilot were drawn too, though they have no status to show for it."""
    in_pilot = Item.objects.filter(table=OuterRef(f"{path}pk"), round__kind=Round.Kind.PILOT)
    return ~Q(**{f"{path}status": Status.UNSAMPLED}) | Q(Exists(in_pilot))


@contextmanager
def freeze(project: Project, *, assisted_in_test: bool = False) -> Iterator[Frozen]:
    with ExitStack() as spools:
        everything = spools.enter_context(Spool())
        outside_test = set()
        with list_occurrences(project.occurrences.filter(_sampled("table__"))) as tables:
            for table in tables:
                everything.add(table)
                if split_of(table.site) != TEST:
                    outside_test.add(table.table_id)

        splits = {split: spools.enter_context(Spool()) for split in SPLITS}
        tally, accounts = _Tally(), dict[int, Account]()
        for table in everything:
            if table.labels:
                assisted = table.origin == Gold.Origin.ASSISTED and not assisted_in_test
                split = split_of(table.site)
                if split == TEST and (assisted or table.table_id in outside_test):
                    split = WITHHELD
                table = table._replace(split=split)
                splits[split].add(table)
                tally.add(table, first=table.table_id not in accounts)
            accounts[table.table_id] = _account(table, accounts.get(table.table_id))

        ledger = _with_reasons(accounts)
        counts = tally.counts() | {"outcomes": Counter(account.outcome for account in ledger)}
        counts["reasons"] = Counter(each.reason for each in ledger if each.outcome == UNRESOLVED)
        yield Frozen({name: spool for name, spool in splits.items() if spool.count}, ledger, counts)


def _account(table: Listed, earlier: Account | None) -> Account:
    split = table.split or ""
    if earlier:
        splits = "+".join(name for name in SPLITS if name in (split, *earlier.splits.split("+")))
        return earlier._replace(occurrences=earlier.occurrences + 1, splits=splits)
    outcome = RELEASED if table.labels else EXCLUDED if table.status == EXCLUDED else UNRESOLVED
    labels = table.labels or Labels()
    return Account(
        table_id=table.table_id,
        table=table.digest,
        id=id_text(table),
        outcome=outcome,
        reason=WITHOUT_GOLD[Status(table.status)] if outcome == UNRESOLVED else "",
        splits=split,
        occurrences=1,
        origin=table.origin,
        genuine=labels.genuine,
        type=labels.type,
        roles=labels.roles,
    )


def _with_reasons(accounts: dict[int, Account]) -> list[Account]:
    excluded = [pk for pk, account in accounts.items() if account.outcome == EXCLUDED]
    for chunk in chunks(excluded):
        decisions = Decision.objects.filter(table__in=chunk, excluded=True).order_by("pk")
        for pk, note in decisions.values_list("table", "note"):
            accounts[pk] = accounts[pk]._replace(reason=note)
    return list(accounts.values())


class _Tally:
    """Splits and sites count occurrences; the rest count each table once."""

    def __init__(self) -> None:
        self.splits: defaultdict[str, Counter[str]] = defaultdict(Counter)
        self.sites: defaultdict[str, Counter[str]] = defaultdict(Counter)
        self.kinds = {name: Counter[str]() for name in ("verdicts", "origins", "types", "cells")}
        self.picked = 0

    def add(self, table: Listed, *, first: bool) -> None:
        labels, split = table.labels or Labels(), table.split or ""
        verdict = "genuine" if labels.genuine else "layout"
        self.sites[split][table.site] += 1
        self.splits[split].update(
            {"occurrences": 1, verdict: 1, "with_roles": int(bool(labels.roles))}
        )
        if not first:
            return
        self.picked += not table.representative
        self.kinds["verdicts"][verdict] += 1
        self.kinds["origins"][table.origin or ""] += 1
        if labels.type:
            self.kinds["types"][labels.type] += 1
        if labels.roles:
            roles = Counter(labels.roles[slot] for slot in set(table.grid.anchors()))
            del roles[UNJUDGED]
            self.kinds["cells"].update({ROLE_NAMES[r] or "": count for r, count in roles.items()})

    def counts(self) -> dict[str, Any]:
        sites = sum(self.sites.values(), Counter[str]())
        columns = ("occurrences", "genuine", "layout", "with_roles")
        splits = [
            {"split": split, "sites": len(self.sites[split])}
            | {column: self.splits[split][column] for column in columns}
            for split in SPLITS
            if split in self.splits or split != WITHHELD
        ]
        return {
            **self.kinds,
            "splits": splits,
            "occurrences": sites.total(),
            "sites": len(sites),
            "top_sites": sites.most_common(10),
            "picked_by_model": self.picked,
        }
