"""The export's columns, and what each holds for one serving."""

import datetime
from collections.abc import Iterator

from blindpour.inference.scale import Scale
from blindpour.inference.scoresheet import MOST_PARTS
from blindpour.storage import questions
from blindpour.storage.sheets.exports.guess_cells import write_cell
from blindpour.storage.sheets.exports.trial_cells import TRIAL_COLUMNS, write_trial
from blindpour.storage.sheets.tasting import SheetNote, SheetScore, SheetTasting, occasions

Value = str | float | datetime.date | Scale | None

# The tasting's number keeps apart two tastings that share a title and a day.
REQUIRED_COLUMNS = (
    *("tasting", "taster", "sample", "score", "note", "date", "scale"),
    *("category", "glass", "style", "origin", "price", "tasting_number", "anonymous"),
)
COLUMNS = (*REQUIRED_COLUMNS, "basis", "brought_by", "is_drink")
PART_COLUMNS = tuple(f"part_{number + 1}" for number in range(MOST_PARTS))
COMMENT_COLUMNS = tuple(f"comment_{number + 1}" for number in range(MOST_PARTS))
GUESS_COLUMNS = ("questions", "answers", "guesses", "uncounted_guesses")
UNSCORED_COLUMNS = ("scoresheet", "place", *TRIAL_COLUMNS)
# A file has only those of these that it uses. A new column goes here and into `_extras`.
EXTRA_COLUMNS = (
    "flight",
    "parts",
    *PART_COLUMNS,
    *COMMENT_COLUMNS,
    *GUESS_COLUMNS,
    "final",
    *UNSCORED_COLUMNS,
    "late_score",
)

_YES_OR_NO = {True: "yes", False: "no", None: None}


def _extras(tasting: SheetTasting, serving: SheetScore | SheetNote) -> dict[str, Value]:
    """The cells under `EXTRA_COLUMNS`, but for those that many rows share, which are spelled out once."""
    cells: dict[str, Value] = {}
    if tasting.flight:
        cells["flight"] = tasting.flight
    if tasting.is_final:
        cells["final"] = "yes"
    if tasting.parts:
        cells.update(zip(PART_COLUMNS, serving.parts, strict=False))
        cells.update(zip(COMMENT_COLUMNS, serving.comments, strict=False))
    if tasting.questions:
        cells["guesses"] = write_cell(tasting.questions, serving.guesses)
        cells["uncounted_guesses"] = write_cell(tasting.questions, serving.uncounted_guesses)
    if tasting.unscored:
        cells["scoresheet"] = tasting.unscored
        if isinstance(serving, SheetScore):
            cells.update(write_trial(serving.trial) if serving.trial else {"place": serving.score})
    if isinstance(serving, SheetNote):
        cells["late_score"] = serving.late_score
    return cells


def headings(tastings: list[SheetTasting]) -> list[str]:
    used = set()
    for tasting in tastings:
        if tasting.parts:
            used.add("parts")
        if tasting.questions:
            used.update(("questions", "answers"))
        for serving in tasting.servings:
            for column, value in _extras(tasting, serving).items():
                if value is not None:
                    used.add(column)
    return [*COLUMNS, *(column for column in EXTRA_COLUMNS if column in used)]


def rows(tastings: list[SheetTasting], columns: list[str]) -> Iterator[tuple[Value, ...]]:
    """A row a serving, under these `headings`."""
    for number, flights in enumerate(occasions(tastings), 1):
        for flight in flights:
            yield from _flight_rows(flight, number, columns[len(COLUMNS) :])


def _flight_rows(tasting: SheetTasting, number: int, extra: list[str]) -> Iterator[tuple[Value, ...]]:
    samples = {sample.glass: sample for sample in tasting.samples}
    parts = ", ".join(map(str, tasting.parts)) or None
    asked = questions.write(tasting.questions) or None
    answers = {sample.glass: write_cell(tasting.questions, sample.answers) for sample in tasting.samples}
    for serving in tasting.servings:
        sample = samples[serving.glass]
        score = serving.score if isinstance(serving, SheetScore) and not tasting.unscored else None
        cells = _extras(tasting, serving)
        cells["parts"], cells["questions"], cells["answers"] = parts, asked, answers[serving.glass]
        yield (
            *(tasting.name, serving.taster, sample.label, score, serving.note),
            *(tasting.date, None if tasting.unscored else tasting.scale, tasting.category),
            *(sample.glass, sample.style, sample.origin, sample.price, number),
            "yes" if tasting.anonymous else None,
            *(tasting.basis, "\n".join(sample.brought_by) or None, _YES_OR_NO[sample.is_drink]),
            *map(cells.get, extra),
        )
