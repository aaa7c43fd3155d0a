"""`blindpour analyze`: the results of a score sheet, with no Discord and no database."""

from pathlib import Path
from typing import TYPE_CHECKING

import click

if TYPE_CHECKING:
    from blindpour.inference.result import Model


@click.command()
@click.argument("file", type=click.Path(exists=True, dir_okay=False, allow_dash=True, path_type=Path))
@click.option("--json", "as_json", is_flag=True, help="Print JSON instead of tables.")
@click.option(
    "--out", type=click.Path(file_okay=False, path_type=Path), metavar="DIR", help="Write charts here."
)
@click.option("--scale", metavar="LOW-HIGH/STEP", help="Default: the smallest usual scale that fits.")
@click.option("--model", type=click.Choice(["robust", "classic"]), help="Default: BLINDPOUR_MODEL or robust.")
@click.option("--combined", is_flag=True, help="One joint result over all the tastings.")
@click.option("--tasters", type=click.Choice(["rows", "columns"]), help="Where a grid has its tasters.")
@click.option("--taster-column", metavar="COLUMN", help="With a row a score: the tasters' column.")
@click.option("--score-column", metavar="COLUMN", help="What to rank by, if several things were scored.")
@click.option("--doubtful", type=click.Choice(["keep", "skip"]), help="Numbers that may not be scores.")
@click.option("--ranks", type=click.Choice(["low-wins", "high-wins"]), help="Where tasters gave an order.")
@click.option("--ignore", multiple=True, metavar="NAME", help="Leave out a column, row or tab. Repeatable.")
@click.option("--dates", type=click.Choice(["day-first", "month-first"]), help="How to read 03/04/2025.")
@click.option("--encoding", metavar="NAME", help="Such as cp1250, if accents come out wrong.")
def analyze(
    file: Path,
    as_json: bool,
    out: Path | None,
    scale: str | None,
    model: "Model | None",
    combined: bool,
    ignore: tuple[str, ...],
    **answers: str | None,
) -> None:
    """Rank the samples in a score sheet: a CSV or TSV file, or a workbook."""
    from blindpour.bot.cli.analysis import as_data, as_tables, work
    from blindpour.bot.settings import load_settings

    settings = load_settings()
    with work.progress_bar() as progress:
        tastings = work.read(file, scale, ignore, answers, progress)
        reports = work.run(
            tastings, model or settings.model, settings.cache, out, progress, combined=combined
        )
    if as_json:
        click.echo(as_data.render(reports))
    else:
        as_tables.show(reports)
