"""Another system's predictions, scored like a run."""

import gzip
import zlib
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import IO, Any, Final

import orjson

from annotator.models import Job, Project, Run, Table
from annotator.training.answers import Answer
from annotator.training.ceiling import judges_score
from annotator.training.holding_out import HeldOut
from annotator.training.methods import tasks_of
from annotator.training.runs import count, store_run
from annotator.training.snapshots import Example, take_snapshot
from extraction.errors import InputError
from extraction.labels import Labels
from extraction.sources.gold_jsonl import PREDICTED, read_labels

LONGEST_LINE: Final = 64 * 2**20
MOST_BYTES: Final = 8 * 2**30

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
            f"{source} answers for no gold table{where}. Its ids must be those of this project's "
            "export, and verdicts are scored only if the gold has both genuine and layout tables."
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
    for number, line in _lines(stream, source):
        try:
            record = _record(line)
            labels, shape = read_labels({**record, "origin": PREDICTED})
            answer = _answer(labels or Labels(), record.get("genuine_probability"))
            named = tables.get(str(record["id"]), {})
            if len(named) > 1:
                named = _by_grid(named, record)
            for pk, expected in named.items():
                if answer.roles and shape != expected:
                    raise InputError(f"Its roles have the shape {shape}, but its grid {expected}.")
                # Identical tables are one table here, and its first line speaks for it.
                upload.answers.setdefault(pk, answer)
        except InputError as error:
            raise InputError(f"{source}, line {number}: {error}") from error
        upload.unknown += not named
        upload.lists_layout |= answer.genuine is False
    return upload


def _by_grid(named: Shapes, record: dict[str, Any]) -> Shapes:
    """Two imports can give one id to different tables."""
    if "grid" not in record:
        raise InputError(f'{len(named)} tables have the id {record["id"]!r}, so it needs a "grid".')
    grids = Table.objects.filter(pk__in=named).values_list("pk", "rows")
    return {pk: named[pk] for pk, rows in grids if rows == record["grid"]}


def _lines(stream: IO[bytes], source: str) -> Iterator[tuple[int, bytes]]:
    zipped = stream.read(2) == b"\x1f\x8b"
    stream.seek(0)
    lines = gzip.GzipFile(fileobj=stream) if zipped else stream
    try:
        for number, line in enumerate(iter(lambda: lines.readline(LONGEST_LINE), b""), 1):
            if len(line) == LONGEST_LINE or lines.tell() > MOST_BYTES:
                raise InputError(f"{source} is past the limit of 64 MiB a line or 8 GiB in all.")
            if line.strip():
                yield number, line.removeprefix(b"\xef\xbb\xbf")
    except (OSError, EOFError, zlib.error) as error:
        raise InputError(f"{source} is damaged: {error}") from error


def _record(line: bytes) -> dict[str, Any]:
    try:
        record = orjson.loads(line)
    except orjson.JSONDecodeError as error:
        raise InputError(f"It is not JSON in UTF-8 ({error.msg}).") from error
    if not isinstance(record, dict) or record.get("id") is None:
        raise InputError('Each line must be a JSON object with an "id".')
    return record


def _answer(labels: Labels, chance: Any) -> Answer:
    if chance is not None and (type(chance) not in (int, float) or not 0 <= chance <= 1):
        raise InputError('"genuine_probability" must be a number from 0 to 1.')
    genuine = chance > 0.5 if labels.genuine is None and chance is not None else labels.genuine
    return Answer(genuine, chance, labels.roles or "")
