"""Which columns hold the scores, and which of several things that were scored ranks the samples."""

from typing import NamedTuple

from blindpour.languages import _
from blindpour.storage.names import name_key
from blindpour.storage.sheets.cells import examples, is_text, number, quote
from blindpour.storage.sheets.choices import EACH, Ambiguous, Answer, Choices, NoScores, with_advice
from blindpour.storage.sheets.headings import mentioned, role, speaks_of_scores, split_heading, words
from blindpour.storage.sheets.proposing import roles
from blindpour.storage.sheets.proposing.series import FACTS, Series
from blindpour.storage.sheets.reading import Reading, Scores
from blindpour.storage.sheets.table import Column, cross, describes
from blindpour.storage.sheets.tasting import ROUNDING
from blindpour.storage.sheets.vocabulary import REPEATS, VERDICTS


class Scored(NamedTuple):
    """One thing that was scored: a column, or in a grid the like column of each name."""

    heading: str
    handle: str  # what the user types for it
    column: Column  # the first, if there are several

    @property
    def role(self) -> str | None:
        return self.column.role if self.heading == self.column.heading else role(self.heading)

    @property
    def answer(self) -> Answer:
        return Answer("score_column", [self.handle], f"{quote(self.heading)} ({examples(self.column.cells)})")


def find_in_list(reading: Reading, choices: Choices) -> None:
    columns = roles.chosen(reading.table, choices, "score_column")
    parts = columns if len(columns) > 1 else []
    if not columns:
        if not (numeric := _numeric(reading)):
            raise NoScores(with_advice(_("No column of scores was found.")))
        likely = [column for column in numeric if _varies_by_score(column, reading)]
        scored = [Scored(one.heading, reading.table.handle(one), one) for one in (likely or numeric)[:100]]
        if not likely or not (picked := _pick(scored)) or mentioned(picked[0].heading) & {"fact", "price"}:
            raise _question(scored, [])
        columns, parts = [picked[0].column], [part.column for part in picked[1:]]
    note = reading.details.pop("note", None)
    reading.scores = [Scores("", columns, parts, None if note in columns else note)]
    reading.parts = [part.heading for part in parts]


def _numeric(reading: Reading) -> list[Column]:
    """The columns that could hold a list's scores. One that is headed so counts, even with words."""
    found: list[Column] = []
    named = (*reading.taster, *reading.sample, *reading.tasting)
    for column in reading.table.columns:
        is_figure = column.kind == "numbers" and column.role not in (*FACTS, "taster", "sample")
        is_headed = column.role == "score" and (column.kind == "text" or not found)
        is_free = column not in named and REPEATS.isdisjoint(words(column.heading))
        is_last = column is reading.table.columns[-1] and not found
        if is_free and (is_headed or (is_figure and (is_text(column.heading) or is_last))):
            found.append(column)
    return found


def _varies_by_score(column: Column, reading: Reading) -> bool:
    """Whether it is unlike a row number, a sample's strength or a taster's age, as far as can be told."""
    taster, sample, rows = reading.taster, reading.sample, reading.rows
    if speaks_of_scores(column.heading) or column.variety == 1 or not cross(taster, sample, rows):
        return True
    return not (describes(column, taster, rows) or describes(column, sample, rows) or column.counts_rows)


def find_in_grid(reading: Reading, series: Series, choices: Choices) -> None:
    wanted = series.aspects_called(choices.score_column) if series.aspects else [""]
    reading.parts = wanted if len(wanted) > 1 else []
    if not wanted:
        if not series.is_sure or not (picked := _pick(aspects(series))):
            turned = aspects(Series(series.aspects, series.names))[:10]
            others = [one.answer for one in turned]
            others.append(Answer("score_column", [EACH], _("Each column stands for itself")))
            raise _question(aspects(series), [] if series.is_sure else others)
        wanted, reading.parts = [picked[0].heading], [part.heading for part in picked[1:]]
        # A column outside the series may be a taster who gave only totals.
        reading.scores = [Scores(one.heading, [one], is_odd=True) for one in series.odd]
    by_name: dict[str, list[dict[str, Column]]] = {}  # several where a name is listed twice
    for column, name in series.names.items():
        aspect, listed = series.aspects.get(column, ""), by_name.setdefault(name, [{}])
        if aspect in listed[-1]:
            listed.append({})
        listed[-1][aspect] = column
    for name, own in ((name, own) for name, listed in by_name.items() for own in listed):
        if own.keys() >= {*wanted}:
            parts = [own[part] for part in reading.parts] if own.keys() >= {*reading.parts} else []
            columns = [own[aspect] for aspect in wanted]
            reading.scores.append(Scores(name, columns, parts, is_odd=columns[0] in series.odd))
    reading.scores.sort(key=lambda one: one.columns[0].index)
    if all(role(one.name) in ("summary", "score") for one in reading.scores):
        raise NoScores(_("No column is headed by the name of a taster or a sample."))
    _pair_notes(reading)


def aspects(series: Series) -> list[Scored]:
    """What was scored of each name."""
    found: dict[str, Scored] = {}
    for column, aspect in series.aspects.items():
        handle = name_key(aspect) if len(aspect) < 40 else column.letter
        found.setdefault(aspect, Scored(aspect, handle, column))
    return list(found.values())


def _pair_notes(reading: Reading) -> None:
    """Give each column of scores the one that comments on it: "Notes on Stout", or the next "Notes"."""
    noted = [
        one for one in reading.table.columns if "note" in mentioned(one.heading) and one.kind != "numbers"
    ]
    by_name = {name_key(one.name): one for one in reading.scores}
    ending_at = {one.columns[-1].index: one for one in reading.scores}
    for column in noted:
        before = ending_at.get(column.index - 1) if len(noted) > 1 or len(ending_at) == 1 else None
        named = by_name.get(name_key(split_heading(column.heading)[0]))
        if scores := before if not named or (before and before.name == named.name) else named:
            scores.note = scores.note or column


def _pick(scored: list[Scored]) -> list[Scored]:
    """The one that ranks, followed by the parts that it is the sum of. Empty if the sheet leaves a doubt."""
    if len(scored) == 1:
        return scored
    plain = [one for one in scored if role(one.heading) != "summary"]
    for total in (*scored[:1], *scored[-3:]):
        rest = [one for one in plain if one is not total]
        for parts in (rest, [one for one in rest if speaks_of_scores(one.heading)]):
            if len(parts) > 1 and _adds_up(total, parts):
                return [] if any(one.role == "score" for one in rest) else [total, *parts]
    # "Overall" is often just one part of a scoresheet, so only a plain "Score" or "Rating" is taken.
    called = [
        one
        for one in scored
        if "score" in {one.role, *mentioned(one.heading)} or "total" in words(one.heading)
    ]
    is_plain = len(called) == 1 and called[0].role == "score"
    return called if is_plain and "overall" not in words(called[0].heading) else []


def _adds_up(total: Scored, parts: list[Scored]) -> bool:
    sums = []
    for at, cell in enumerate(total.column.cells[:200]):
        given = [part.column.cells[at] for part in parts]
        if (value := number(cell)) is not None and any(given):  # some tasters give only a total
            if abs(value - sum(number(points) or 0 for points in given)) > ROUNDING:
                return False
            sums.append(value)
    return len(set(sums)) > (0 if role(total.heading) else 2)


def _question(scored: list[Scored], others: list[Answer]) -> Ambiguous:
    """Ask what ranks. `others` are answers that would read the table in another way."""
    scored = sorted(scored, key=lambda one: not speaks_of_scores(one.heading))[:20]
    answers = [
        one.answer
        for one in sorted(scored, key=lambda one: {"like", *VERDICTS}.isdisjoint(words(one.heading)))
    ]
    if len(parts := [one for one in scored if role(one.heading) != "summary"]) > 1:
        is_long = sum(len(one.handle) + 1 for one in parts) > 80  # to type, and for a menu
        handles = [one.column.letter if is_long else one.handle for one in parts]
        label = _("The sum of {parts}", parts=" + ".join(quote(one.heading) for one in parts))
        answers.append(Answer("score_column", handles, label))
    return Ambiguous(_("Which scores should rank the samples?"), [*answers, *others])
