"""A table as its adjudicator sees it: each distinct version, with the disputed cells."""

from dataclasses import dataclass, field
from hashlib import sha256

from annotator.agreement.cells import disputed_slots
from annotator.gold.adjudication import basis_of
from annotator.gold.evidence import Evidence, load_evidence
from annotator.gold.judged import as_asked
from annotator.gold.merging import conflict, covers
from annotator.gold.outcomes import Concern, Status, concern_of_split, outcome_of
from annotator.gold.rules import Rule, load_rule
from annotator.judging.exposure import record_exposure
from annotator.models import Exposure, Gold, Judgment, Member, Project, Table
from extraction.labels import Labels


@dataclass
class Version:
    labels: Labels
    judges: list[int] = field(default_factory=list)
    imports: int = 0
    gold: bool = False

    @property
    def judge_count(self) -> int:
        return len(self.judges)


@dataclass(frozen=True)
class Comment:
    judge: int
    flagged: bool
    text: str


@dataclass(frozen=True)
class Case:
    versions: list[Version]
    disputed: list[int]
    """The top left slots of the cells on which the versions differ."""
    comments: list[Comment]
    concern: Concern | None
    gold: Gold | None
    decided: bool
    basis: str


def open_case(*, member: Member, table: Table) -> Case:
    """This shows the member others' answers, so it is recorded."""
    evidence, rule = load_evidence([table.pk])[table.pk], load_rule(member.project_id)
    gold = Gold.objects.filter(table=table).first()
    versions, comments = _versions(evidence, rule, gold), _comments(evidence)
    if gold:
        record_exposure(member=member, table_ids=[table.pk], shown=Exposure.Shown.GOLD)
    if evidence.imports or any(answer.judge != member.pk for answer in evidence.answers):
        record_exposure(member=member, table_ids=[table.pk], shown=Exposure.Shown.ANSWER)

    roles = [version.labels.roles for version in versions if version.labels.roles]
    ruling = evidence.ruling
    return Case(
        versions=versions,
        disputed=disputed_slots(roles, evidence.counted),
        comments=comments,
        concern=_concern(table, evidence, rule),
        gold=gold,
        decided=bool(ruling and (ruling.excluded or ruling.labels.genuine is not None)),
        basis=basis_of(evidence),
    )


def concerns_of(project: Project, tables: list[Table]) -> list[Concern | None]:
    """Why each table is listed. That gives no answer away."""
    evidence, rule = load_evidence([table.pk for table in tables]), load_rule(project.pk)
    return [_concern(table, evidence[table.pk], rule) for table in tables]


def _concern(table: Table, evidence: Evidence, rule: Rule) -> Concern | None:
    concern = outcome_of(evidence, rule).concern
    nobody_to_ask = concern == Concern.TIE_BREAK and table.status == Status.DISPUTED
    return concern_of_split(table.disagreement) if nobody_to_ask else concern


def _versions(evidence: Evidence, rule: Rule, gold: Gold | None) -> list[Version]:
    """The gold first, then the best supported. Ties fall in an order that betrays no judge."""
    versions = [Version(gold.labels, gold=True)] if gold else []

    def version_of(labels: Labels) -> Version:
        same = (each for each in versions if _same(each.labels, labels, evidence))
        version = next(same, None) or Version(labels)
        if version not in versions:
            versions.append(version)
        return version

    # A table that only a pilot has had can be decided too.
    answers = evidence.current_answers() or [a for a in evidence.answers if not a.excluded]
    for answer in answers:
        if answer.labels.genuine is not None:
            version_of(as_asked(answer.labels, rule)).judges.append(answer.judge)
    for each in evidence.imports:
        if each.labels.genuine is not None:
            version_of(each.labels).imports += 1

    def rank(version: Version) -> tuple[bool, int, bytes]:
        lot = sha256(f"{evidence.table} {version.labels}".encode()).digest()
        return not version.gold, -len(version.judges) - version.imports, lot

    return sorted(versions, key=rank)


def _same(first: Labels, second: Labels, table: Evidence) -> bool:
    if conflict([first, second], table):
        return False
    return covers(first, second, table) and covers(second, first, table)


def _comments(evidence: Evidence) -> list[Comment]:
    answers = {answer.judgment: answer for answer in evidence.answers if not answer.excluded}
    texts = Judgment.objects.filter(pk__in=answers).order_by("pk").values_list("pk", "comment")
    return [
        Comment(answers[pk].judge, answers[pk].flagged, text)
        for pk, text in texts
        if text or answers[pk].flagged
    ]
