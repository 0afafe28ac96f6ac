"""The active models' answers for a whole corpus, which assisted rounds and sweeps offer."""

from typing import Final

from django.db.models import QuerySet

from annotator.corpus.splits import sites_of
from annotator.models import Project, Run, Suggestion, Table
from annotator.models.sql import chunks
from annotator.training.active import assistant_for
from annotator.training.answers import Answer
from annotator.training.inputs import BATCH, Loaded, replace_rows, tables_of
from annotator.training.looks import GENUINE, LAYOUT, look_of, pattern_of
from annotator.training.methods import tasks_of
from annotator.training.outcomes import genuine_chance

SURELY_LAYOUT: Final = 0.05
"""Below this chance of being genuine, no roles are worked out."""

_COLUMNS: Final = ["table_id", "project_id", "source", "proposal", "look", "saw_site"]


def _source(project: Project) -> str:
    runs = dict(project.runs.filter(active=True).values_list("task", "pk"))
    return " ".join(f"{task[0]}{runs.get(task, 0)}" for task in tasks_of(project))


def _out_of_date(project: Project, source: str) -> QuerySet[Table]:
    return project.tables.exclude(suggestion__source=source).order_by("pk")


def shares_to_suggest(project: Project) -> list[dict[str, int]]:
    """Ranges of ids that cover the tables whose suggestion is missing or from other models."""
    table_ids = list(_out_of_date(project, _source(project)).values_list("pk", flat=True))
    return [{"first": share[0], "last": share[-1]} for share in chunks(table_ids, BATCH)]


def suggest_range(project: Project, first: int, last: int) -> int:
    source = _source(project)
    tables = _out_of_date(project, source).filter(pk__range=(first, last))
    looks = dict(tables.values_list("pk", "suggestion__look"))
    table_ids = list(looks)
    loaded: Loaded = {}
    new = [pk for pk in table_ids if not looks[pk]]
    looks.update(zip(new, map(look_of, tables_of(new, loaded)), strict=True))

    answers, saw_site = _answers(project, table_ids, loaded)
    suggestions = []
    for pk, answer in answers.items():
        proposal = LAYOUT if answer.genuine is False else GENUINE
        if proposal == GENUINE and answer.roles:
            proposal = pattern_of(loaded[pk].grid, answer.roles)
        suggestions.append((pk, project.pk, source, proposal, looks[pk], pk in saw_site, *answer))
    replace_rows(Suggestion, [*_COLUMNS, *Answer._fields], suggestions)
    return len(suggestions)


def _answers(
    project: Project, table_ids: list[int], loaded: Loaded
) -> tuple[dict[int, Answer], set[int]]:
    """Each table's answer, and the tables on whose site one of the models was trained."""
    sites = sites_of(table_ids)
    answers, saw_site = dict.fromkeys(table_ids, Answer()), set[int]()
    for task in tasks_of(project):
        assistant = assistant_for(project, task)
        for pk, answer in zip(table_ids, assistant.answer(table_ids, loaded), strict=True):
            verdict = answer if task == Run.Task.GENUINE else answers[pk]
            answers[pk] = Answer(*verdict[:2], *answer[2:])
        saw_site.update(pk for pk in table_ids if any(map(assistant.saw, sites[pk])))
        if task == Run.Task.GENUINE:
            table_ids = [pk for pk in table_ids if genuine_chance(answers[pk]) >= SURELY_LAYOUT]
    return answers, saw_site
