"""What an owner chooses about training."""

from typing import Any

from django import forms

from annotator.models import Project, Run
from annotator.training.methods import USUAL
from extraction.pipeline.tasks import TASKS
from extraction.roles.sampling.samplers import SAMPLERS, allowed_samplers, operators_choice

LARGEST_SEED = 2**31 - 1


def _methods(task: str) -> forms.MultipleChoiceField:
    return forms.MultipleChoiceField(
        label=Run.Task(task).label,
        choices=[(name, name) for name in TASKS[task].methods],
        initial=USUAL[task],
        widget=forms.CheckboxSelectMultiple(attrs={"class": "method-choice"}),
        required=False,
    )


class RetrainingForm(forms.Form):
    genuine = _methods("genuine")
    roles = _methods("roles")
    sampler = forms.ChoiceField(
        choices=lambda: [(name, SAMPLERS[name].title) for name in allowed_samplers()],
        initial=operators_choice,
        help_text="The Ocean sampler that solves the problems of quantum and luperq.",
    )
    folds = forms.IntegerField(
        min_value=2,
        max_value=20,
        required=False,
        help_text="Folds by site. By default 5, or 3 for the roles of more than 300 tables.",
    )
    seed = forms.IntegerField(min_value=0, max_value=LARGEST_SEED, initial=0)
    settings = forms.JSONField(
        label="Other settings",
        initial=dict,
        required=False,
        widget=forms.TextInput,
        help_text="A JSON object. Each goes to the chosen methods that have such a setting.",
    )
    curve = forms.BooleanField(
        label="Work out the learning curve (about twice the time for the first method)",
        initial=True,
        required=False,
    )

    def clean_settings(self) -> dict[str, Any]:
        settings = self.cleaned_data["settings"] or {}
        if not isinstance(settings, dict):
            raise forms.ValidationError('Give a JSON object, such as {"name": 0.7}.')
        return settings

    def choice(self) -> dict[str, Any]:
        given = self.cleaned_data
        methods = {
            # The first method gets the learning curve.
            task: sorted(given[task], key=lambda name: name != TASKS[task].best)
            for task in TASKS
        }
        settings = {**given["settings"], "sampler": given["sampler"]}
        options = {name: given[name] for name in ("folds", "seed", "curve")}
        return {"methods": methods, "settings": settings, **options}


class LoopForm(forms.ModelForm):  # type: ignore[type-arg]
    retrain_every = forms.IntegerField(
        label="Retrain after this many new gold tables",
        min_value=1,
        max_value=10**6,
        required=False,
        help_text="The active methods are trained again. Leave it empty to retrain only by hand.",
    )
    random_share = forms.FloatField(
        min_value=0.05,
        max_value=1,
        help_text="Of the tables drawn while a model orders the queue. Scores rest on this share.",
    )

    class Meta:
        model = Project
        fields = ["order", "random_share", "retrain_every"]
        labels = {"order": "Order of the queue"}


class UploadForm(forms.Form):
    file = forms.FileField(
        label="Predictions",
        help_text="JSONL as `tablegold extract` writes it, with the ids of this project's export.",
    )
    name = forms.CharField(label="Name of the system", max_length=60)
    trained_here = forms.TypedChoiceField(
        label="What has it seen?",
        choices=[
            ("yes", "It was trained or tuned on this project's gold: score the test sites alone"),
            ("no", "None of this project's sites: score all of the gold"),
        ],
        coerce=lambda answer: answer == "yes",
        widget=forms.RadioSelect,
    )
