"""What became of each sampled table in a release, and how that differs between two releases."""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from operator import attrgetter
from typing import Any, Final, NamedTuple

import orjson

from annotator.models import Release

RELEASED: Final = "released"
EXCLUDED: Final = "excluded"
UNRESOLVED: Final = "unresolved"

CHANGES: Final = {
    "verdict": "Verdict changed",
    "roles": "Roles changed",
    "type": "Type changed",
    "removed": "No longer released",
    "added": "Newly released",
    "split": "Splits changed",
    "occurrences": "Found in more places",
    "origin": "Same labels, other origin",
}
"""The gravest first. A table is listed under the first that applies."""


class Account(NamedTuple):
    table_id: int
    table: str
    id: str
    """Of its first occurrence."""
    outcome: str
    reason: str
    splits: str
    occurrences: int
    origin: str | None
    genuine: bool | None
    type: str | None
    roles: str | None
    answers: bool = False
    """The release shows judges' answers for it."""


class Change(NamedTuple):
    kind: str
    table_id: int
    before: Account | None
    after: Account | None

    @property
    def slots(self) -> list[int]:
        """Those whose role changed."""
        old, new = self.before and self.before.roles, self.after and self.after.roles
        pairs = zip(old, new, strict=True) if old and new else ()
        return [slot for slot, (was, now) in enumerate(pairs) if was != now]


@dataclass(frozen=True)
class Difference:
    changes: list[Change]
    unchanged: int

    @property
    def counts(self) -> dict[str, int]:
        counts = Counter(change.kind for change in self.changes)
        return {kind: counts[kind] for kind in CHANGES}


def dump_ledger(accounts: Iterable[Account]) -> bytes:
    return b"\n".join(orjson.dumps(tuple(account)) for account in accounts)


def public_rows(accounts: Iterable[Account]) -> Iterator[tuple[Any, ...]]:
    columns = ("table", "id", "outcome", "reason", "splits", "occurrences")
    yield columns
    yield from map(attrgetter(*columns), accounts)


def read_ledger(release: Release) -> list[Account]:
    return list(_accounts(_lines(release)).values())


def compare_releases(old: Release, new: Release) -> Difference:
    """Only the lines that differ are decoded."""
    old_lines, new_lines = set(_lines(old)), set(_lines(new))
    before, after = _accounts(old_lines - new_lines), _accounts(new_lines - old_lines)
    by_kind: dict[str, list[Change]] = {kind: [] for kind in CHANGES}
    for pk in sorted(before.keys() | after.keys()):
        if kind := _kind(before.get(pk), after.get(pk)):
            by_kind[kind].append(Change(kind, pk, before.get(pk), after.get(pk)))

    changes = [change for listed in by_kind.values() for change in listed]
    unchanged = new.counts["outcomes"][RELEASED] - len(changes) + len(by_kind["removed"])
    return Difference(changes, unchanged)


def _lines(release: Release) -> list[bytes]:
    with release.ledger.open("rb") as file:
        return bytes(file.read()).split(b"\n")


def _accounts(lines: Iterable[bytes]) -> dict[int, Account]:
    return {row[0]: Account(*row) for row in map(orjson.loads, lines)}


def _kind(before: Account | None, after: Account | None) -> str | None:
    if not (before and before.outcome == RELEASED):
        return "added" if after and after.outcome == RELEASED else None
    if not (after and after.outcome == RELEASED):
        return "removed"
    columns = {"verdict": "genuine", "roles": "roles", "type": "type", "split": "splits"}
    columns |= {"occurrences": "occurrences", "origin": "origin"}
    return next((k for k, c in columns.items() if getattr(before, c) != getattr(after, c)), None)
