"""What a run of headings names. "Ann score" is Ann, and "Stout: aroma" is one thing scored of Stout."""

import itertools
import re
from collections import Counter

from msgspec import Struct

from blindpour.storage.names import name_key
from blindpour.storage.sheets.cells import is_number, is_text
from blindpour.storage.sheets.checking.line import look_like
from blindpour.storage.sheets.choices import EACH, Choices
from blindpour.storage.sheets.dates import readings
from blindpour.storage.sheets.headings import (
    GROUP,
    SCALE_HINT,
    is_initials,
    mentioned,
    role,
    speaks_of_scores,
    split_heading,
)
from blindpour.storage.sheets.proposing.roles import chosen
from blindpour.storage.sheets.table import Column, Table

_WHEN = ("date", "timestamp", "tasting", "tasting_number")
# With numbers under it, any other known word is somebody's or something's name: Guest, Brewer, Coffee.
FACTS = {"price", "fact", "measure", "vintage", "glass", "person", "scale", GROUP, *_WHEN}
_JOINT = re.compile(r"[\s\-–—:_.|/\[(]+|(?<=[a-z])(?=\d+$)")


class Series(Struct):
    """The columns that would hold the scores if the table were a grid."""

    names: dict[Column, str]
    aspects: dict[Column, str] = {}  # what each column holds, if its heading says that beside the name
    odd: set[Column] = set()  # headed or placed unlike the rest
    is_sure: bool = True  # that the aspects are aspects: "Red 1" and "Red 2" may be two wines
    is_listed: bool = False  # by the user, column by column

    @property
    def is_wide(self) -> bool:
        """Whether the headings are more like names than like things to score."""
        names = [name for name in self.names.values() if role(name) != "summary"]
        return 2 * sum(map(speaks_of_scores, names)) < len(names) and len(names) > self.is_listed

    def aspects_called(self, names: tuple[str, ...]) -> list[str]:
        """Different aspects, each given by its words or by one of its columns. Empty unless all are found."""
        known: dict[str, str] = {}
        for column, aspect in self.aspects.items():
            known |= {name_key(column.heading): aspect, name_key(aspect): aspect, column.letter: aspect}
        found = dict.fromkeys(filter(None, (known.get(one) or known.get(name_key(one)) for one in names)))
        return list(found) if len(found) == len(names) else []


def read_series(table: Table, used: list[Column], choices: Choices) -> Series:
    """The series among the columns that are not `used` otherwise."""
    columns, wanted = _score_like(table, used, choices), choices.score_column
    series = (wanted != (EACH,) and _product(columns)) or _one_for_each_name(table, columns)
    if wanted in ((), (EACH,)):
        return series
    for one in (series, Series(series.aspects, series.names) if series.aspects else series):
        if one.aspects_called(wanted):
            return one
    return Series({one: one.heading for one in chosen(table, choices, "score_column")}, is_listed=True)


def _score_like(table: Table, used: list[Column], choices: Choices) -> list[Column]:
    """The columns of numbers that no heading calls a fact, with any unscored ones among them."""
    numeric = [one for one in table.columns if one.kind == "numbers" and one not in used]
    plain = [column.index for column in numeric if not column.role]
    are_short = 2 * sum(len(table.header[index]) < 4 for index in plain) >= len(plain)  # then PH is a taster
    label = next((one for one in table.having("taster", "sample", "name", None) if one.kind == "text"), None)

    def holds_scores(column: Column) -> bool:
        heading = column.heading
        if column.kind == "empty":
            return bool(heading) and not column.role and not mentioned(heading) & {"note", "name"}
        if column.kind == "text":  # a taster who mostly wrote words is a fault to point out
            is_name = (
                not (column.role or mentioned(heading) or column is label)
                and column.index >= numeric[0].index - 1
            )
            figures = sum(map(is_number, column.cells)) if is_name else 0
            return figures > 0 and 3 * figures >= sum(map(is_text, column.cells))
        if column.role in FACTS:
            is_among = bool(plain) and plain[0] < column.index < plain[-1]
            if column.role == "date":  # a taster named Day, as a day's number would stand before the scores
                is_among |= not readings(column.names[0]) and column.index > min(plain, default=column.index)
            if column.role == "price" and choices.doubtful != "skip":  # a surname too
                is_among |= look_like(column.cells, (row[at] for row in table.rows[:50] for at in plain[:50]))
            return (is_among and heading.isalpha()) or (are_short and is_initials(heading))
        return not ((not heading or column.role in ("sample", "taster")) and column.counts_rows)

    return [one for one in table.columns if one not in used and holds_scores(one)] if numeric else []


def _product(columns: list[Column]) -> Series | None:
    """The headings that are each of several names with each of several aspects, if there are such."""
    cuts = {column: _cuts(column.heading) for column in columns}
    every = {cut for some in cuts.values() for cut in some}
    lefts, rights = (Counter(cut[side] for cut in every) for side in (0, 1))
    pairs = {}
    for column, some in cuts.items():
        if shared := [(left, right) for left, right in some if lefts[left] > 1 and rights[right] > 1]:
            pairs[column] = max(shared, key=lambda cut: lefts[cut[0]] * rights[cut[1]])
    left, right = ({column: pair[side] for column, pair in pairs.items()} for side in (0, 1))
    left_says, right_says = (sum(map(speaks_of_scores, {*side.values()})) for side in (left, right))
    fewest = 4 if left_says or right_says else max(4, min(6, len(columns) / 2))
    if len(pairs) < max(fewest, 0.7 * len({*left.values()}) * len({*right.values()})):
        return None
    names, aspects = (right, left) if left_says > right_says else (left, right)
    known = set(aspects.values())
    for column in (one for one in columns if one not in pairs and one.role != "summary"):
        for name, aspect in (cut[::-1] if names is right else cut for cut in cuts[column]):
            if aspect in known:  # a name that has only one of the aspects belongs to the series too
                names[column], aspects[column] = name, aspect
    return Series(names, aspects, set(columns) - set(names), is_sure=left_says != right_says)


def _cuts(heading: str) -> list[tuple[str, str]]:
    text = SCALE_HINT.sub("", heading[:200]).rstrip("])")
    cuts = [(text[: joint.start()], text[joint.end() :]) for joint in _JOINT.finditer(text)]
    return [(re.sub("['’]s$", "", left), right) for left, right in cuts if left and right]


def _one_for_each_name(table: Table, columns: list[Column]) -> Series:
    """Plain names, or names that mostly come with one word, such as "score"."""
    split = {column: split_heading(column.heading) for column in columns}
    columns = [column for column in columns if role(split[column][1]) != "note" or column.kind == "numbers"]
    worded = {one: split[one] for one in columns if split[one][1] and one.role != "summary"}
    kinds = {role(aspect) or name_key(aspect) for _, aspect in worded.values()}
    if len(kinds) == 1 and len(worded) > max(1, sum(one.role != "summary" for one in columns) / 2):
        names = {column: name for column, (name, _) in worded.items()}
        return Series(names, dict.fromkeys(names, kinds.pop()), set(columns) - set(names))
    return Series({column: column.heading for column in columns}, odd=_odd_ones(table, columns))


def _odd_ones(table: Table, columns: list[Column]) -> set[Column]:
    """The few that break the pattern of the headings, ask a question, or stand apart from the block."""
    scored = {column for column in columns if column.role != "summary"}
    shapes = {column: re.sub(r"\d+|\[.*\]|\b[A-Z]\b", "#", column.heading) for column in scored}
    shape = max((times := Counter(shapes.values())), key=times.__getitem__, default="")
    filled = [one for one in table.columns if one in scored or one.role or one.kind == "text"]
    filled = [one for one in filled if "note" not in mentioned(one.heading)]
    blocks = [set(run) for is_scored, run in itertools.groupby(filled, scored.__contains__) if is_scored]
    groups = [
        {one for one in scored if "#" in shape and times[shape] > 1 and shapes[one] != shape},
        {one for one in scored if one.heading.endswith("?") or speaks_of_scores(one.heading)},
        scored - max(blocks, key=len, default=set()),
    ]
    odd = {column for group in groups if 2 * len(group) <= len(scored) for column in group}
    return {one for one in scored if (one in odd or one.role in FACTS) and not is_initials(one.heading)}
