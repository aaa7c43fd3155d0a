"""Which of a grid's rows and columns are scores, and which are summaries or facts such as ABV."""

import re
import statistics

from blindpour.inference.scale import format_number
from blindpour.storage.names import name_key
from blindpour.storage.sheets.cells import examples, listing, number, quote, tidy
from blindpour.storage.sheets.checking.arithmetic import AVERAGES, STATISTICS, Values, coincidence, step_of
from blindpour.storage.sheets.choices import Ambiguous, Answer, Choices
from blindpour.storage.sheets.headings import is_first_name, is_initials, mentioned, role, words
from blindpour.storage.sheets.reading import Reading
from blindpour.storage.sheets.vocabulary import COUNTS, MAYBE_SUMMARY

_SURE, _SUSPICIOUS = 1e-5, 1e-2  # chances of a coincidence
_COMPARED = 200  # values of each line
_NOT_NAMES = {"fact", "measure", "price", "summary"}


class Line:
    """A row or a column."""

    def __init__(self, name: str, title: str, cells: list[str], is_odd: bool = False) -> None:
        self.name, self.title, self.is_odd = name, title, is_odd
        self.values: Values = list(map(number, cells[:_COMPARED]))
        self.numbers = [value for value in self.values if value is not None]
        if not self.numbers:
            self.numbers = [value for value in map(number, set(cells)) if value is not None]
        self.is_percent = "%" in "".join(cells[:_COMPARED])

    @property
    def is_order(self) -> bool:
        return len(self.numbers) > 2 and sorted(self.numbers) == list(range(1, len(self.numbers) + 1))


def keep_scores(reading: Reading, choices: Choices) -> None:
    """Take summaries and facts out of a grid's reading: first its columns, and then each tasting's rows."""
    table, label = reading.table, [*reading.taster, *reading.sample]
    names = {at: tidy(label[-1].cells[at]) if label else "Response" for at in reading.rows}
    for at, name in names.items():
        if not name:  # the word Total is often typed in the first column, whichever one holds the names
            names[at] = next((cell for cell in table.rows[at] if role(cell) == "summary"), "")
    plain = [at for at, name in names.items() if name and role(name) != "summary"] or reading.rows
    columns = {}
    for scores in reading.scores:
        first = scores.columns[0]
        is_odd = scores.is_odd and not is_initials(scores.name)
        columns[Line(scores.name, first.title, [first.cells[at] for at in plain], is_odd)] = scores
    kept = _sift(reading, list(columns), choices, of_tasters=reading.across == "tasters")
    reading.scores = [columns[line] for line in kept if line.name or line.numbers]

    splitting = [*reading.tasting, *filter(None, [reading.details.get("date")])]
    indexes = [scores.columns[0].index for scores in reading.scores]
    tastings: dict[tuple[str, ...], dict[Line, int]] = {}
    key: tuple[str, ...] = ()
    for at, name in names.items():
        if name:  # a row without a name may be the summary of the tasting above it
            key = tuple(column.keys[at] for column in splitting)
        title = quote(name) if name else f"row {table.numbers[at]}"
        cells = list(map(table.rows[at].__getitem__, indexes))
        tastings.setdefault(key, {})[Line(name, title, cells)] = at
    reading.rows = []
    for rows in tastings.values():
        kept = _sift(reading, list(rows), choices, of_tasters=reading.across == "samples")
        reading.rows += [rows[line] for line in kept]
    reading.rows.sort()


def _sift(reading: Reading, lines: list[Line], choices: Choices, *, of_tasters: bool) -> list[Line]:
    """The lines that hold scores. `of_tasters` says whether each is a taster's or a sample's."""
    scored, is_form = [line for line in lines if line.numbers], "timestamp" in reading.details
    summaries, doubtful = _find_summaries(scored, is_form, of_tasters)
    rest = [line for line in scored if line not in summaries]
    if odd := _off_the_scale(rest, of_tasters) if len(rest) > 1 else set():
        # A total is the sum of the scores alone, so an odd line among them may have hidden it.
        doubtful = doubtful.union(
            odd, *_find_summaries([line for line in rest if line not in odd], is_form, of_tasters)
        )
    doubted = [line for line in lines if line in doubtful]
    if doubted and choices.doubtful is None:
        raise _question(doubted)
    skipped = doubted if choices.doubtful == "skip" else []
    reading.leave_out("as summaries", [line.title for line in lines if line in summaries])
    reading.leave_out("as not scores", [line.title for line in skipped])
    dropped = summaries.union(skipped)
    return [line for line in lines if line not in dropped]


def _question(lines: list[Line]) -> Ambiguous:
    shown = listing([f"{line.title} ({examples(map(format_number, line.numbers))})" for line in lines])
    answers = [Answer("doubtful", ["skip"], "Leave them out"), Answer("doubtful", ["keep"], "Count them")]
    for line in lines[:10] if len(lines) > 1 else ():
        if line.name and line.title == quote(line.name) and len(line.name) < 80:
            answers.append(Answer("ignore", [line.name], f"Leave out {line.title}, and ask again"))
    return Ambiguous(f"The numbers of {shown} are unlike the other scores. Are they scores?", answers)


def _find_summaries(lines: list[Line], is_form: bool, of_tasters: bool) -> tuple[set[Line], set[Line]]:
    """The lines that are summaries, by their name or their arithmetic, and those that may be."""
    sure = {line for line in lines if role(line.name) == "summary"}
    lines = [line for line in lines if line not in sure]
    if 2 * sum(line.is_order for line in lines[:50]) > len(lines[:50]):  # ranks often equal their own median
        lines = [line for line in lines if not line.is_order or not _hints_at_summary(line.name)]
    hints = {line: _hints_at_summary(line.name) for line in lines}
    hinted = [line for line in lines if hints[line] and (line.name or not is_form)]
    others = [line.values for line in lines if not hints[line]]
    chances = {line: coincidence(line.values, others, STATISTICS) for line in hinted[-20:]}
    matching = [line for line, chance in chances.items() if chance < 0.3]
    maybe: set[Line] = set()
    for line, chance in chances.items():
        if name_key(line.name).rstrip(".:") not in MAYBE_SUMMARY:
            (sure if line in matching else maybe).add(line)
        elif line in matching and len(matching) > 1:  # as Min and Max do
            sure.add(line)
        elif is_first_name(line.name):  # Max may simply be the most generous
            maybe |= {line} if chance < _SUSPICIOUS / 10 else set()
        elif chance < _SUSPICIOUS / 10:
            sure.add(line)
        elif line in matching or step_of(line.values) < min([0.5, *map(step_of, others[:50])]):
            maybe.add(line)

    # A summary by an unknown name stands first, or among the last few, which then all follow the scores.
    lines = [line for line in lines if line not in sure]
    ends = [(at, lines[:at]) for at in range(max(2, len(lines) - 4), len(lines))]
    for at, before in [*ends, (0, lines[1:])] if len(lines) > 2 else []:
        others = [line.values for line in before]
        chance = coincidence(lines[at].values, others, AVERAGES)
        if chance < _SUSPICIOUS and not is_first_name(lines[at].name):
            (sure if chance < _SURE or not lines[at].name else maybe).add(lines[at])
            for line in lines[at + 1 :] if at else []:
                (sure if coincidence(line.values, others, STATISTICS) < _SURE else maybe).add(line)
            break
        if of_tasters and not is_first_name(lines[at].name) and _is_derived(lines[at], others):
            maybe.add(lines[at])
    return sure, maybe - sure


def _is_derived(line: Line, others: list[Values]) -> bool:
    """Whether it is a statistic of the others, or gives the places of their means."""
    if coincidence(line.values, others, STATISTICS) < 10 * _SURE:
        return True
    if not line.is_order or len(line.numbers) < 4:
        return False
    rows = zip(line.values, *others, strict=True)
    placed = sorted((row[0], [one for one in row[1:] if one is not None]) for row in rows if row[0])
    means = [statistics.fmean(scores or [0]) for _, scores in placed]
    return means == sorted(means, reverse=True)


def _hints_at_summary(name: str) -> bool:
    if not name or name_key(name).rstrip(".:") in MAYBE_SUMMARY:
        return True
    return role(name) == "score" or not COUNTS.isdisjoint(words(name))


def _top(highest: float) -> float:
    return next((top for top in (5, 10, 20, 100) if highest <= top), highest)


def _off_the_scale(lines: list[Line], of_tasters: bool) -> set[Line]:
    """The lines whose numbers do not share the others' range, steps or unit."""
    highs = sorted(max(line.numbers) for line in lines)
    usual = statistics.median_low(highs) if of_tasters else statistics.median_high(highs)
    top, runner_up = _top(usual), _top(highs[-2])
    some = lines[:100]
    in_halves = 2 * sum(step_of(line.values) >= 0.5 for line in some) > len(some)
    in_order = 2 * sum(line.is_order for line in some) >= len(some)
    in_percent = 2 * sum(line.is_percent for line in some) > len(some)
    within = sum(high <= top for high in highs)
    odd = set()
    for line in lines:
        numbers = line.numbers
        middle = statistics.median_low(numbers)
        # Samples differ widely, so one has to be much further out than a taster before it is doubted.
        is_beyond = middle > top if of_tasters else min(numbers) > 2 * runner_up
        if (is_beyond and within > 0.7 * len(lines)) or middle > 2 * top or line.is_percent != in_percent:
            odd.add(line)
        elif is_first_name(line.name):
            continue
        elif line.is_odd or (len(numbers) > 2 and 4 * max(numbers) < usual > 20):
            odd.add(line)
        elif in_halves and sum(value % 0.25 != 0 for value in numbers) > max(len(numbers) / 2, 2):
            if not _like_others(line, lines):
                odd.add(line)
        elif of_tasters and not is_initials(line.name):
            is_count = len(numbers) > 4 and numbers == list(range(1, len(numbers) + 1)) and not in_order
            if is_count or mentioned(line.name) & _NOT_NAMES or re.search("[%€$£]", line.name):
                odd.add(line)
    return odd


def _like_others(line: Line, lines: list[Line]) -> bool:
    """As J01 is like J02."""
    shapes = [re.sub(r"\d+|^[A-Z]$", "#", other.name) for other in (line, *lines[:20])]
    return shapes.count(shapes[0]) > 2
