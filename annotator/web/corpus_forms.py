"""The forms of the corpus pages."""

from dataclasses import fields
from typing import Any

from django import forms

from annotator.corpus.census import census_of
from annotator.corpus.filters import LABELS, TableFilter
from annotator.models import Project, Round, Table

ANY = [("", "Any")]
MOST = 2**31 - 1


def _number(label: str, least: int = 0, **options: Any) -> forms.IntegerField:
    return forms.IntegerField(
        label=label, min_value=least, max_value=MOST, required=False, **options
    )


class FilterForm(forms.Form):
    search = forms.CharField(
        label="Words", required=False, max_length=200, widget=forms.SearchInput
    )
    site = forms.CharField(required=False, max_length=600)
    status = forms.ChoiceField(choices=ANY + Table.Status.choices, required=False)
    label = forms.ChoiceField(choices=ANY + [(x, x.title()) for x in LABELS], required=False)
    language = forms.CharField(required=False, max_length=20, widget=forms.Select)
    leaf = forms.NullBooleanField(
        label="Nesting",
        widget=forms.Select(choices=[*ANY, ("true", "Leaf tables"), ("false", "Holding others")]),
    )
    min_rows = _number("Rows from")
    max_rows = _number("Rows to")
    min_columns = _number("Columns from")
    max_columns = _number("Columns to")

    def __init__(self, project: Project, *arguments: Any, **options: Any) -> None:
        super().__init__(*arguments, **options)
        self.census = census_of(project)
        languages = [(code, code) for code, _ in sorted(self.census["languages"]) if code]
        self.fields["language"].widget.choices = ANY + languages

    @property
    def wanted(self) -> TableFilter:
        return TableFilter(
            **{each.name: self.cleaned_data[each.name] for each in fields(TableFilter)}
        )


class BrowseForm(FilterForm):
    after = _number("", widget=forms.HiddenInput)
    before = _number("", widget=forms.HiddenInput)


class SampleForm(FilterForm):
    round = forms.ModelChoiceField(Round.objects.none(), empty_label=None, label="Into the round")
    size = _number("Tables", 1, help_text="Empty takes all that match.")
    site_cap = _number("Most from one site", 1, help_text="Counts what the round already has.")
    seed = forms.IntegerField(
        min_value=0, max_value=MOST, initial=1, help_text="The same seed draws the same tables."
    )
    replaces = forms.BooleanField(
        label="Replace the round's tables that no judge has been handed yet",
        required=False,
        help_text="Such as all that an import queued. They stay in the corpus, and can be drawn.",
    )

    def __init__(self, project: Project, *arguments: Any, **options: Any) -> None:
        super().__init__(project, *arguments, **options)
        rounds = project.rounds.filter(open=True).order_by("-number")
        self.fields["round"].queryset = rounds  # type: ignore[attr-defined]


class GroupingForm(forms.Form):
    grouping = forms.ChoiceField(label="Keep together", choices=Project.Grouping.choices)
    despite_releases = forms.BooleanField(
        label="Change it, though later releases then get other splits than earlier ones",
        required=False,
    )
