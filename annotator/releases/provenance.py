"""The sections of a data card that tell how the gold was made. Each gives its paragraphs."""

from collections.abc import Iterator
from typing import Any, Final

from django.db.models import Count

from annotator.agreement.report import agreement_report
from annotator.agreement.scope import QUESTIONS
from annotator.corpus.census import take_census
from annotator.corpus.filters import describe_filter
from annotator.corpus.reports import counted
from annotator.judging.answers import IMPORTED_ROUND
from annotator.models import Assignment, Project, Round, Sample
from annotator.releases.markdown import plain, table

MOST_IMPORTS: Final = 50


def sources(project: Project, counts: dict[str, Any]) -> Iterator[str]:
    census = take_census(project)
    yield (
        f"The corpus holds {counted(census['tables'], 'distinct table')}, found in "
        f"{counted(census['occurrences'], 'place')}. It came from these imports:"
    )
    imports = [
        each
        for each in project.imports.order_by("pk")
        if each.report is None or each.report["new_occurrences"] or each.report["labels"]
    ]
    rows = []
    for each in imports[:MOST_IMPORTS]:
        more = f" and {len(each.names) - 3:,} more" if len(each.names) > 3 else ""
        figures = [(each.report or {}).get(key) for key in ("found", "labels", "answers", "failed")]
        rows.append([each.created.date(), ", ".join(each.names[:3]) + more, *figures])
    yield table(["Date", "Files", "Tables read", "Labels", "Judges' answers", "Errors"], rows)
    if len(imports) > MOST_IMPORTS:
        yield f"There were {len(imports) - MOST_IMPORTS:,} more."
    yield "The sites with the most tables in this release:"
    yield table(["Site", "Occurrences"], counts["top_sites"])


def sampling(project: Project, counts: dict[str, Any]) -> Iterator[str]:
    samples = list(project.samples.filter(drawn__gt=0).select_related("round").order_by("pk"))
    if samples:
        yield "These seeded random samples were drawn into rounds:"
        header = ["Round", "From", "Matching", "Drawn", "Cap per site", "Seed"]
        yield table(header, map(_sample_row, samples))
    else:
        yield "No sample was drawn with Tablegold."
    if queued := sum((each.report or {}).get("queued", 0) for each in project.imports.all()):
        yield f"Imports queued {counted(queued, 'leaf table')} for judging, without sampling."
        if any(sample.replaces for sample in samples):
            yield "A sample then replaced those that no judge had been handed."
    if picked := counts["picked_by_model"]:
        yield (
            f"A model picked {counted(picked, 'released table')} for judging. Those are no random "
            "draw: scores that speak for the corpus should use the `representative` rows alone."
        )


def _sample_row(sample: Sample) -> list[Any]:
    counts = sample.population, sample.drawn, sample.site_cap
    return [sample.round.name, describe_filter(sample.filters), *counts, str(sample.seed)]


def rounds(project: Project) -> Iterator[str]:
    used = project.rounds.filter(size__gt=0).select_related("guideline").order_by("number")
    rows = list(map(_round_row, used))
    if not rows:
        yield "Nothing was judged in Tablegold. The labels follow the guidelines of their sources."
        return
    header = ["Round", "Kind", "Tables", "Judges a table", "Share with overlap", "Assisted"]
    yield table([*header, "Guideline"], rows)
    threshold = f", at a confidence of {project.confidence_threshold:.0%}"
    yield (
        f"The rule for gold: {project.get_consensus_display()}"
        f"{threshold if project.consensus == Project.Consensus.DAWID_SKENE else ''}. "
        "An adjudicator settles the rest. Each version of the guideline is in `guidelines/`."
    )


def _round_row(round: Round) -> list[Any]:
    facts = [f"{round.number}. {round.name}", round.kind, round.size]
    if round.name == IMPORTED_ROUND:
        return [*facts, None, None, None, None]  # These judges worked elsewhere, under other rules.
    assisted = "yes" if round.assisted else "no"
    return [*facts, round.overlap, f"{round.overlap_share:.0%}", assisted, round.guideline.version]


def judges(project: Project, names: dict[int, str]) -> Iterator[str]:
    judged = Assignment.objects.filter(round__project=project, state=Assignment.State.JUDGED)
    answers = dict(judged.values_list("judge").annotate(Count("pk")))
    if not answers:
        yield "No single judge's answers are known."
        return
    imported = set(judged.filter(reason=Assignment.Reason.IMPORTED).values_list("judge", flat=True))
    rows = []
    for member in project.members.filter(pk__in=answers):
        notes = {
            "simulated": member.simulated,
            "answers imported": member.pk in imported,
            "excluded from gold and agreement": member.excluded,
        }
        remark = ", ".join(note for note, holds in notes.items() if holds)
        rows.append((names[member.pk], answers[member.pk], remark))
    yield table(["Judge", "Answers", "Notes"], sorted(rows))


def agreement(project: Project) -> Iterator[str]:
    report = agreement_report(project)
    yield plain(report["basis"])
    rows, remarks = [], []
    for name in report["questions"]:
        figures, title = report[name], QUESTIONS[name]
        if figures["tables"]:
            rows.append(_agreement_row(title, figures))
        if figures["before_exclusion"]:
            rows.append(
                _agreement_row(f"{title}, with excluded judges", figures["before_exclusion"])
            )
        if figures["tables"] and figures["undefined"]:
            remarks.append(f"{title}: {plain(figures['undefined'])}")
        elif figures["tables"]:
            remarks.append(f"{title}, agreement on each class: {_specific(figures['classes'])}.")
    if rows:
        header = ["Question", "Tables", "Krippendorff's alpha", "95% interval", "Fleiss' kappa"]
        yield table([*header, "Raw agreement", "Tables agreed in full"], rows)
        yield from remarks
        yield "Intervals come from resampling whole tables. Figures are from before adjudication."


def _agreement_row(title: str, figures: dict[str, Any]) -> list[Any]:
    interval = figures["alpha_ci"] and "{:.3f} to {:.3f}".format(*figures["alpha_ci"])
    alpha, *others = (
        None if figures[key] is None else f"{figures[key]:.3f}"
        for key in ("alpha", "fleiss_kappa", "raw_agreement", "agreed_in_full")
    )
    return [title, figures["tables"], alpha, interval, *others]


def _specific(classes: list[dict[str, Any]]) -> str:
    chosen = [each for each in classes if each["ratings"]]
    return ", ".join(f"{each['name']} {each['specific_agreement']:.3f}" for each in chosen)
