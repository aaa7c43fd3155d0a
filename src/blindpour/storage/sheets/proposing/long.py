"""A table with a row a score."""

import itertools

from blindpour.storage.sheets.cells import filled, is_blank, is_text, listing, number, quote, tidy
from blindpour.storage.sheets.choices import NONE, Ambiguous, Answer, Choices, NoScores
from blindpour.storage.sheets.dates import readings
from blindpour.storage.sheets.headings import mentioned, role, speaks_of_scores, words
from blindpour.storage.sheets.proposing import roles, totals
from blindpour.storage.sheets.proposing.orientation import are_people, are_samples
from blindpour.storage.sheets.proposing.series import NUMERIC_FACTS, counts_rows
from blindpour.storage.sheets.reading import Reading, Scores
from blindpour.storage.sheets.table import Column, Table, combinations, cross, describes
from blindpour.storage.sheets.vocabulary import REPEATS

_OTHER = {"taster": "sample", "sample": "taster"}


def propose(table: Table, choices: Choices, as_grid: list[Answer]) -> Reading:
    """A reading without its scores, which `add_scores` gives it.

    `as_grid` are the answers that would read the table as a grid, if it could be one.
    """
    if not (choices.score_column or as_grid or _numeric(table, [])):
        headings = listing([quote(heading) for heading in table.header if heading] or ["its first row"])
        raise NoScores(
            f"No scores were found under {headings}. A sheet needs taster, sample and score columns, "
            "or a grid of tasters and samples."
        )
    tasting = roles.tasting_columns(table, choices)
    found = {side: roles.named(table, choices, side) for side in _OTHER}
    missing = [side for side in _OTHER if not found[side] and not getattr(choices, f"{side}_column")]
    used = [*found["taster"], *found["sample"], *roles.chosen(table, choices, "score_column")]
    labels = [column for column in roles.label_columns(table) if column not in used]
    if len(numeric := _numeric(table, used)) == 1 and not choices.score_column:
        labels = [column for column in labels if column not in numeric]
    if missing:
        occasion = [*tasting, *table.having("date")[:1]]
        free = [column for column in labels if column not in tasting]
        pair = _only_pair(table, found, free, occasion) if choices.taster_column != (NONE,) else None
        if not pair or (as_grid and not all(_is_plainly(side, pair[side][0]) for side in missing)):
            raise _question(table, missing[0], labels, as_grid)
        found = pair
    taster, sample = found["taster"], found["sample"]
    used = [*taster, *sample, *tasting, *roles.chosen(table, choices, "score_column")]
    details = roles.details(table, choices, used, sample, tasting)
    if "glass" in details and details["glass"].variety == len(table.rows):
        del details["glass"]
    reading = Reading(
        table=table, rows=[], taster=taster, sample=sample, tasting=tasting, scores=[], details=details
    )
    _keep_rows(reading)
    return reading


def add_scores(reading: Reading, choices: Choices, as_grid: list[Answer]) -> None:
    table, names = reading.table, [*reading.taster, *reading.sample, *reading.tasting]
    columns = roles.chosen(table, choices, "score_column")
    parts = columns if len(columns) > 1 else []
    if not columns:
        numeric = _numeric(table, [*names, *filter(None, [reading.details.get("glass")])])
        if not numeric:
            raise NoScores("No column of scores was found.")
        is_plain = len(numeric) == 1 and numeric[0].role == "score"
        is_crossed = not is_plain and bool(reading.taster) and cross(reading.taster[0], reading.sample[0])
        likely = (
            [column for column in numeric if _varies_by_score(column, reading)] if is_crossed else numeric
        )
        scored = [totals.Scored(one.heading, table.handle(one), one) for one in likely or numeric]
        picked = totals.pick(scored) if likely else None
        is_fact = picked and mentioned(picked[0].heading) & {"fact", "measure", "price"}
        if not picked or is_fact or (as_grid and len(numeric) > 1 and not is_crossed):
            raise totals.question(scored, [] if is_crossed else as_grid)
        columns, parts = [picked[0].column], [part.column for part in picked[1]]
    note = reading.details.pop("note", None)
    reading.scores = [Scores("", columns, parts, None if note in columns else note)]
    reading.parts = [part.heading for part in parts]


def _numeric(table: Table, used: list[Column]) -> list[Column]:
    """The columns that could hold the scores."""
    found = []
    for column in table.columns:
        if column in used or column.role in (*NUMERIC_FACTS, "taster", "sample", "tasting", "tasting_number"):
            continue
        if column.kind == "numbers" and is_text(column.heading) and not REPEATS & {*words(column.heading)}:
            found.append(column)
        elif column.role == "score" and (column.kind == "text" or not found):
            found.append(column)  # so that the refusal points at its words or its blanks
    return found or [one for one in table.columns[-1:] if one.kind == "numbers" and not one.heading]


def _varies_by_score(column: Column, reading: Reading) -> bool:
    """Unlike a row number, a sample's strength or a taster's age."""
    if speaks_of_scores(column.heading):
        return True
    if counts_rows(column):
        return False
    return column.variety == 1 or not any(
        describes(column, *side) for side in (reading.taster, reading.sample)
    )


def _only_pair(
    table: Table, found: dict[str, list[Column]], labels: list[Column], occasion: list[Column]
) -> dict[str, list[Column]] | None:
    """The tasters' and samples' columns, if just one pair of columns behaves as they do."""

    def fits(taster: list[Column], sample: list[Column]) -> bool:
        if taster == sample or combinations(*taster, *sample, *occasion) < 0.8 * len(table.rows):
            return False
        codes = [
            one for one in (*taster, *sample) if one in labels and one.kind == "numbers" and not one.role
        ]
        if codes:  # unlike scores, everyone's glasses bear the same numbers
            return combinations(*taster, *sample) >= 0.7 * combinations(*taster) * combinations(*sample)
        return cross(taster[0], sample[0]) or [column.role for column in labels] == ["name"]

    sides = [[found[side]] if found[side] else [[column] for column in labels] for side in _OTHER]
    pairs = [dict(zip(_OTHER, pair, strict=True)) for pair in itertools.product(*sides) if fits(*pair)]

    def evidence(pair: dict[str, list[Column]]) -> int:
        return sum(_evidence(side, pair[side][0]) for side in _OTHER)

    pairs.sort(key=evidence, reverse=True)
    if not pairs:
        return None
    best = pairs[0]
    unknown = [one for one in labels if not one.role and one.kind == "text" and all(one.cells)]
    for side in _OTHER:
        column = best[side][0]
        is_nameless = column.kind == "numbers" and not column.role
        if not found[side] and (is_nameless or readings(column.names[0]) or _evidence(side, column) < -1):
            return None
        # A style or a code names the samples only where nothing else could.
        if _evidence(side, column) < 0 and unknown:
            return None
    for rival in pairs[1:]:
        if evidence(rival) < evidence(best) - 2:
            break
        is_detail = all(any(describes(one[0], *own) for own in best.values()) for one in rival.values())
        if evidence(rival) == evidence(best) or not is_detail:
            return None
    return best


def _evidence(side: str, column: Column) -> int:
    """How much the heading and the names speak for this side, or against it."""
    names = list(dict.fromkeys(column.names[:500]))
    looks = {"taster": are_people(names, set()), "sample": are_samples(names)}
    says = {one: one in mentioned(column.heading) or looks[one] for one in _OTHER}
    if column.role in ("glass", "style", "maker", "origin", "brought_by", "category", "aside"):
        return -1 if side == "sample" else -2
    if column.role in ("vintage", "person") and column.kind == "numbers":
        return -2
    return 2 * (says[side] - says[_OTHER[side]]) + ("name" in mentioned(column.heading))


def _is_plainly(side: str, column: Column) -> bool:
    return _evidence(side, column) > 0


def _question(table: Table, side: str, labels: list[Column], as_grid: list[Answer]) -> Exception:
    labels = sorted(labels, key=lambda one: (_evidence(side, one) < 1, one.index))
    answers = [Answer(f"{side}_column", [table.handle(column)], column.shown) for column in labels]
    if not answers and not as_grid and (side == "sample" or not table.having("timestamp")):
        way_out = f"To count each row as a taster of its own, add --taster-column {NONE}."
        cause = f"There is no {side} column. The headings should be taster, sample and score."
        return NoScores(cause, way_out if side == "taster" else "")
    if side == "taster":
        answers.append(Answer("taster_column", [NONE], "None: each row is a taster of its own"))
    return Ambiguous(f"Which column holds the {side}s?", [*answers, *as_grid])


def _keep_rows(reading: Reading) -> None:
    """All rows but summaries and footnotes."""
    table, columns = reading.table, [*reading.taster, *reading.sample]
    suspects = {
        name for one in columns for name in set(one.cells) if is_blank(name) or role(name) == "summary"
    }
    reading.rows, summaries = [], []
    for at, names in enumerate(zip(*(column.cells for column in columns), strict=True)):
        if not suspects.isdisjoint(names):
            cells = filled(table.rows[at])
            totals_here = [
                cell for cell in (names if all(map(tidy, names)) else cells) if role(cell) == "summary"
            ]
            summaries += totals_here[:1]
            if totals_here or (len(cells) < 2 and number(cells[0]) is None if cells else True):
                continue
        reading.rows.append(at)
    reading.leave_out("as summaries", [quote(name) for name in summaries])
