"""What the agreement API takes and gives. The reports are JSON already; this describes them."""

from typing import Any

from rest_framework import serializers as s

from annotator.agreement.scope import NO_TYPE, QUESTIONS, Scope
from extraction.labels import TYPES

LARGEST = 2**31 - 1


def _id(help_text: str) -> s.IntegerField:
    return s.IntegerField(required=False, min_value=1, max_value=LARGEST, help_text=help_text)


def _figure(help_text: str = "") -> s.FloatField:
    return s.FloatField(allow_null=True, help_text=help_text or None)


def _interval() -> s.ListField:
    return s.ListField(child=s.FloatField(), min_length=2, max_length=2, allow_null=True)


class ScopeSerializer(s.Serializer[Any]):
    everything = s.BooleanField(default=False, help_text="Also model picks and tie-breaks.")
    round = _id("A round's number.")
    guideline = _id("A guideline's version.")
    site = s.CharField(required=False, trim_whitespace=False)
    type = s.ChoiceField([*TYPES, NO_TYPE], required=False)
    since = s.DateField(required=False, help_text="By the day of a table's last answer, in UTC.")
    until = s.DateField(required=False)


class WorstTablesQuerySerializer(ScopeSerializer):
    question = s.ChoiceField(list(QUESTIONS), default="verdict")
    judge = _id("Rank by how far this member differs from the others.")
    other = _id("With `judge`: only this pair.")


def scope_of(query: dict[str, Any]) -> Scope:
    days = {name: query[name].isoformat() for name in ("since", "until") if query.get(name)}
    given = {name: value for name, value in query.items() if name != "question" and value}
    return Scope(**given | days)


class FiguresSerializer(s.Serializer[Any]):
    alpha = _figure("Krippendorff's alpha; null if undefined.")
    alpha_ci = _interval()
    fleiss_kappa = _figure()
    raw_agreement = _figure()
    agreed_in_full = _figure("The share of the tables on which no two judges differ.")
    tables = s.IntegerField()
    disputed_tables = s.IntegerField()
    units = s.IntegerField()
    ratings = s.IntegerField()
    grade = s.CharField()
    undefined = s.CharField(allow_null=True, help_text="Why alpha is undefined.")


class GroupFiguresSerializer(FiguresSerializer):
    round = s.IntegerField(required=False)
    guideline = s.IntegerField(required=False)
    site = s.CharField(required=False, allow_blank=True)
    type = s.CharField(required=False)
    since = s.DateField(required=False)
    until = s.DateField(required=False)


class ClassAgreementSerializer(s.Serializer[Any]):
    name = s.CharField()
    ratings = s.IntegerField()
    specific_agreement = _figure()


class JudgeAgreementSerializer(s.Serializer[Any]):
    judge = s.IntegerField()
    name = s.CharField()
    tables = s.IntegerField()
    units = s.IntegerField()
    raw_agreement = _figure()
    alpha_without = _figure()


class PairSerializer(s.Serializer[Any]):
    first = s.IntegerField()
    second = s.IntegerField()
    units = s.IntegerField()
    raw_agreement = s.FloatField()
    cohen_kappa = _figure()


class QuestionSerializer(FiguresSerializer):
    meaning = s.CharField(allow_null=True)
    cohen_kappa = _figure("The mean over the pairs.")
    judges = s.IntegerField()
    before_exclusion = FiguresSerializer(allow_null=True)
    classes = ClassAgreementSerializer(many=True)
    by_judge = JudgeAgreementSerializer(many=True)
    pairs = PairSerializer(many=True)
    by_round = GroupFiguresSerializer(many=True)
    by_guideline = GroupFiguresSerializer(many=True)
    by_site = GroupFiguresSerializer(many=True)
    by_type = GroupFiguresSerializer(many=True)
    over_time = GroupFiguresSerializer(many=True)


class AgreementSerializer(s.Serializer[Any]):
    project = s.CharField()
    questions = s.ListField(child=s.CharField())
    alpha = _figure("Of the first question.")
    alpha_ci = _interval()
    fleiss_kappa = _figure()
    basis = s.CharField()
    left_out = s.DictField(child=s.IntegerField())
    excluded_judges = s.ListField(child=s.CharField())
    verdict = QuestionSerializer(required=False)
    cells = QuestionSerializer(required=False)
    type = QuestionSerializer(required=False)


class WorstTableSerializer(s.Serializer[Any]):
    table = s.IntegerField()
    disagreement = s.FloatField(help_text="The share of the pairs of answers that differ.")


class ConfusionSerializer(s.Serializer[Any]):
    classes = s.ListField(child=s.CharField())
    confusion = s.ListField(
        child=s.ListField(child=s.IntegerField()), help_text="Gold by row, answers by column."
    )
    accuracy = s.FloatField()


class AccuracySerializer(s.Serializer[Any]):
    tables = s.IntegerField()
    right = s.IntegerField()
    accuracy = s.FloatField()
    accuracy_ci = _interval()
    disputed = s.IntegerField(help_text="Further tables, which wait for adjudication.")
    accuracy_range = s.ListField(
        child=s.FloatField(), help_text="If all of those go against the judge, and if none does."
    )
    verdict = ConfusionSerializer(allow_null=True)
    cells = ConfusionSerializer(allow_null=True)


class JudgeQualitySerializer(s.Serializer[Any]):
    judge = s.IntegerField(help_text="The member's id.")
    name = s.CharField()
    excluded = s.BooleanField()
    judged = s.IntegerField()
    skipped = s.IntegerField()
    flagged = s.IntegerField()
    median_seconds = _figure()
    checks = AccuracySerializer(allow_null=True)
    qualification = AccuracySerializer(allow_null=True)
    work = AccuracySerializer(allow_null=True, help_text="Against gold that they helped to make.")
