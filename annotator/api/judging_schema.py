"""What the judging API takes and gives."""

from typing import Any

from drf_spectacular.utils import extend_schema_serializer
from rest_framework import serializers as s

from extraction.labels import TYPES

LARGEST_ID = 2**63 - 1
LONGEST_DURATION = 2**31 - 1
ROLES = "A letter for each slot, row by row: L (label), V (value), N (neither) or . (not judged)."


def _id(**options: Any) -> s.IntegerField:
    return s.IntegerField(min_value=1, max_value=LARGEST_ID, **options)


def _ids(help_text: str) -> s.ListField:
    return s.ListField(child=_id(), default=list, max_length=1000, help_text=help_text)


def _type() -> s.ChoiceField:
    return s.ChoiceField(
        TYPES, allow_null=True, default=None, help_text="By default it follows from the roles."
    )


class Wish(s.Serializer[Any]):
    count = s.IntegerField(min_value=0, max_value=50, default=1, help_text="0 only renews leases.")
    have = _ids("Assignments that you hold and need not be sent again.")


class Leaving(s.Serializer[Any]):
    keep = _ids("Assignments whose answers you have yet to send.")


class Submit(s.Serializer[Any]):
    assignment = _id()
    submit_id = s.UUIDField(help_text="New for each answer, and the same when you send it again.")
    genuine = s.BooleanField(allow_null=True, default=None)
    type = _type()
    roles = s.CharField(allow_null=True, allow_blank=True, default=None, help_text=ROLES)
    flagged = s.BooleanField(default=False, help_text="Sends the table to adjudication.")
    comment = s.CharField(allow_blank=True, default="", max_length=2000)
    duration_ms = s.IntegerField(
        min_value=0, max_value=LONGEST_DURATION, allow_null=True, default=None
    )
    guideline = s.IntegerField(
        min_value=1,
        max_value=2**31 - 1,
        allow_null=True,
        default=None,
        help_text="The version that you followed; by default the round's.",
    )


class Skip(s.Serializer[Any]):
    assignment = _id()
    reason = s.CharField(max_length=2000)


class Earlier(s.Serializer[Any]):
    before = _id(default=LARGEST_ID, help_text="Only assignments with a lower id.")
    count = s.IntegerField(min_value=1, max_value=50, default=20)


@extend_schema_serializer(component_name="PreviewRoles")
class Roles(s.Serializer[Any]):
    roles = s.CharField(allow_blank=True, help_text=ROLES)
    type = _type()


class Preview(s.Serializer[Any]):
    type = s.CharField()
    count = s.IntegerField()
    records = s.ListField(
        child=s.ListField(child=s.ListField(child=s.CharField())),
        help_text="The first few, each as pairs of field and value.",
    )


class OfferedRound(s.Serializer[Any]):
    name = s.CharField()
    kind = s.CharField()
    assisted = s.BooleanField()


class OfferedSource(s.Serializer[Any]):
    title = s.CharField()
    caption = s.CharField()
    headings = s.ListField(child=s.CharField())
    before = s.CharField()
    site = s.CharField()
    url = s.CharField()
    has_page = s.BooleanField()


class OfferedProposal(s.Serializer[Any]):
    genuine = s.BooleanField(allow_null=True)
    genuine_probability = s.FloatField(allow_null=True)
    roles = s.CharField(help_text=ROLES)
    doubtful = s.ListField(child=s.IntegerField(), help_text="Slots that deserve a second look.")


class GivenLabels(s.Serializer[Any]):
    genuine = s.BooleanField(allow_null=True)
    type = s.CharField(allow_null=True)
    roles = s.CharField(allow_null=True, help_text=ROLES)


class OwnAnswer(GivenLabels):
    flagged = s.BooleanField()
    comment = s.CharField()


class Offer(s.Serializer[Any]):
    id = s.IntegerField(help_text="The assignment.")
    round = OfferedRound()
    guideline = s.IntegerField()
    rows = s.ListField(child=s.ListField(child=s.CharField()))
    spans = s.ListField(child=s.ListField(child=s.IntegerField()))
    source = OfferedSource()  # type: ignore[assignment]
    frame = s.CharField(help_text="The table as an inert document; add `?page` for its page.")
    proposal = OfferedProposal(allow_null=True, help_text="Only in an assisted round.")
    answer = OwnAnswer(allow_null=True)


class EmptyQueue(s.Serializer[Any]):
    code = s.CharField()
    title = s.CharField()
    message = s.CharField()


class Leases(s.Serializer[Any]):
    judge = s.IntegerField()
    assignments = Offer(many=True)
    lost = s.ListField(child=s.IntegerField(), help_text="Those of `have` whose lease ran out.")
    empty = EmptyQueue(allow_null=True)


class QualificationFeedback(s.Serializer[Any]):
    right = s.BooleanField()
    gold = GivenLabels()
    wrong_slots = s.ListField(child=s.IntegerField())


class Receipt(s.Serializer[Any]):
    assignment = s.IntegerField()
    revision = s.IntegerField()
    feedback = QualificationFeedback(allow_null=True, help_text="Only in a qualification.")
