"""Reading the file, fitting the model and writing the charts and the PDF, with a progress bar."""

import math
import re
from collections.abc import Mapping
from pathlib import Path

import click
from msgspec.structs import replace
from rich.console import Console
from rich.progress import BarColumn, Progress, TaskProgressColumn, TextColumn, TimeElapsedColumn

from blindpour.bot.cli.analysis.subject import Report, apart, together
from blindpour.inference import runtime
from blindpour.inference.jobs import Chart, Draw, Fit
from blindpour.inference.result import Model
from blindpour.inference.scale import Scale
from blindpour.refusal import Refusal
from blindpour.storage.sheets import Ambiguous, SheetTasting, limits, read_sheet
from blindpour.storage.sheets.cells import quote
from blindpour.storage.sheets.choices import Unreadable
from blindpour.storage.sheets.reader import Said


def progress_bar() -> Progress:
    """A progress bar on standard error, which shows only in a terminal and goes when the work is done."""
    console = Console(stderr=True)
    columns = TextColumn("{task.description}"), BarColumn(), TaskProgressColumn(), TimeElapsedColumn()
    return Progress(*columns, console=console, transient=True, disable=not console.is_terminal)


def read(
    file: Path, scale: str | None, ignore: tuple[str, ...], answers: Mapping[str, Said], progress: Progress
) -> list[SheetTasting]:
    task = progress.add_task("Reading", total=None)
    try:
        with click.open_file(file, "rb") as stream:
            data = stream.read(limits.MAX_BYTES + 1)
    except OSError as error:
        raise Refusal(f"{file} cannot be read: {error.strerror}.") from None
    # No figure depends on a date, so one that reads two ways is left out rather than asked about.
    answers = {**answers, "dates": answers["dates"] or "skip"}
    name = "Tasting" if str(file) == "-" else click.format_filename(file.name)
    try:
        tastings = read_sheet(
            data,
            name,
            scale=Scale.parse(scale) if scale else None,
            ignore=ignore,
            most_scores=math.inf,
            most_text=limits.MAX_UNPACKED_BYTES,
            keep_places=False,
            **answers,
        )
    except Ambiguous as question:
        raise Refusal(_with_options(question)) from None
    except Unreadable as refusal:
        raise Refusal(f"{refusal}\n{refusal.way_out}") from None
    progress.remove_task(task)
    scored = [tasting for tasting in tastings if tasting.scoresheet.has_scores]
    if not scored:
        raise Refusal("The file has only rankings and triangle tests, and no scores. `/import` shows those.")
    if (heading := answers["group_column"]) and not any(tasting.groups for tasting in scored):
        raise Refusal(
            f"No column or row {quote(str(heading))} gives the tasters' groups. Correct --group-column."
        )
    if len(scored) < len(tastings):
        click.echo("Rankings and triangle tests have no scores, and are left out.", err=True)
    return scored


def _with_options(question: Ambiguous) -> str:
    width = min(max(len(answer.typed) for answer in question.answers), 30)
    lines = [f"  {answer.typed:{width}}  {answer.label}" for answer in question.answers]
    return "\n".join([f"{question} Run again, adding one of these:", *lines])


def run(
    tastings: list[SheetTasting],
    model: Model,
    cache: Path,
    out: Path | None,
    progress: Progress,
    *,
    combined: bool,
) -> list[Report]:
    subjects = together(tastings) if combined else apart(tastings)
    task = progress.add_task("Fitting", total=len(subjects) if len(subjects) > 1 else None)
    runtime.configure(cache)
    from blindpour.inference import analysis

    reports = []
    for position, subject in enumerate(subjects, 1):
        if combined:
            result = analysis.fit_club(subject.pool.job(model))
        else:
            result = analysis.fit(Fit(subject.pool.datasets[0], model))
        number = f"{position:0{len(str(len(subjects)))}}-" if len(subjects) > 1 else ""
        groups = (
            analysis.compare_groups(subject.pool.datasets, subject.groups, model) if subject.groups else None
        )
        report = Report(subject, result, groups)
        reports.append(_write_files(report, out, number, combined=combined) if out else report)
        progress.advance(task)
    return reports


def _write_files(report: Report, out: Path, number: str, *, combined: bool) -> Report:
    """Write the charts and the PDF, and return the report with their paths."""
    from blindpour.bot.cli.analysis import as_report
    from blindpour.inference.charts import draw

    subject, result = report.subject, report.result
    charts: list[Chart] = ["leaderboard", "tasters"] if combined else ["ranking", "scores", "tasters"]
    if result.effects:
        charts.append("effects")
    if any(len(part.gains) > 1 for part in result.parts):
        charts.append("parts")
    stem = "-".join(re.findall(r"[^\W_]+", subject.labels.title.lower()))[:40] or "tasting"
    pngs = {
        out / f"{number}{stem}-{chart}.png": draw(
            Draw(chart, result, subject.labels, subject.pool.datasets[0])
        )
        for chart in charts
    }
    pdf = out / f"{number}{stem}-report.pdf"
    files = pngs | {pdf: as_report.render(report, list(pngs.values()))}
    try:
        out.mkdir(parents=True, exist_ok=True)
        for path, data in files.items():
            path.write_bytes(data)
    except OSError as error:
        raise Refusal(f"The charts and the report cannot be written to {out}: {error.strerror}.") from None
    return replace(report, charts=list(pngs), pdf=pdf)
