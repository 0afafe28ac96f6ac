"""What the corpus API takes and gives."""

from typing import Any

from rest_framework import serializers

from annotator.corpus.filters import LABELS
from annotator.models import Gold, Occurrence, Project, Sample, Table
from extraction.labels import role_rows

MOST = 2**31 - 1
Plain = serializers.Serializer[Any]


def _number(least: int = 0) -> serializers.IntegerField:
    return serializers.IntegerField(min_value=least, max_value=MOST, required=False)


class ImportSerializer(Plain):
    files = serializers.ListField(child=serializers.FileField(allow_empty_file=True), default=list)
    html = serializers.CharField(default="", allow_blank=True)
    urls = serializers.ListField(child=serializers.CharField(max_length=8000), default=list)
    queue = serializers.BooleanField(
        default=True, help_text="Queue unlabelled leaf tables for judging."
    )


class TableFilterSerializer(Plain):
    search = serializers.CharField(required=False, allow_blank=True, max_length=200)
    site = serializers.CharField(required=False, allow_blank=True, max_length=600)
    status = serializers.ChoiceField(Table.Status.choices, required=False)
    label = serializers.ChoiceField(LABELS, required=False)  # type: ignore[assignment]
    language = serializers.CharField(required=False, allow_blank=True, max_length=20)
    leaf = serializers.BooleanField(default=None, allow_null=True)
    min_rows = _number()
    max_rows = _number()
    min_columns = _number()
    max_columns = _number()


class TableGoldSerializer(serializers.ModelSerializer[Gold]):
    roles = serializers.SerializerMethodField()

    class Meta:
        model = Gold
        fields = ("genuine", "type", "roles", "origin", "representative")

    def get_roles(self, gold: Gold) -> list[list[str | None]] | None:
        return role_rows(gold.roles, gold.table.width) if gold.roles else None


class CorpusTableSerializer(serializers.ModelSerializer[Table]):
    gold = TableGoldSerializer(allow_null=True)

    class Meta:
        model = Table
        fields = ("id", "digest", "status", "site", "language", "leaf", "height", "width", "gold")


class CorpusTableDetailSerializer(CorpusTableSerializer):
    grid = serializers.JSONField(source="rows")

    class Meta:
        model = Table
        fields = (*CorpusTableSerializer.Meta.fields, "grid", "spans", "html")


class OccurrenceSerializer(serializers.ModelSerializer[Occurrence]):
    class Meta:
        model = Occurrence
        fields = ("given_id", "url", "site", "table_index", "context", "extra")


class DrawSerializer(Plain):
    round = serializers.IntegerField(min_value=1, max_value=MOST, help_text="The round's id.")
    filters = TableFilterSerializer(required=False)
    seed = _number()
    size = _number(1)
    site_cap = _number(1)
    replaces = serializers.BooleanField(
        default=False, help_text="First take out the tables that no judge has been handed."
    )


class SampleSerializer(serializers.ModelSerializer[Sample]):
    class Meta:
        model = Sample
        exclude = ("project",)


class GroupingSerializer(Plain):
    grouping = serializers.ChoiceField(Project.Grouping.choices)
    despite_releases = serializers.BooleanField(default=False, write_only=True)
