"""An agreement report, for a terminal."""

from typing import Any

import click

Json = dict[str, Any]

MOST_ROWS = 12


def print_file_report(report: Json) -> None:
    _print_figures(report, "items")
    if accuracy := report.get("accuracy"):
        click.echo(f"\nAccuracy on the {accuracy['items']:,} items with a true label")
        _line("Majority vote", _score(accuracy["majority"]))
        _line("Dawid-Skene", _score(accuracy["dawid_skene"]))
    for note in report["notes"]:
        click.echo(_printable(note), err=True)


def print_project_report(report: Json) -> None:
    from annotator.agreement.scope import QUESTIONS

    click.echo(report["basis"])
    for question in report["questions"]:
        figures = report[question]
        click.secho(f"\n{QUESTIONS[question]}", bold=True)
        _print_figures(figures, "tables")
        if before := figures["before_exclusion"]:
            _line("Alpha with the excluded judges", _alpha(before))
        if len(figures["by_round"]) > 1:
            for row in figures["by_round"]:
                _line(f"Alpha in round {row['round']}, {row['name']}", _alpha(row))
    if report["excluded_judges"]:
        click.echo(_printable(f"\nExcluded judges: {', '.join(report['excluded_judges'])}"))


def _print_figures(figures: Json, noun: str) -> None:
    click.echo(_printable(figures["undefined"] or figures["meaning"]))
    _line("Krippendorff's alpha", _alpha(figures))
    if not figures[noun]:
        return
    _line("Fleiss' kappa", _score(figures["fleiss_kappa"]))
    _line(
        "Cohen's kappa" + ", mean of the pairs" * (len(figures["pairs"]) > 1),
        _score(figures["cohen_kappa"]),
    )
    _line("Raw agreement", f"{figures['raw_agreement']:.1%}")
    _line(f"{noun.title()} agreed in full", f"{figures['agreed_in_full']:.1%} of {figures[noun]:,}")
    _line("Judges", f"{figures['judges']:,}")
    commonest = sorted(figures["classes"], key=lambda each: -each["ratings"])[:MOST_ROWS]
    for each in commonest:
        if each["ratings"]:
            _line(f"Agreement on “{each['name']}”", f"{each['specific_agreement']:.1%}")


def _alpha(figures: Json) -> str:
    interval = figures["alpha_ci"]
    bounds = f"  (95% interval {interval[0]:.3f} to {interval[1]:.3f})" if interval else ""
    return _score(figures["alpha"]) + bounds


def _score(value: float | None) -> str:
    return "undefined" if value is None else f"{value:.3f}"


def _line(name: str, value: str) -> None:
    click.echo(f"  {_printable(name):<36} {value}")


def _printable(text: str) -> str:
    """Names come from files, and must not steer the terminal."""
    return "".join(c if c.isprintable() or c == "\n" else "\ufffd" for c in text)
