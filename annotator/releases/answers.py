"""Each judge's own answers."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import IO, Any

from django.utils.crypto import salted_hmac

from annotator.models import Assignment, Judgment, Member, Project
from annotator.models.sql import chunks
from annotator.releases.ledger import Account
from extraction.labels import role_rows
from extraction.sources.gold_jsonl import dump_line

NO_PART_OF_GOLD = (Assignment.Reason.CHECK, Assignment.Reason.QUALIFICATION)


def judge_names(project: Project, *, pseudonyms: bool) -> dict[int, str]:
    """A pseudonym is the same in every release, and tells neither the name nor who came first."""
    members = list(project.members.order_by("pk"))
    namesakes = Counter(member.name for member in members)

    def name(member: Member) -> str:
        code = salted_hmac(__name__, str(member.pk), algorithm="sha256").hexdigest()[:8]
        if pseudonyms:
            return f"{'simulated' if member.simulated else 'judge'}-{code}"
        return member.name if namesakes[member.name] == 1 else f"{member.name} ({code})"

    return {member.pk: name(member) for member in members}


def write_answers(ledger: Sequence[Account], names: dict[int, str], file: IO[bytes]) -> set[str]:
    """Give the digests of the tables that have answers."""
    answered = set()
    for accounts in chunks(ledger, 500):
        for record in _records({account.table_id: account for account in accounts}, names):
            file.write(dump_line(record))
            answered.add(record["table"])
    return answered


def _records(accounts: dict[int, Account], names: dict[int, str]) -> Iterator[dict[str, Any]]:
    """The final answer, and the independent one where that is an earlier revision.

    Comments and times stay out, as they can tell who a judge is.
    """
    judgments = Judgment.objects.filter(assignment__table__in=accounts)
    judgments = judgments.exclude(assignment__reason__in=NO_PART_OF_GOLD)
    of_assignment = ["table", "judge", "latest", "independent", "reason", "round__number"]
    of_assignment += ["round__kind", "judge__excluded", "judge__simulated", "table__width"]
    rows = judgments.order_by("assignment__table", "assignment", "revision").values_list(
        *("pk", "guideline__version", "assisted", "flagged", "genuine", "type", "roles"),
        *[f"assignment__{column}" for column in of_assignment],
    )
    for pk, guideline, assisted, flagged, genuine, kind, roles, *rest in rows:
        table, judge, latest, independent, reason, number, round_kind, *rest = rest
        excluded, simulated, width = rest
        if pk in (latest, independent):
            yield {
                "table": accounts[table].table,
                "id": accounts[table].id,
                "judge": names[judge],
                "judge_excluded": excluded,
                "judge_simulated": simulated,
                "round": number,
                "round_kind": round_kind,
                "guideline": guideline,
                "reason": reason,
                "final": pk == latest,
                "independent": pk == independent,
                "assisted": assisted,
                "flagged": flagged,
                "genuine": genuine,
                "type": kind or None,
                "roles": role_rows(roles, width) if roles else None,
            }
