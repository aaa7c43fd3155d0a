"""`blindpour analyze`: the results of a score sheet, with no Discord and no database."""

from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING

import click

if TYPE_CHECKING:
    from blindpour.inference.result import Model


def _column_option(role: str, help: str) -> Callable[[Callable[..., None]], Callable[..., None]]:
    return click.option(f"--{role}-column", multiple=True, metavar="COLUMN", help=help)


def _sides(context: click.Context, option: click.Parameter, value: str | None) -> str | None:
    """One side for all of a file's grids, or a list with one for each in turn."""
    if value and not {*value.removesuffix(",ask").split(",")} <= {"rows", "columns"}:
        raise click.BadParameter("It takes rows or columns, or one for each grid in turn: rows,columns.")
    return value


@click.command()
@click.argument("file", type=click.Path(exists=True, dir_okay=False, allow_dash=True, path_type=Path))
@click.option("--json", "as_json", is_flag=True, help="Print JSON instead of tables.")
@click.option(
    "--out",
    type=click.Path(file_okay=False, path_type=Path),
    metavar="DIR",
    help="For charts and a PDF.",
)
@click.option("--scale", metavar="LOW-HIGH/STEP", help="Default: the smallest usual scale that fits.")
@click.option("--model", type=click.Choice(["robust", "classic"]), help="Default: BLINDPOUR_MODEL or robust.")
@click.option("--combined", is_flag=True, help="One joint result over all the tastings.")
@click.option("--tasters", callback=_sides, metavar="[rows|columns]", help="Where a grid has its tasters.")
@_column_option("taster", "The tasters' column, by heading or letter.")
@_column_option("sample", "The samples' column. Repeat it if several give the name.")
@_column_option("tasting", "What splits the file into tastings. Repeatable.")
@_column_option("score", "What to rank by. Repeat it for parts that add up.")
@click.option("--group-column", metavar="HEADING", help="Compare the groups of tasters that it names.")
@click.option("--repeats", type=click.Choice(["keep", "last"]), help="Where a taster scored a sample again.")
@click.option("--scales", type=click.Choice(["one", "each"]), help="One scale, or one for each tasting.")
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
    **answers: str | tuple[str, ...] | None,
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
