"""Which of a grid's rows and columns hold scores, and which were worked out from them or are facts."""

from collections import defaultdict

from blindpour.inference.scale import format_number
from blindpour.languages import N_, _
from blindpour.storage.sheets.cells import examples, listing, quote, tidy
from blindpour.storage.sheets.checking.arithmetic import find_derived, find_unrelated, is_nobody
from blindpour.storage.sheets.checking.line import Line, look_like, off_the_scale
from blindpour.storage.sheets.choices import Ambiguous, Answer, Choices, leaving_out
from blindpour.storage.sheets.headings import is_summary, speaks_of_scores
from blindpour.storage.sheets.reading import Reading


def keep_scores(reading: Reading, choices: Choices) -> None:
    """Take summaries and facts out of a grid's reading: first its columns, and then each tasting's rows."""
    table, label = reading.table, [*reading.taster, *reading.sample]
    nameless = "Response" if "timestamp" in reading.details or not label else ""
    names = {at: (tidy(label[-1].cells[at]) if label else "") or nameless for at in reading.rows}
    named = [at for at, name in names.items() if name] or reading.rows
    columns = {}
    for one in reading.scores:
        cells = list(map(one.columns[0].cells.__getitem__, named))
        columns[Line(one.name, one.columns[0].title, cells, is_odd=one.is_odd)] = one
    kept = _sift(reading, list(columns), choices, of_tasters=reading.across == "tasters")
    reading.scores = [columns[line] for line in kept if line.name or line.numbers]

    indexes, occasion = [scores.columns[0].index for scores in reading.scores], reading.occasion
    tastings: dict[tuple[str, ...], dict[Line, int]] = defaultdict(dict)
    key: tuple[str, ...] = ()
    for at, name in names.items():
        if name:  # a row without a name may be the summary of the tasting above it
            key = tuple(column.keys[at] for column in occasion)
        cells = list(map(table.rows[at].__getitem__, indexes))
        title = quote(name) if name else _("row {row}", row=table.numbers[at])
        tastings[key][Line(name, title, cells)] = at
    counted = []
    for rows in tastings.values():
        kept = _sift(reading, list(rows), choices, of_tasters=reading.across == "samples")
        counted += [rows[line] for line in kept]
    reading.rows = sorted(counted)


def _sift(reading: Reading, lines: list[Line], choices: Choices, *, of_tasters: bool) -> list[Line]:
    """The lines that hold scores. Those in doubt will be asked about."""
    summaries = {line for line in lines if is_summary(line.name)}
    scored = [line for line in lines if line.numbers and line not in summaries]
    odd = off_the_scale([line for line in scored if not is_nobody(line)], of_tasters=of_tasters)
    derived, doubtful = find_derived(scored, odd)
    summaries |= derived
    doubtful |= odd
    if of_tasters:
        doubtful |= find_unrelated([line for line in scored if line not in derived and line not in doubtful])
    else:  # Nameless lines cannot be ranked. One that looks like scores is refused later, with its place.
        cells = {cell for line in scored[:200] if line.name for cell in line.cells}
        nameless = {line for line in scored if not line.name}
        summaries |= {line for line in nameless if not look_like(line.cells, cells)}
        doubtful -= nameless
    doubted = [line for line in lines if line in doubtful and line not in summaries]
    if doubted and not choices.doubtful:
        reading.doubts.append(_question(reading, doubted))
    skipped = [] if choices.doubtful == "keep" else doubted
    reading.leave_out(
        N_("Left out as summaries: {names}."), [line.title for line in lines if line in summaries]
    )
    reading.leave_out(N_("Left out as not scores: {names}."), [line.title for line in skipped])
    summaries.update(skipped)
    return [line for line in lines if line not in summaries]


def _question(reading: Reading, lines: list[Line]) -> Ambiguous:
    shown = listing([f"{line.title} ({examples(map(format_number, line.numbers))})" for line in lines])
    named = [line for line in lines[:10] if line.name and line.title == quote(line.name)]
    answers = [leaving_out(line.name) for line in named if len(line.name) < 80]
    # Perhaps the other columns are no tasters at all, but things that were scored.
    if reading.across == "tasters" and speaks_of_scores(lines[-1].name):
        for column in reading.table.headed(lines[-1].name)[:1]:
            label = _("Rank by {column}", column=column.title)
            answers.append(Answer("score_column", [reading.table.handle(column)], label))
    question = _("The numbers of {names} may be something other than scores. Are they scores?", names=shown)
    return Ambiguous(question, answers)
