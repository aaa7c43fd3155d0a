"""The results as tables for a terminal 80 columns wide."""

import re
from collections import Counter
from collections.abc import Iterator

from rich import box
from rich.console import Console, RenderableType
from rich.table import Table
from rich.text import Text

from blindpour.bot import sentences
from blindpour.bot.cli.analysis.subject import Report, count
from blindpour.inference.result import Effect, Group, Interval, Result
from blindpour.languages.formats import listed
from blindpour.storage.sheets.cells import listing

_MOST_TASTERS, _MOST_NAMED, _MOST_SAMPLES = 25, 50, 1000
# Control characters start terminal escapes, and the others turn the rest of a line round.
_UNSAFE = re.compile("[\x00-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")


def show(reports: list[Report]) -> None:
    console = Console(highlight=False)
    console.width = min(console.width, 100)
    for report in reports:
        for section in _sections(report):
            console.print(section)
            console.print()


def _plain(text: str, style: str = "") -> Text:
    return Text(_UNSAFE.sub(" ", text), style)


def _extent(report: Report) -> str:
    """The line under the title: what was fitted, and with which model."""
    result, subject = report.result, report.subject
    facts = []
    if subject.date and str(subject.date) != subject.labels.title:
        facts.append(str(subject.date))
    if len(subject.pool.datasets) > 1:
        facts.append(count(subject.tastings, "tasting"))
    facts += [
        count(len(result.tasters), "taster"),
        count(len(result.items), "sample"),
        count(sum(item.n for item in result.items), "score"),
        f"scale {result.scale}",
    ]
    if result.model:
        facts.append(f"{result.model} model")
    return ", ".join(facts)


def _sections(report: Report) -> Iterator[RenderableType]:
    result, subject = report.result, report.subject
    yield Text("\n").join([_plain(subject.labels.title, "bold underline"), Text(_extent(report), "dim")])
    left_out = list(dict.fromkeys(sentence for found in subject.sources for sentence in found.left_out))
    if subject.sources:
        read = [
            f"Tasters: {one.tasters}. Samples: {one.samples}. Scores: {one.scores}."
            for one in subject.sources
        ]
        # Only the user can see that Tannin is nobody.
        named = f"Read as tasters: {listed(list(subject.labels.tasters.values()), _MOST_NAMED)}."
        yield Text("\n").join(map(_plain, [*dict.fromkeys(read), named, *left_out]))
    yield _plain(sentences.headline(result, subject.labels.items.__getitem__), "bold")
    yield _ranking(result, subject.labels.items)
    if result.parts:
        yield _gains(result, subject.labels.items)
    if result.effects:
        yield _effects(result)
    if len(result.tasters) > 1:
        yield _tasters(result, subject.labels.tasters)
    if report.comparison:
        yield _groups(result, report.comparison.groups, subject.labels.items)
    lines = [note for note in report.notes if note not in left_out]
    lines += [f"Chart: {path}" for path in report.charts]
    lines += [f"Report: {report.pdf}"] if report.pdf else []
    if lines:
        notes = Table.grid(padding=(0, 1))
        notes.add_column()
        notes.add_column(overflow="fold")
        for line in lines:
            notes.add_row("-", _plain(line))
        yield notes


def _table(*headings: str, name: str, caption: str) -> Table:
    table = Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False, collapse_padding=True)
    table.caption, table.caption_justify, table.min_width = caption, "left", 78
    for heading in headings:
        is_name = heading == name
        table.add_column(
            heading, justify="left" if is_name else "right", overflow="fold", no_wrap=not is_name
        )
    return table


def _ranking(result: Result, names: dict[int, str]) -> Table:
    def average(value: float | None) -> str:
        return "" if value is None else result.scale.format_average(value)

    caption = "Score allows for tough, generous and erratic tasters. Best is the chance of being the best."
    table = _table(
        *("#", "Sample", "Score", "80% range", "Best", "Mean", "Dirichlet", "n"),
        name="Sample",
        caption=caption + _more(len(result.items) - _MOST_SAMPLES),
    )
    sharing = Counter(item.rank for item in result.items)
    for item in result.items[:_MOST_SAMPLES]:
        tie = "=" if sharing[item.rank] > 1 else ""
        table.add_row(
            "" if item.rank is None else f"{tie}{item.rank}",
            _plain(names[item.id]),
            Text(average(result.score(item)), "bold"),
            " to ".join(map(average, item.interval or ())),
            "" if item.p_best is None else sentences.chance(item.p_best),
            average(item.mean),
            average(item.dirichlet),
            f"{item.n:,}",
            style="bold green" if item.rank == 1 else None,
        )
    return table


def _gains(result: Result, names: dict[int, str]) -> Table:
    caption = "Points gained or lost against the average sample. A star marks more than luck would give."
    for part in result.parts:
        if part.best is not None:
            caption += f" Best in {part.name}: {names[part.best]}."
    table = _table("Sample", name="Sample", caption="")
    table.caption = _plain(caption, "table.caption")
    cells: dict[int, list[str]] = {}
    for part in result.parts:
        table.add_column(_plain(part.name), justify="right", overflow="fold")
        for gain in part.gains:
            cells.setdefault(gain.item, []).append(
                _points(result, gain.points) + ("*" if gain.clear else " ")
            )
    for item in result.items[:_MOST_SAMPLES]:
        table.add_row(_plain(names[item.id]), *cells.get(item.id, []))
    return table


def _effects(result: Result) -> Table:
    caption = "Points are what each adds to a sample's score."
    table = _table("Effect", "Samples", "Points", "80% range", "Finding", name="Effect", caption=caption)
    too_few: dict[str, list[Effect]] = {}
    for effect in result.effects:
        if effect.finding == "too_few":
            too_few.setdefault(effect.trait, []).append(effect)
        else:
            table.add_row(
                _plain(f"{effect.trait.capitalize()}: {effect.level or 'twice as much'}"),
                str(effect.items),
                _points(result, effect.points),
                _points_range(result, effect.interval),
                "no clear effect" if effect.finding == "unclear" else effect.finding,
            )
    for trait, effects in too_few.items():
        levels = listing([effect.level or "twice as much" for effect in effects])
        items = sum(effect.items for effect in effects)
        table.add_row(
            _plain(f"{trait.capitalize()}: {levels}"), str(items), "", "", "too few to tell", style="dim"
        )
    return table


def _tasters(result: Result, names: dict[int, str]) -> Table:
    caption = "Harshness is in points below the table. Discrimination above 1 spreads scores more widely."
    shown = sorted(result.tasters, key=lambda taster: -taster.n)[:_MOST_TASTERS]
    caption += _more(len(result.tasters) - _MOST_TASTERS)
    table = _table("Taster", "Harshness", "80% range", "Discrimination", "n", name="Taster", caption=caption)
    for taster in sorted(shown, key=lambda taster: -(taster.harshness or 0)):
        table.add_row(
            _plain(names[taster.id]),
            _points(result, taster.harshness),
            _points_range(result, taster.harshness_interval),
            "" if taster.discrimination is None else f"{taster.discrimination:.2f}",
            f"{taster.n:,}",
        )
    return table


def _groups(result: Result, groups: list[Group], names: dict[int, str]) -> Table:
    caption = "Harshness is in points below the average taster in these groups."
    headings = "Group", "Tasters", "Favourite", "Harshness", "80% range", "Finding"
    table = _table(*headings, name="Group", caption=caption)
    table.columns[2].justify, table.columns[2].no_wrap = "left", False
    words = {"more_generous": "more generous", "unclear": "no clear gap", "too_few": "too few to tell"}
    for group in (group for group in groups if group.favourites):
        table.add_row(
            _plain(group.name),
            f"{group.tasters:,}",
            _plain(" = ".join(names[item] for item in group.favourites)),
            _points(result, group.harshness.points),
            _points_range(result, group.harshness.interval),
            words.get(group.harshness.finding, group.harshness.finding),
        )
    if small := [group for group in groups if not group.favourites]:
        joined, tasters = listing([group.name for group in small]), sum(group.tasters for group in small)
        table.add_row(_plain(joined), f"{tasters:,}", "", "", "", words["too_few"], style="dim")
    return table


def _more(hidden: int) -> str:
    return f" --json lists {hidden:,} more." if hidden > 0 else ""


def _points(result: Result, points: float | None) -> str:
    return "" if points is None else result.scale.format_difference(points)


def _points_range(result: Result, interval: Interval | None) -> str:
    return " to ".join(_points(result, end) for end in interval or ())
