"""A table with tasters along one side and samples along the other."""

import itertools
import statistics

from blindpour.storage.names import name_key
from blindpour.storage.sheets.cells import listing, number, quote, tidy
from blindpour.storage.sheets.choices import EACH, Ambiguous, Answer, Choices, NoScores, Unreadable, ask
from blindpour.storage.sheets.headings import is_first_name, mentioned, role, split_heading, words
from blindpour.storage.sheets.proposing import orientation, roles, totals
from blindpour.storage.sheets.proposing.grid_rows import lift_details, score_rows
from blindpour.storage.sheets.proposing.series import NUMERIC_FACTS, Series, read_series, score_like
from blindpour.storage.sheets.reading import Reading, Scores
from blindpour.storage.sheets.table import Column, Table, combinations, cross


def propose(table: Table, choices: Choices, known: set[str]) -> Reading:
    """`known` holds the name keys of the tasters in the file's other tables."""
    table, column_details = lift_details(table)
    label, series = outline(table, choices)
    scores, parts = _scores(series, choices)
    if not any(role(one.name) not in ("summary", "score") for one in scores):
        raise NoScores("No column is headed by the name of a taster or a sample.")
    if label:  # the scores are on one side of the names, and what is on the other describes the rows
        is_right = statistics.median(one.columns[0].index for one in scores) > label[0].index
        for one in scores:
            one.is_odd |= (one.columns[0].index > label[0].index) != is_right
    _pair_notes(table, scores)
    tasting = roles.tasting_columns(table, choices)
    used = [*label, *tasting, *series.names, *(one.note for one in scores if one.note)]
    details = roles.details(table, choices, used, label, tasting)
    details.pop("note", None)
    reading = Reading(
        table=table,
        rows=[],
        taster=[],
        sample=[],
        tasting=tasting,
        scores=scores,
        details=details,
        column_details=column_details,
        parts=parts,
    )
    score_rows(reading, label)
    side = _tasters_side(reading, label, choices, known)
    if not choices.taster_column and not choices.sample_column:
        _check_label(table, label, "taster" if side == "rows" else "sample")
    if side == "rows":
        reading.taster, reading.across = label, "samples"
        details.pop("glass", None)
    else:
        reading.sample, reading.across = label, "tasters"
    return reading


def outline(table: Table, choices: Choices) -> tuple[list[Column], Series]:
    """The columns that name the rows, and those that hold scores."""
    given = roles.taken(table, choices)
    if choices.taster_column or choices.sample_column:
        label = roles.chosen(table, choices, "taster_column" if choices.taster_column else "sample_column")
    else:
        label = _find_label(table, given)
    return label, read_series(score_like(table, [*label, *given]), whole=choices.score_column == (EACH,))


def _find_label(table: Table, given: list[Column]) -> list[Column]:
    """The column with the rows' names. A form may have none."""
    numbers = [column.index for column in table.having(None) if column.kind == "numbers" and column.heading]
    end = numbers[0] if numbers else len(table.header)

    def having(*wanted: str | None, kind: str = "text", before: int = end) -> list[Column]:
        return [c for c in table.having(*wanted) if c.kind == kind and c.index < before and c not in given]

    named = sorted(having("taster", "sample", "name", before=len(table.header)), key=lambda one: one.index)
    unknown = [column for column in having(None) if "note" not in mentioned(column.heading)]
    if table.having("timestamp"):
        asked = [column for column in unknown if mentioned(column.heading) & {"name", "taster"}]
        people = [column for column in named if column.role != "sample"]
        return [*people, *asked, *named, *unknown, *having("person")][:1]
    numbered = [*having("taster", "sample", "name", "glass", kind="numbers"), *having("glass")]
    described = having("maker", "style", "origin", "person", "score", "aside", "brought_by")
    described = [column for column in described if column.variety > 0.7 * len(table.rows)]
    if candidates := [*named, *unknown] or numbered or described:
        most = max(column.variety for column in candidates)
        full = [column for column in candidates if column.variety >= 0.7 * most]
        plain = [column for column in named if 3 * column.variety > most and not column.is_code]
        return [max(plain, key=full.__contains__) if plain else min(full, key=lambda one: one.is_code)]
    spare = [one for one in table.columns if one.kind != "empty" and one.role != "tasting"]
    spare = [*having(None, before=len(table.header)), *(one for one in spare if one not in given)]
    if not spare or is_first_name(spare[0].heading) or (spare[0].role and spare[0].variety < len(table.rows)):
        return []
    return spare[:1]


def _other_labels(table: Table, label: list[Column]) -> list[Column]:
    """The other columns that could hold names, and are not likely to be somebody's scores."""
    labels = [one for one in roles.label_columns(table) if one.role in (None, "taster", "sample", "name")]
    labels = [one for one in labels if one.kind == "text" or one.role or one.cells[:3] == ["1", "2", "3"]]
    return [column for column in labels if column not in label and column.heading]


def _check_label(table: Table, label: list[Column], side: str) -> None:
    """Ask if no heading says which column names the rows, and another could as well."""
    if (label and label[0].role) or table.having("timestamp"):
        return
    others = _other_labels(table, label)
    if not label and not others:
        cause = "No column names the rows. A grid needs its tasters or samples in the first column."
        raise NoScores(cause, f"Name that column with --{side}-column.")
    tasting = table.having("tasting", "date")
    is_rivalled = not label or any(
        combinations(one, *tasting) >= 0.7 * combinations(*label, *tasting) for one in others
    )
    if is_rivalled or any(cross(*pair) for pair in itertools.combinations(others, 2)):
        shown = {table.handle(column): column.shown for column in (*label, *others)}
        raise ask(f"Which column names the {side}s?", f"{side}_column", shown)


def aspects(series: Series) -> list[totals.Scored]:
    """What was scored of each name, where that is several things."""
    firsts: dict[str, Column] = {}
    for column in series.names if series.aspects else ():
        firsts.setdefault(series.aspects[column], column)
    return [totals.Scored(name, _handle(name) or one.letter, one) for name, one in firsts.items()]


def _handle(aspect: str) -> str:
    return "".join(words(aspect))[:30]


def _scores(series: Series, choices: Choices) -> tuple[list[Scores], list[str]]:
    """Each name's scores, and the headings of their parts."""
    if not series.aspects:
        odd = series.odd | {column for column in series.names if column.role in NUMERIC_FACTS}
        return [Scores(name, [one], is_odd=one in odd) for one, name in series.names.items()], []
    turned = Series(series.aspects, series.names)
    if choices.score_column:
        wanted = _chosen_aspects(series, choices)
        if not wanted and (wanted := _chosen_aspects(turned, choices)):
            series = turned
        if not wanted:
            way_out = f"--score-column takes {listing([one.handle for one in aspects(series)])}."
            raise Unreadable(
                f"Nothing like {listing([*map(quote, choices.score_column)])} was scored.", way_out
            )
        parts = wanted if len(wanted) > 1 else []
    elif series.is_sure and (picked := totals.pick(aspects(series))):
        wanted, parts = [picked[0].heading], [part.heading for part in picked[1]]
    else:
        others = [Answer("score_column", [one.handle], quote(one.heading)) for one in aspects(turned)[:10]]
        others.append(Answer("score_column", [EACH], "Each column stands for itself"))
        raise totals.question(aspects(series), [] if series.is_sure else others)
    by_name: dict[tuple[str, int], dict[str, Column]] = {}
    for column, name in series.names.items():
        nth = 0
        while series.aspects[column] in by_name.setdefault((name, nth), {}):  # the name is listed twice
            nth += 1
        by_name[name, nth][series.aspects[column]] = column
    scores = []
    for (name, _), own in by_name.items():
        if own.keys() >= {*wanted}:
            own_parts = [own[part] for part in parts] if own.keys() >= {*parts} else []
            scores.append(Scores(name, [own[aspect] for aspect in wanted], own_parts))
    if not choices.score_column:  # a column outside the series may be a taster who gave only totals
        scores += [Scores(one.heading, [one], is_odd=True) for one in series.odd if one.kind == "numbers"]
    return sorted(scores, key=lambda one: one.columns[0].index), parts


def _chosen_aspects(series: Series, choices: Choices) -> list[str]:
    """An aspect is given by its words, or by any one of its columns. Empty unless all are found."""
    known: dict[str, str] = {}
    for column, aspect in series.aspects.items():
        known |= {_handle(column.heading): aspect, _handle(aspect): aspect, column.letter: aspect}
    found = [known.get(name) or known.get(_handle(name)) for name in choices.score_column]
    return list(dict.fromkeys(filter(None, found))) if all(found) else []


def _pair_notes(table: Table, scores: list[Scores]) -> None:
    """Give each column of scores the one that comments on it: "Notes on Stout", or the next "Notes"."""
    noted = [column for column in table.columns if "note" in mentioned(column.heading)]
    by_name: dict[str, list[Scores]] = {}
    for one in scores:
        by_name.setdefault(name_key(one.name), []).append(one)
    ending_at = {one.columns[-1].index: one for one in scores}
    for column in noted:
        if column.kind != "text":
            continue
        if same := by_name.get(name_key(split_heading(column.heading)[0])):
            min(same, key=lambda one: abs(one.columns[0].index - column.index)).note = column
        elif (before := ending_at.get(column.index - 1)) and (len(noted) > 1 or len(scores) == 1):
            before.note = before.note or column


def _tasters_side(reading: Reading, label: list[Column], choices: Choices, known: set[str]) -> str:
    if choices.tasters or choices.taster_column or choices.sample_column:
        return choices.tasters or ("rows" if choices.taster_column else "columns")
    if not label:
        return "rows"
    table, index = reading.table, label[0].index
    names = {
        "rows": [tidy(label[0].cells[at]) for at in reading.rows[:200]],
        "columns": [one.name for one in reading.scores],
    }
    names = {side: [n for n in some if n and role(n) != "summary"] for side, some in names.items()}
    band = table.above[-1][index + 1 :] if table.above else []
    headed = orientation.headed_sides([table.header[index], *table.header[:index]], band)
    scored = {column for one in reading.scores for column in one.columns}
    beside = {one.role for one in table.columns if one.role and one.kind != "empty" and one not in scored}
    facts = {"rows": beside - {label[0].role}, "columns": set(reading.column_details)}
    sides = orientation.likely_sides(names, facts, headed, known)
    if len(sides) != 1:
        answers = [orientation.answer(side, some) for side, some in names.items()]
        for column in _other_labels(table, label) if not label[0].role else ():
            answers.append(Answer("taster_column", [table.handle(column)], f"{column.shown} are tasters"))
            answers.append(Answer("sample_column", [table.handle(column)], f"{column.shown} are samples"))
        raise Ambiguous("Who are the tasters: the rows or the columns?", answers)
    return sides.pop()


def is_headless(table: Table) -> bool:
    """Without a header, the first row's scores would be taken for names."""
    bare = [heading for heading in table.header[1:] if not any(map(str.isalpha, heading))]
    figures = [value for value in map(number, bare) if value is not None]
    if not figures or not table.header[0] or any(map(role, table.header)):
        return False
    is_unlike_glasses = len(set(figures)) < len(figures) or any(value % 1 for value in figures)
    is_one_score = len(figures) == 1 and table.columns[1].kind == "text"
    return is_unlike_glasses or is_one_score or (figures != sorted(figures) and max(figures) < 100)
