"""Which of a grid's numeric rows or columns are scores, and which are summaries or facts such as ABV."""

import re
import statistics

from msgspec import Struct

from blindpour.storage.names import name_key
from blindpour.storage.sheets.arithmetic import AVERAGES, STATISTICS, Values, coincidence, step_of
from blindpour.storage.sheets.cells import listing
from blindpour.storage.sheets.choices import Ambiguous, Choices
from blindpour.storage.sheets.headings import is_first_name, is_initials, mentioned, role, words
from blindpour.storage.sheets.table import Table
from blindpour.storage.sheets.vocabulary import COUNTS, MAYBE_SUMMARY

_SURE, _SUSPICIOUS = 1e-5, 2e-3  # chances of a coincidence
_LAST_FEW = 4
_NOT_NAMES = {"fact", "measure", "price", "summary"}


class Line(Struct):
    index: int
    label: str
    shown: str  # how a message names it
    values: Values
    set_apart: bool = False  # by its place or the form of its heading

    @property
    def numbers(self) -> list[float]:
        return [value for value in self.values if value is not None]


def keep_scores(table: Table, lines: list[Line], choices: Choices, *, of_tasters: bool) -> list[Line]:
    """The lines that hold scores. `of_tasters` says whether each is a taster's or a sample's."""
    scored = [line for line in lines if line.numbers]
    summaries, doubtful = _find_summaries(scored)
    rest = [line for line in scored if line.index not in summaries]
    facts, odd = _find_facts(rest, of_tasters) if len(rest) > 1 else (set(), set())
    doubtful = (doubtful | odd) - facts
    if doubtful and choices.doubtful is None:
        names = listing([line.shown for line in lines if line.index in doubtful])
        raise Ambiguous(
            f"The numbers of {names} do not look like the other scores. Are they scores?",
            "doubtful",
            {"skip": "Leave them out", "keep": "Count them as scores"},
        )
    facts |= doubtful if choices.doubtful == "skip" else set()
    table.left_out("as summaries", [line.shown for line in lines if line.index in summaries])
    table.left_out("as not scores", [line.shown for line in lines if line.index in facts])
    dropped = summaries | facts
    return [line for line in lines if line.index not in dropped]


def _find_summaries(lines: list[Line]) -> tuple[set[int], set[int]]:
    """The lines that are summaries, and those that may be."""
    sure = {line.index for line in lines if role(line.label) == "summary"}
    hinted = {line.index: line for line in lines if line.index not in sure and _hints_at_summary(line.label)}
    plain = [line for line in lines if line.index not in sure and line.index not in hinted]
    maybe = set()
    has_min = any(name_key(line.label) in ("min", "minimum") for line in lines)
    for line in list(hinted.values())[-20:]:
        without = [other.values for other in plain]
        with_max = without + [o.values for o in hinted.values() if o is not line and is_first_name(o.label)]
        chance = min(coincidence(line.values, group, STATISTICS) for group in (without, with_max))
        if is_first_name(line.label) and not has_min:  # Max may simply be the most generous
            maybe |= {line.index} if chance < _SUSPICIOUS else set()
        elif chance < 0.3:
            sure.add(line.index)
        elif name_key(line.label).rstrip(".:") not in MAYBE_SUMMARY or not _fits(line, plain):
            maybe.add(line.index)

    # A summary by an unknown name stands first, or among the last few, which then all follow the scores.
    lines = [line for line in lines if line.index not in sure]
    ends = [(at, lines[:at]) for at in range(max(2, len(lines) - _LAST_FEW), len(lines))]
    for at, others in [*ends, (0, lines[1:])] if len(lines) > 2 else []:
        chance = coincidence(lines[at].values, [other.values for other in others], AVERAGES)
        if chance < _SUSPICIOUS and not is_first_name(lines[at].label):
            (sure if chance < _SURE or not lines[at].label else maybe).add(lines[at].index)
            for line in lines[at + 1 :] if at else []:
                computed = coincidence(line.values, [other.values for other in others], STATISTICS)
                (sure if computed < _SUSPICIOUS else maybe).add(line.index)
            break
    return sure, maybe - sure


def _hints_at_summary(label: str) -> bool:
    if not label or name_key(label).rstrip(".:") in MAYBE_SUMMARY:
        return True
    return role(label) == "score" or not COUNTS.isdisjoint(words(label))


def _fits(line: Line, others: list[Line]) -> bool:
    """Whether its values keep to the others' step and scale."""
    values = [value for other in others[:50] for value in other.numbers]
    return not values or (
        step_of(line.values) >= min(step_of(values), 0.5) and max(line.numbers) <= _top(values)
    )


def _top(values: list[float]) -> float:
    highest = max(values)
    return next((top for top in (5, 10, 20, 100) if highest <= top), highest)


def _find_facts(lines: list[Line], of_tasters: bool) -> tuple[set[int], set[int]]:
    """The lines whose numbers are surely something else, and those that may be."""
    highs = sorted(max(line.numbers) for line in lines)
    top, runner_up = _top([statistics.median_low(highs)]), _top(highs[:-1])
    halves = [line for line in lines if step_of(line.values) >= 0.5 and max(line.numbers) <= top]
    within = [line for line in lines if max(line.numbers) <= top]
    sure, maybe = set(), set()
    for line in lines:
        numbers = line.numbers
        leads = line.index < within[0].index
        # Samples differ widely, so one has to be much further out than a taster before it is doubted.
        is_far = min(numbers) > 2 * top
        is_beyond = statistics.median(numbers) > top if of_tasters else min(numbers) > 2 * runner_up
        if is_far and of_tasters and leads and len(within) > 1 and not is_first_name(line.label):
            sure.add(line.index)
        elif (is_beyond and len(within) > 0.7 * len(lines)) or (is_far and of_tasters):
            maybe.add(line.index)
        elif is_first_name(line.label):
            continue
        elif line.set_apart:
            maybe.add(line.index)
        elif of_tasters and not is_initials(line.label):
            at_edge = 2 * len(halves) > len(lines) and not halves[0].index <= line.index <= halves[-1].index
            finer = sum(value % 0.25 != 0 for value in numbers) > max(len(numbers) / 2, 2)
            hints = mentioned(line.label) & _NOT_NAMES or re.search("[%€$£]", line.label)
            counts = len(numbers) > 4 and numbers == list(range(1, len(numbers) + 1)) and line is lines[0]
            if hints or ((counts or (at_edge and finer)) and not _like_others(line, lines)):
                maybe.add(line.index)
    return sure, maybe


def _like_others(line: Line, lines: list[Line]) -> bool:
    """As J01 is like J02."""
    shapes = [re.sub(r"\d+|^[A-Z]$", "#", other.label) for other in (line, *lines[:20])]
    return shapes.count(shapes[0]) > 2
