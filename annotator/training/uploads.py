"""Another system's predictions, scored like a run."""

import io
from collections import defaultdict
from dataclasses import dataclass, field
from typing import IO, Any, cast

from annotator.models import Job, Project, Run, Table
from annotator.training.answers import Answer
from annotator.training.ceiling import judges_score
from annotator.training.holding_out import HeldOut
from annotator.training.methods import tasks_of
from annotator.training.runs import count, store_run
from annotator.training.snapshots import Example, take_snapshot
from extraction.errors import InputError
from extraction.labels import Labels
from extraction.sources.archives import COMPRESSIONS, Allowance
from extraction.sources.gold_jsonl import PREDICTED, read_labels
from extraction.sources.json_files import Records, read_records
from extraction.sources.kinds import kind_of

Shapes = dict[int, tuple[int, int]]
"""By table id."""


@dataclass
class Upload:
    """A file's answers for the project's gold tables."""

    answers: dict[int, Answer] = field(default_factory=dict)
    unknown: int = 0
    lists_layout: bool = False
    """`extract` lists only genuine tables, unless it is told otherwise."""


def score_upload(
    *, job: Job, stream: IO[bytes], source: str, name: str, trained_here: bool
) -> list[str]:
    """Store a run for each task that the file and the gold share. Gives notes for the owner."""
    project = job.project
    upload = read_upload(project, stream, source)
    notes = [f"{count(upload.unknown, 'line')} named no gold table."] if upload.unknown else []
    stored = set(job.runs.filter(finished=True).values_list("task", flat=True))
    for task in [task for task in tasks_of(project) if task not in stored]:
        examples = take_snapshot(project, task)
        held_out, note = _held_out(task, examples, upload, trained_here)
        if held_out.clean():
            run = Run(project=project, job=job, task=task, kind=Run.Kind.UPLOADED, method=name)
            run.note, run.ceiling = note, judges_score(project, task)
            store_run(run, examples, held_out, None)
            stored.add(task)
    if not stored:
        where = " on a test site" * trained_here
        raise InputError(
            f"{source} answers for no gold table{where}. Each line needs an id from this "
            'project\'s export, and "genuine" or "roles". Verdicts are scored only if the gold has '
            "both genuine and layout tables."
        )
    return notes


def _held_out(
    task: str, examples: list[Example], upload: Upload, trained_here: bool
) -> tuple[HeldOut, str]:
    verdicts = task == Run.Task.GENUINE
    held_out, missing = HeldOut(), 0
    if verdicts and (len({example.target for example in examples}) < 2 or not upload.answers):
        return held_out, ""

    for place, example in enumerate(examples):
        said = upload.answers.get(example.table, Answer())
        answer = Answer(*said[:2]) if verdicts else Answer(roles=said.roles)
        if trained_here and not example.tests:
            held_out.saw_site.add(place)
        elif answer == Answer():
            missing += 1
            answer = Answer(False) if verdicts and not upload.lists_layout else answer
        if answer != Answer():
            held_out.answers[place] = answer

    notes = (
        ["It has seen this project's gold, so only test sites score it."] if trained_here else []
    )
    if missing:
        as_layout = verdicts and not upload.lists_layout
        fate = (
            "as it lists no layout table, they count as layout" if as_layout else "they go unscored"
        )
        notes.append(f"The file has no answer for {count(missing, 'gold table')}; {fate}.")
    return held_out, " ".join(notes)


def read_upload(project: Project, stream: IO[bytes], source: str) -> Upload:
    tables: dict[str, Shapes] = defaultdict(dict)
    gold = project.occurrences.filter(table__gold__isnull=False)
    for given, pk, height, width in gold.values_list(
        "given_id", "table", "table__height", "table__width"
    ):
        tables[str(given)][pk] = height, width

    upload = Upload()
    for number, record in _records(stream, source):
        try:
            _take_line(upload, record, tables)
        except InputError as error:
            raise InputError(f"{source}, line {number}: {error}") from error
    return upload


def _records(stream: IO[bytes], source: str) -> Records:
    allowance = Allowance(stream.seek(0, io.SEEK_END))
    stream.seek(0)
    packing = COMPRESSIONS.get(kind_of("", stream.read(16)) or "")
    stream.seek(0)
    unpacked = packing.open(stream) if packing else io.BufferedReader(cast(io.RawIOBase, stream))
    try:
        yield from read_records(allowance.meter(unpacked), lines=True)
    except InputError as error:
        raise InputError(f"{source}: {error}") from error


def _take_line(upload: Upload, record: Any, tables: dict[str, Shapes]) -> None:
    if isinstance(record, InputError):
        raise record
    if not isinstance(record, dict) or record.get("id") is None:
        raise InputError('Each line must be a JSON object with an "id".')
    labels, shape = read_labels({**record, "origin": PREDICTED})
    answer = _answer(labels or Labels(), record.get("genuine_probability"))
    if answer == Answer():
        return

    named = tables.get(str(record["id"]), {})
    for pk, expected in (_by_grid(named, record) if len(named) > 1 else named).items():
        if answer.roles and shape != expected:
            raise InputError(f"Its roles have the shape {shape}, but its grid {expected}.")
        # Identical tables are one table here, and its first line speaks for it.
        upload.answers.setdefault(pk, answer)
    upload.unknown += not named
    upload.lists_layout |= answer.genuine is False


def _by_grid(named: Shapes, record: dict[str, Any]) -> Shapes:
    """Two imports can give one id to different tables."""
    if "grid" not in record:
        raise InputError(f'{len(named)} tables have the id {record["id"]!r}, so it needs a "grid".')
    grids = Table.objects.filter(pk__in=named).values_list("pk", "rows")
    return {pk: named[pk] for pk, rows in grids if rows == record["grid"]}


def _answer(labels: Labels, chance: Any) -> Answer:
    if chance is not None and (type(chance) not in (int, float) or not 0 <= chance <= 1):
        raise InputError('"genuine_probability" must be a number from 0 to 1.')
    genuine = chance > 0.5 if labels.genuine is None and chance is not None else labels.genuine
    return Answer(genuine, chance, labels.roles or "")
