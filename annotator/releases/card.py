"""A release's data card: Markdown, with the front matter that Hugging Face reads."""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import datetime
from importlib.metadata import version
from typing import Any, Final

from annotator.corpus.reports import counted
from annotator.corpus.splits import SHARES
from annotator.models import Project
from annotator.releases import provenance
from annotator.releases.croissant import NO_LICENSE
from annotator.releases.formats import FORMATS
from annotator.releases.freezing import WITHHELD
from annotator.releases.ledger import EXCLUDED, RELEASED, UNRESOLVED
from annotator.releases.markdown import plain, table
from annotator.releases.options import ReleaseOptions

ORIGINS: Final = {
    "unanimous": "Two or more independent judges agreed",
    "aggregated": "The judges differed, and the project's rule decided",
    "adjudicated": "An adjudicator decided",
    "single": "One judge's answer",
    "assisted": "A judge saw a proposed answer, or other labels, first",
    "imported": "The labels came with the tables",
}


@dataclass(frozen=True)
class Card:
    project: Project
    options: ReleaseOptions
    counts: dict[str, Any]
    created: datetime
    formats: list[str]
    judges: dict[int, str]
    pages: int
    screenshots: int | None

    @property
    def title(self) -> str:
        return f"{self.project.name} {self.options.name}"

    @property
    def summary(self) -> str:
        counts = self.counts
        made = (
            f"Gold labels for {counted(counts['outcomes'][RELEASED], 'HTML table')} "
            f"({counts['verdicts']['genuine']:,} genuine, {counts['verdicts']['layout']:,} layout) "
            f"from {counted(counts['sites'], self.project.grouping)}."
        )
        return " ".join(filter(None, [self.options.description, made, self.project.notice]))

    def front_matter(self) -> str:
        lines = ["---", "configs:", "- config_name: default", "  data_files:"]
        for split in self._filled_splits():
            lines += [f"  - split: {split}", f"    path: parquet/{split}.parquet"]
        return "\n".join([*lines, "---", "", ""])

    def text(self) -> str:
        project = self.project
        sections = {
            "Splits": self._splits(),
            "Labels": self._labels(),
            "What became of each sampled table": self._outcomes(),
            "Agreement": provenance.agreement(project),
            "Judges": provenance.judges(project, self.judges),
            "Rounds and guideline": provenance.rounds(project),
            "Sampling": provenance.sampling(project, self.counts),
            "Sources": provenance.sources(project, self.counts),
            "Files": self._files(),
        }
        paragraphs = [f"# {plain(self.title)}", plain(self.summary), self._facts()]
        for heading, section in sections.items():
            paragraphs += [f"## {heading}", *section]
        return "\n\n".join(paragraphs) + "\n"

    def _filled_splits(self) -> list[str]:
        return [each["split"] for each in self.counts["splits"] if each["occurrences"]]

    def _facts(self) -> str:
        options = self.options
        facts = {
            "Creator": options.creator,
            "Released": f"{self.created.date()}, with Tablegold {version('tablegold')}",
            "Licence": f"{options.license or NO_LICENSE}. The pages' content stays their owners'.",
            "Address": options.url,
            "Cite as": options.citation,
        }
        return "\n".join(f"- {name}: {plain(fact)}" for name, fact in facts.items() if fact)

    def _splits(self) -> Iterator[str]:
        group, filled = self.project.grouping, self._filled_splits()
        columns = ("split", "sites", "occurrences", "genuine", "layout", "with_roles")
        yield table(
            ["Split", f"{group.title()}s", "Occurrences", "Genuine", "Layout", "With roles"],
            [[each[column] for column in columns] for each in self.counts["splits"]],
        )
        shares = ", ".join(f"{share}% to {split}" for split, share in SHARES.items())
        yield (
            f"Files list occurrences: a table that was found twice has two lines. A hash of its "
            f"name gives each {group} its split ({shares}), so it is the same in every release."
        )
        if empty := [split for split in SHARES if split not in filled]:
            yield f"No {group} with gold falls to {' or '.join(empty)}, so there are no such files."
        if WITHHELD in filled:
            assisted = "" if self.options.assisted_in_test else ", or whose gold is assisted"
            yield (
                f"`{WITHHELD}` holds tables of test {group}s that also occur in another split"
                f"{assisted}. Neither train nor test on them."
            )
        if self.options.assisted_in_test:
            yield "Assisted gold was allowed into the test split."

    def _labels(self) -> Iterator[str]:
        origins = self.counts["origins"]
        yield table(
            ["Origin", "Tables", "Share", "Meaning"],
            [
                (origin, origins[origin], f"{origins[origin] / origins.total():.1%}", meaning)
                for origin, meaning in ORIGINS.items()
            ],
        )
        for title, counts in (("Types", self.counts["types"]), ("Cells", self.counts["cells"])):
            if counts:
                listed = ", ".join(f"{count:,} {name}" for name, count in sorted(counts.items()))
                yield f"{title}: {listed}."

    def _outcomes(self) -> Iterator[str]:
        outcomes = self.counts["outcomes"]
        rows = [("Released", outcomes[RELEASED]), ("Excluded, with a reason", outcomes[EXCLUDED])]
        rows += [(f"Unresolved: {why}", n) for why, n in sorted(self.counts["reasons"].items())]
        yield table(["Outcome", "Tables"], [*rows, ("Sampled in all", outcomes.total())])
        if outcomes[UNRESOLVED]:
            yield "Unresolved tables tend to be the hard ones, so scores on the rest may be high."

    def _files(self) -> Iterator[str]:
        files = [
            (f"{name}/", f"{FORMATS[name].title}, a file for each split") for name in self.formats
        ]
        if self.pages:
            files.append(("jsonl/pages/", f"{counted(self.pages, 'page')}, with their own scripts"))
        if self.screenshots is not None:
            pictured = counted(self.screenshots, "released table")
            files.append(("images/", f"Screenshots by split and class, of {pictured}"))
        if self.options.answers != "none":
            files.append(("answers.jsonl", f"Each judge's answers, under {self.options.answers}"))
        files += [
            ("ledger.csv", "Each sampled table with its outcome, and the reason"),
            ("guidelines/", "The guideline's versions"),
            ("croissant.json", "Croissant 1.0 metadata"),
            ("SHA256SUMS", "Checksums, for sha256sum -c"),
        ]
        yield table(["Path", "Holds"], files)
        yield (
            f'```python\npandas.read_parquet("parquet/{self._filled_splits()[0]}.parquet")\n'
            'datasets.load_dataset("path/to/this/folder")\n'
            'mlcroissant.Dataset("croissant.json")\n```'
        )
        if {"csv", "cells"} & set(self.formats):
            yield "In CSV, an apostrophe stands before text that a spreadsheet would run."
