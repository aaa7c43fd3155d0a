"""Which of the tasters and samples are real, and which are summaries or facts such as ABV."""

import re
import statistics

from blindpour.inference.scale import format_number
from blindpour.storage.names import name_key
from blindpour.storage.sheets.cells import examples, listing, number, quote, tidy
from blindpour.storage.sheets.checking.arithmetic import AVERAGES, STATISTICS, Values, coincidence, step_of
from blindpour.storage.sheets.choices import Ambiguous, Answer, Choices
from blindpour.storage.sheets.headings import is_initials, mentioned, role, speaks_of_scores, words
from blindpour.storage.sheets.reading import Reading
from blindpour.storage.sheets.vocabulary import COUNTS, MAYBE_SUMMARY

_SURE, _SUSPICIOUS = 1e-5, 1e-2  # chances of a coincidence
# By how much a name lessens that chance: "Score" says that it is a summary, and "Max" only may be one.
_SAYS_SO, _MAY_BE, _UNKNOWN = 30_000, 100, 1
_COMPARED = 200  # values of each line
_NOT_NAMES = {"fact", "measure", "price", "summary"}


class Line:
    """The cells of one taster or one sample."""

    def __init__(self, name: str, title: str, cells: list[str], is_odd: bool = False) -> None:
        self.name, self.title, self.is_odd = name, title, is_odd
        self.hint = _hint(name)
        self.values: Values = list(map(number, cells[:_COMPARED]))
        self.numbers = [value for value in self.values if value is not None]
        if not self.numbers:
            self.numbers = [value for value in map(number, set(cells)) if value is not None]
        self.is_percent = "%" in "".join(cells[:_COMPARED])

    @property
    def is_order(self) -> bool:
        return len(self.numbers) > 2 and sorted(self.numbers) == list(range(1, len(self.numbers) + 1))


def _hint(name: str) -> int:
    if name_key(name).rstrip(".:") in MAYBE_SUMMARY:
        return _MAY_BE
    return _SAYS_SO if not name or role(name) == "score" or not COUNTS.isdisjoint(words(name)) else _UNKNOWN


def keep_scores(reading: Reading, choices: Choices) -> None:
    """Take summaries and facts out of a grid's reading: first its columns, and then each tasting's rows."""
    table, label = reading.table, [*reading.taster, *reading.sample]
    nameless = "Response" if "timestamp" in reading.details or not label else ""
    names = {at: (tidy(label[-1].cells[at]) if label else "") or nameless for at in reading.rows}
    for at, name in names.items():
        if not name:  # the word Total is often typed in the first column, whichever one holds the names
            names[at] = next((cell for cell in table.rows[at] if role(cell) == "summary"), "")
    plain = [at for at, name in names.items() if name and role(name) != "summary"] or reading.rows
    columns = {}
    for scores in reading.scores:
        first = scores.columns[0]
        columns[Line(scores.name, first.title, [first.cells[at] for at in plain], scores.is_odd)] = scores
    kept = _sift(reading, list(columns), choices, of_tasters=reading.across == "tasters")
    reading.scores = [columns[line] for line in kept if line.name or line.numbers]

    indexes = [scores.columns[0].index for scores in reading.scores]
    tastings: dict[tuple[str, ...], dict[Line, int]] = {}
    key: tuple[str, ...] = ()
    for at, name in names.items():
        if name:  # a row without a name may be the summary of the tasting above it
            key = tuple(column.keys[at] for column in reading.occasion)
        title = quote(name) if name else f"row {table.numbers[at]}"
        cells = list(map(table.rows[at].__getitem__, indexes))
        tastings.setdefault(key, {})[Line(name, title, cells)] = at
    reading.rows = []
    for rows in tastings.values():
        kept = _sift(reading, list(rows), choices, of_tasters=reading.across == "samples")
        reading.rows += [rows[line] for line in kept]
    reading.rows.sort()


def keep_tasters(reading: Reading, choices: Choices) -> None:
    """Take a taster such as "All", whose scores are the others' means, out of a table with a row a score."""
    names = reading.taster[-1].names if reading.taster else []
    if all(_hint(name) == _UNKNOWN for name in set(names) - {""}):
        return
    pours: dict[tuple[str, ...], dict[str, str]] = {}
    for at in reading.rows[: 5 * _COMPARED]:
        pour = tuple(column.keys[at] for column in (*reading.sample, *reading.occasion))
        pours.setdefault(pour, {})[names[at]] = reading.scores[0].columns[0].cells[at]
    tasters = dict.fromkeys(name for given in pours.values() for name in given if name)
    lines = [Line(name, quote(name), [given.get(name, "") for given in pours.values()]) for name in tasters]
    kept = _settle(reading, lines, *_find_derived([one for one in lines if one.numbers], set()), choices)
    dropped = tasters.keys() - {line.name for line in kept}
    reading.rows = [at for at in reading.rows if names[at] not in dropped]


def _sift(reading: Reading, lines: list[Line], choices: Choices, *, of_tasters: bool) -> list[Line]:
    """The lines that hold scores. `of_tasters` says whether each is a taster's or a sample's."""
    named = {line for line in lines if line.numbers and role(line.name) == "summary"}
    scored = [line for line in lines if line.numbers and line not in named]
    odd = _off_the_scale([line for line in scored if line.hint != _SAYS_SO], of_tasters)
    summaries, doubtful = _find_derived(scored, odd)
    if of_tasters:
        doubtful |= {line for line in scored[-3:] if _gives_places(line, scored[: scored.index(line)])}
    return _settle(reading, lines, named | summaries, doubtful | odd, choices)


def _settle(
    reading: Reading, lines: list[Line], summaries: set[Line], doubtful: set[Line], choices: Choices
) -> list[Line]:
    doubted = [line for line in lines if line in doubtful and line not in summaries]
    if doubted and choices.doubtful is None:
        raise _question(reading, doubted)
    skipped = doubted if choices.doubtful == "skip" else []
    reading.leave_out("as summaries", [line.title for line in lines if line in summaries])
    reading.leave_out("as not scores", [line.title for line in skipped])
    dropped = summaries.union(skipped)
    return [line for line in lines if line not in dropped]


def _question(reading: Reading, lines: list[Line]) -> Ambiguous:
    shown = listing([f"{line.title} ({examples(map(format_number, line.numbers))})" for line in lines])
    answers = [Answer("doubtful", ["skip"], "Leave them out"), Answer("doubtful", ["keep"], "Count them")]
    for line in lines[:10] if len(lines) > 1 else ():
        if line.name and line.title == quote(line.name) and len(line.name) < 80:
            answers.append(Answer("ignore", [line.name], f"Leave out {line.title}, and ask again"))
    # Perhaps the other columns are no tasters at all, but things that were scored.
    if reading.across == "tasters" and speaks_of_scores(lines[-1].name):
        for column in reading.table.headed(lines[-1].name)[:1]:
            answers.append(Answer("score_column", [reading.table.handle(column)], f"Rank by {column.title}"))
    return Ambiguous(f"The numbers of {shown} are unlike the other scores. Are they scores?", answers)


def _find_derived(lines: list[Line], odd: set[Line]) -> tuple[set[Line], set[Line]]:
    """The lines that were worked out from the others, and those that may have been.

    Unless its name hints at it, such a line stands first, or among the last few and after its sources.
    """
    are_ranks = 2 * sum(line.is_order for line in lines[:50]) > len(lines[:50])
    hinted = [line for line in lines if line.hint != _UNKNOWN][-20:]
    sources = [line for line in lines if line.hint != _SAYS_SO and line not in odd]
    sure: set[Line] = set()
    maybe: set[Line] = set()
    matching = set()
    for line in dict.fromkeys([*hinted, *lines[2:][-4:], *lines[:1]]):
        if are_ranks and line.is_order:  # somebody's ranks often equal the median of all
            continue
        before = set(lines if line in hinted or line is lines[0] else lines[: lines.index(line)])
        others = [one for one in sources if one is not line and one not in sure and one in before]
        values = [one.values for one in others if one.hint == _UNKNOWN or line not in hinted]
        as_average = coincidence(line.values, values, AVERAGES)
        as_any = coincidence(line.values, values, STATISTICS)
        if line.hint == _SAYS_SO:
            (sure if as_any / line.hint < _SURE else maybe).add(line)
        elif as_average / line.hint < _SURE:
            sure.add(line)
        elif min(as_average, 100 * as_any) / line.hint < _SUSPICIOUS:
            maybe.add(line)
        if line.hint == _MAY_BE and as_any < 0.3:
            matching.add(line)
    return sure | (
        matching if len(matching) > 1 else set()
    ), maybe  # Max alone may be a taster, not beside Min


def _gives_places(line: Line, others: list[Line]) -> bool:
    """Whether it gives the places of the others' means."""
    if not line.is_order or len(line.numbers) < 4 or len(others) < 2 or others[0].is_order:
        return False
    rows = zip(line.values, *(other.values for other in others), strict=True)
    placed = sorted((row[0], [one for one in row[1:] if one is not None]) for row in rows if row[0])
    means = [statistics.fmean(scores or [0]) for _, scores in placed]
    return means == sorted(means, reverse=True)


def _top(highest: float) -> float:
    return next((top for top in (5, 10, 20, 100) if highest <= top), highest)


def _off_the_scale(lines: list[Line], of_tasters: bool) -> set[Line]:
    """The lines whose numbers do not share the others' range, steps or unit."""
    if len(lines) < 2:
        return set()
    highs = sorted(max(line.numbers) for line in lines)
    usual = statistics.median_low(highs) if of_tasters else statistics.median_high(highs)
    top, some = _top(usual), lines[:100]
    is_shared = sum(high <= top for high in highs) > 0.7 * len(lines)
    in_halves = 2 * sum(step_of(line.values) >= 0.5 for line in some) > len(some)
    in_order = 2 * sum(line.is_order for line in some) >= len(some)
    in_percent = 2 * sum(line.is_percent for line in some) > len(some)
    odd = set()
    for line in lines:
        numbers, middle = line.numbers, statistics.median_low(line.numbers)
        # Samples differ widely, so one has to be much further out than a taster before it is doubted.
        is_beyond = middle > top if of_tasters else min(numbers) > 2 * _top(highs[-2])
        is_high = (is_beyond and is_shared) or middle > 2 * top
        is_low = len(numbers) > 2 and 4 * max(numbers) < usual > 20
        is_fine = in_halves and sum(value % 0.25 != 0 for value in numbers) > max(len(numbers) / 2, 2)
        is_count = len(numbers) > 4 and numbers == list(range(1, len(numbers) + 1)) and not in_order
        if line.is_odd or is_high or is_low or is_fine or line.is_percent != in_percent:
            odd.add(line)
        is_fact = mentioned(line.name) & _NOT_NAMES or re.search("[%€$£]", line.name)
        if of_tasters and (is_count or (is_fact and not is_initials(line.name))):
            odd.add(line)
    return odd
