"""The forms of a round, and the usual kinds of round as starting points."""

from dataclasses import dataclass
from typing import Any

from django import forms

from annotator.judging.choosing import Pool
from annotator.judging.rounds import SETTINGS
from annotator.models import Round
from annotator.projects.rights import Right

Kind = Round.Kind


@dataclass(frozen=True)
class Preset:
    kind: str
    purpose: str
    initial: dict[str, Any]


PRESETS = {
    "main": Preset(
        Kind.MAIN,
        "Makes gold. For its tables it takes the place of any earlier round.",
        {"name": "Main round"},
    ),
    "pilot": Preset(
        Kind.PILOT,
        "Tries the guideline on a small sample. It shows agreement, and stays out of the gold.",
        {"name": "Pilot", "pool": Pool.UNSETTLED, "sample": 50, "overlap": 3},
    ),
    "second-look": Preset(
        Kind.MAIN,
        "Judges tables again after the guideline changed. The new answers make their gold.",
        {"name": "Second look", "pool": Pool.DISPUTED},
    ),
    "qualification": Preset(
        Kind.QUALIFICATION,
        "Tests judges on gold tables, with feedback. They must pass before any other round.",
        {"name": "Qualification", "sample": 20},
    ),
}

LEFT_OUT = {
    Kind.MAIN: ["pass_mark"],
    Kind.PILOT: ["pass_mark", "takes_imports"],
    Kind.QUALIFICATION: ["overlap", "overlap_share", "assisted", "takes_imports"],
}


class RoundForm(forms.ModelForm):  # type: ignore[type-arg]
    class Meta:
        model = Round
        fields = SETTINGS
        labels = {
            "open": "Open: judges get its tables",
            "overlap": "Judges for each table",
            "overlap_share": "Share of the tables that get them all",
            "assisted": "Assisted: the model's answer is filled in",
            "takes_imports": "Newly imported tables join it",
            "lease_minutes": "Minutes until an untouched table goes to another judge",
        }
        help_texts = {
            "overlap_share": "From 0 to 1, drawn at random. The other tables get one judge.",
            "assisted": "Quicker, and it allows sweeps. Such answers stay out of agreement.",
            "pass_mark": "From 0 to 1: the share of the tables that a judge must get wholly right.",
            "judges": "With none ticked, everyone takes part.",
        }
        widgets = {
            "judges": forms.CheckboxSelectMultiple,
            "overlap_share": forms.NumberInput({"min": 0, "max": 1}),
            "pass_mark": forms.NumberInput({"min": 0, "max": 1}),
        }

    def __init__(self, *arguments: Any, **options: Any) -> None:
        super().__init__(*arguments, **options)
        project = self.instance.project
        for name in LEFT_OUT[self.instance.kind]:
            del self.fields[name]
        fields: dict[str, Any] = self.fields
        fields["guideline"].queryset = project.guidelines.defer("text").order_by("-version")
        fields["guideline"].empty_label = None
        fields["judges"].queryset = project.members.filter(
            role__in=Right.JUDGE.value, user__isnull=False, removed=False
        ).order_by("name")


class TablesForm(forms.Form):
    pool = forms.ChoiceField(label="Take from", choices=Pool.choices)
    earlier: forms.ModelChoiceField[Round] = forms.ModelChoiceField(
        None, label="Only those of a round", required=False, empty_label="Any round or none"
    )
    sample = forms.IntegerField(
        label="How many, at random",
        help_text="Leave it empty to take them all.",
        min_value=1,
        max_value=10**9,
        required=False,
    )

    def __init__(self, *arguments: Any, round: Round, **options: Any) -> None:
        super().__init__(*arguments, **options)
        fields: dict[str, Any] = self.fields
        fields["earlier"].queryset = round.project.rounds.exclude(pk=round.pk).order_by("number")
        if round.kind == Kind.QUALIFICATION:
            del fields["pool"]
            fields["sample"].required = True
            fields["sample"].help_text = "They are drawn from the trusted gold."
