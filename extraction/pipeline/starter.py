"""Trains the starter model: `python -m extraction.pipeline.starter GOLD...`."""

from pathlib import Path

import click

from extraction.genuine.default import CAUTIOUS_SHARE, Default
from extraction.genuine.starter import FILE, Starter
from extraction.pipeline.gold import read_gold
from extraction.pipeline.starter_examples import examples
from extraction.pipeline.tasks import TASKS


@click.command()
@click.argument("paths", nargs=-1, required=True, type=click.Path(exists=True), metavar="GOLD...")
@click.option("-o", "--output", type=click.Path(path_type=Path), default=str(FILE))
def main(paths: tuple[str, ...], output: Path) -> None:
    """Fit the default method on gold JSONL and our examples, and write the starter model."""
    gold = read_gold(paths, TASKS["genuine"])
    for table, genuine in examples():
        gold.tables.append(table)
        gold.targets.append(genuine)
    # It will meet pages that are far from any that it learns from.
    fitted = Default(tree_share=CAUTIOUS_SHARE).fit(gold.tables, gold.targets, gold.sites)
    Starter.of(fitted.blend_, gold.sites).save(output)
    click.echo(f"Wrote {output}, from {len(gold.tables):,} tables.", err=True)


if __name__ == "__main__":
    main()
