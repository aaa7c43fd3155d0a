"""Which columns hold the scores, and which of several things that were scored ranks the samples."""

from msgspec import Struct

from blindpour.storage.names import name_key
from blindpour.storage.sheets.cells import examples, listing, number, quote
from blindpour.storage.sheets.choices import EACH, Ambiguous, Answer, Choices, NoScores, Unreadable
from blindpour.storage.sheets.headings import (
    is_initials,
    mentioned,
    role,
    speaks_of_scores,
    split_heading,
    words,
)
from blindpour.storage.sheets.proposing import roles
from blindpour.storage.sheets.proposing.series import NUMERIC_FACTS, Series, counts_rows
from blindpour.storage.sheets.reading import Reading, Scores
from blindpour.storage.sheets.table import Column, cross, describes
from blindpour.storage.sheets.tasting import ROUNDING


class Scored(Struct, eq=False):
    """One thing that was scored: a column, or in a grid the like column of each name."""

    heading: str
    handle: str  # what the user types for it
    column: Column  # the first, if there are several


def of_list(reading: Reading, choices: Choices) -> None:
    table = reading.table
    columns = roles.chosen(table, choices, "score_column")
    parts = columns if len(columns) > 1 else []
    if not columns:
        used = [*reading.taster, *reading.sample, *reading.tasting]
        if not (numeric := roles.numeric(table, used)):
            raise NoScores("No column of scores was found.")
        likely = [column for column in numeric if _varies_by_score(column, reading)]
        scored = [Scored(one.heading, table.handle(one), one) for one in likely or numeric]
        picked = _pick(scored) if likely else None
        if not picked or mentioned(picked[0].heading) & {"fact", "measure", "price"}:
            raise _question(scored, [])
        columns, parts = [picked[0].column], [part.column for part in picked[1]]
    note = reading.details.pop("note", None)
    reading.scores = [Scores("", columns, parts, None if note in columns else note)]
    reading.parts = [part.heading for part in parts]


def _varies_by_score(column: Column, reading: Reading) -> bool:
    """Unlike a row number, a sample's strength or a taster's age."""
    if speaks_of_scores(column.heading) or column.variety == 1:
        return True
    if not reading.taster or not cross(reading.taster[0], reading.sample[0]):
        return True  # then nothing can be told from the numbers
    is_detail = describes(column, *reading.taster) or describes(column, *reading.sample)
    return not is_detail and not counts_rows(column)


def of_grid(reading: Reading, series: Series, choices: Choices) -> None:
    if not series.offers(choices):
        way_out = "Leave out --tasters, or give --score-column for each of the grid's columns."
        raise Unreadable("This grid has no scores to choose from.", way_out)
    if series.aspects:
        _by_aspect(reading, series, choices)
    for column, name in () if series.aspects else series.names.items():
        is_odd = (column in series.odd or column.role in NUMERIC_FACTS) and not is_initials(name)
        reading.scores.append(Scores(name, [column], is_odd=is_odd and not series.is_listed))
    if all(role(one.name) in ("summary", "score") for one in reading.scores):
        raise NoScores("No column is headed by the name of a taster or a sample.")
    _pair_notes(reading)


def aspects(series: Series) -> list[Scored]:
    """What was scored of each name, where that is several things."""
    firsts: dict[str, Column] = {}
    for column in series.names if series.aspects else ():
        firsts.setdefault(series.aspects[column], column)
    return [Scored(name, _handle(name) or one.letter, one) for name, one in firsts.items()]


def _handle(aspect: str) -> str:
    return "".join(words(aspect))[:30]


def _by_aspect(reading: Reading, series: Series, choices: Choices) -> None:
    turned = Series(series.aspects, series.names)
    if choices.score_column:
        series = turned if _chosen(turned, choices) and not _chosen(series, choices) else series
        if not (wanted := _chosen(series, choices)):
            cause = f"Nothing like {listing([*map(quote, choices.score_column)])} was scored."
            raise Unreadable(cause, f"--score-column takes {listing([a.handle for a in aspects(series)])}.")
        reading.parts = wanted if len(wanted) > 1 else []
    elif series.is_sure and (picked := _pick(aspects(series))):
        wanted, reading.parts = [picked[0].heading], [part.heading for part in picked[1]]
        # A column outside the series may be a taster who gave only totals.
        reading.scores = [
            Scores(one.heading, [one], is_odd=True) for one in series.odd if one.kind == "numbers"
        ]
    else:
        others = [Answer("score_column", [one.handle], quote(one.heading)) for one in aspects(turned)[:10]]
        others.append(Answer("score_column", [EACH], "Each column stands for itself"))
        raise _question(aspects(series), [] if series.is_sure else others)
    by_name: dict[tuple[str, int], dict[str, Column]] = {}
    for column, name in series.names.items():
        nth = 0
        while series.aspects[column] in by_name.setdefault((name, nth), {}):  # the name is listed twice
            nth += 1
        by_name[name, nth][series.aspects[column]] = column
    for (name, _), own in by_name.items():
        if own.keys() >= {*wanted}:
            parts = [own[part] for part in reading.parts] if own.keys() >= {*reading.parts} else []
            reading.scores.append(Scores(name, [own[aspect] for aspect in wanted], parts))
    reading.scores.sort(key=lambda one: one.columns[0].index)


def _chosen(series: Series, choices: Choices) -> list[str]:
    """An aspect is given by its words, or by any one of its columns. Empty unless all are found."""
    known: dict[str, str] = {}
    for column, aspect in series.aspects.items():
        known |= {_handle(column.heading): aspect, _handle(aspect): aspect, column.letter: aspect}
    found = [known.get(name) or known.get(_handle(name)) for name in choices.score_column]
    return list(dict.fromkeys(filter(None, found))) if all(found) else []


def _pair_notes(reading: Reading) -> None:
    """Give each column of scores the one that comments on it: "Notes on Stout", or the next "Notes"."""
    noted = [column for column in reading.table.columns if "note" in mentioned(column.heading)]
    by_name: dict[str, list[Scores]] = {}
    for one in reading.scores:
        by_name.setdefault(name_key(one.name), []).append(one)
    ending_at = {one.columns[-1].index: one for one in reading.scores}
    for column in noted:
        if column.kind != "text":
            continue
        if same := by_name.get(name_key(split_heading(column.heading)[0])):
            min(same, key=lambda one: abs(one.columns[0].index - column.index)).note = column
        elif (before := ending_at.get(column.index - 1)) and (len(noted) > 1 or len(ending_at) == 1):
            before.note = before.note or column


def _pick(scored: list[Scored]) -> tuple[Scored, list[Scored]] | None:
    """The one that ranks and the parts that it is the sum of, if the sheet leaves no doubt."""
    if len(scored) == 1:
        return scored[0], []
    plain = [one for one in scored if role(one.heading) != "summary"]
    for total in (*scored[:1], *scored[-3:]):
        for parts in (plain, [one for one in plain if speaks_of_scores(one.heading)]):
            parts = [one for one in parts if one is not total]
            if len(parts) > 1 and _adds_up(total, parts):
                is_rivalled = any(role(one.heading) == "score" for one in plain if one is not total)
                return None if is_rivalled else (total, parts)
    # "Overall" is often just one part of a scoresheet, so only a plain "Score" or "Rating" is taken.
    called = [one for one in scored if "score" in mentioned(one.heading) or "total" in words(one.heading)]
    if len(called) == 1 and role(called[0].heading) == "score" and "overall" not in words(called[0].heading):
        return called[0], []
    return None


def _question(scored: list[Scored], others: list[Answer]) -> Ambiguous:
    """`others` are answers that would read the table in another way."""
    scored = sorted(scored, key=lambda one: not speaks_of_scores(one.heading))[:20]
    answers = [
        Answer("score_column", [one.handle], f"{quote(one.heading)} ({examples(one.column.cells)})")
        for one in scored
    ]
    parts = [one for one in scored if role(one.heading) != "summary"]
    if len(parts) > 1:
        label = "The sum of " + " + ".join(quote(one.heading) for one in parts)
        handles = [one.handle for one in parts]
        if len(" ".join(handles)) > 80:  # too long to type, and for a menu
            handles = [one.column.letter for one in parts]
        answers.append(Answer("score_column", handles, label))
    return Ambiguous("Which scores should rank the samples?", [*answers, *others])


def _adds_up(total: Scored, parts: list[Scored]) -> bool:
    sums = []
    for at, cell in enumerate(total.column.cells[:200]):
        given = [part.column.cells[at] for part in parts]
        if (value := number(cell)) is not None and any(given):  # some tasters give only a total
            if abs(value - sum(number(points) or 0 for points in given)) > ROUNDING:
                return False
            sums.append(value)
    return len(set(sums)) > (0 if role(total.heading) else 2)
