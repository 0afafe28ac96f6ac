"""A task of a Label Studio export: HTML, and the choices that each judge made about it."""

import re
from collections.abc import Mapping
from datetime import UTC, datetime
from typing import Any, Final

from turbohtml import parse

from extraction.errors import InputError
from extraction.labels import Labels
from extraction.sources.gold_jsonl import KEYS, TYPE_NAMES, GoldLine
from extraction.sources.page import Entry, GivenAnswer

_VERDICTS: Final = {
    **dict.fromkeys(["genuine", "data", "content", "yes", "true"], True),
    **dict.fromkeys(["layout", "non genuine", "nongenuine", "not genuine", "no", "false"], False),
}


def is_task(record: Mapping[str, Any]) -> bool:
    if "annotation_id" in record and "annotator" in record:
        return "format_version" not in record
    return isinstance(record.get("data"), dict) and "html" not in record and "page" not in record


def read_task(task: Mapping[str, Any], number: int) -> GoldLine:
    """Skipped annotations, drafts and predictions are nobody's answer, and are left out."""
    if "annotation_id" in task:
        raise InputError("It is a JSON-MIN export. Export the project as JSON instead.")
    data = task["data"]
    markup = [key for key, value in data.items() if "<table" in str(value).lower()]
    if not markup or not isinstance(data[markup[0]], str):
        raise InputError("The task's data has no HTML with a table in it.")
    key = "html" if "html" in markup else markup[0]

    try:
        answers = _answers(task.get("annotations") or ())
    except (AttributeError, KeyError, TypeError, ValueError, OverflowError) as error:
        raise InputError("Its annotations are not as Label Studio writes them.") from error
    if answers and _several(str(data[key])):
        raise InputError("The task shows several tables, so its choices could mean any of them.")
    url, site = data.get("url"), data.get("site")
    entry = Entry(
        line=number,
        id=data.get("id", task.get("id")),
        url=url if isinstance(url, str) else None,
        site=site if isinstance(site, str) else None,
        answers=tuple(answers.values()),
        extra={name: value for name, value in data.items() if name != key and name not in KEYS},
    )
    return GoldLine(entry, None, str(data[key]))


def _several(html: str) -> bool:
    return len(parse(html).select("table:not(table table)")) > 1


def _answers(annotations: Any) -> dict[str, GivenAnswer]:
    """Each judge's latest answer."""
    answers = {}
    for annotation in sorted(annotations, key=lambda made: made.get("updated_at") or ""):
        choices = [
            choice
            for result in annotation.get("result") or ()
            for choice in result.get("value", {}).get("choices", ())
        ]
        if choices and not annotation.get("was_cancelled"):
            judge = annotation.get("completed_by")
            if isinstance(judge, dict):
                judge = judge.get("email") or judge["id"]
            name = str(judge) if "@" in str(judge) else f"label-studio-{judge}"
            answers[name] = GivenAnswer(name, _labels(choices), _time(annotation))
    return answers


def _time(annotation: Any) -> datetime | None:
    if not annotation.get("updated_at"):
        return None
    time = datetime.fromisoformat(annotation["updated_at"])
    return time.replace(tzinfo=time.tzinfo or UTC).astimezone(UTC)


def _labels(choices: list[str]) -> Labels:
    words = [" ".join(re.findall("[a-z]+", c.lower())).removesuffix(" table") for c in choices]
    types = {TYPE_NAMES[word] for word in words if word in TYPE_NAMES}
    verdicts = {_VERDICTS[word] for word in words if word in _VERDICTS} or ({True} if types else ())
    if len(verdicts) != 1 or len(types) > 1:
        raise InputError(
            f"The choices {', '.join(map(repr, choices))} do not say either genuine or layout."
        )
    genuine = True in verdicts
    return Labels(genuine, types.pop() if genuine and types else None)
