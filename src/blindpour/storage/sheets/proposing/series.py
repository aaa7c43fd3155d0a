"""What a run of headings names. "Ann score" is Ann, and "Stout: aroma" is one thing scored of Stout."""

import itertools
import re
from collections import Counter

from msgspec import Struct

from blindpour.storage.names import name_key
from blindpour.storage.sheets.cells import is_text, number
from blindpour.storage.sheets.choices import EACH, Choices
from blindpour.storage.sheets.headings import (
    SCALE_HINT,
    is_initials,
    mentioned,
    role,
    speaks_of_scores,
    split_heading,
)
from blindpour.storage.sheets.table import Column, Table

# With numbers under it, any other known word is somebody's or something's name: Guest, Brewer, Coffee.
NUMERIC_FACTS = {"price", "fact", "measure", "vintage", "glass", "date", "timestamp", "person", "scale"}
_JOINT = re.compile(r"[\s\-–—:_.|/\[(]+|(?<=[a-z])(?=\d+$)")


class Series(Struct):
    """The columns that would hold the scores if the table were a grid."""

    names: dict[Column, str]
    aspects: dict[Column, str] = {}  # if each name has several columns, what each of them holds
    odd: set[Column] = set()  # headed unlike the rest
    suffix: str = ""  # what was taken off each name, such as "score"
    is_sure: bool = True  # that the aspects are aspects: "Red 1" and "Red 2" may be two wines
    is_listed: bool = False  # by the user, column by column

    @property
    def is_wide(self) -> bool:
        """Whether the headings are more like names than like things to score."""
        names = [name for name in self.names.values() if role(name) != "summary"]
        return 2 * sum(map(speaks_of_scores, names)) < len(names)

    def may_be_a_grid(self, choices: Choices) -> bool:
        """Among a survey's many columns there may be one, whatever they are called."""
        could_be_meant = self.offers(choices) or len(choices.score_column) > 1
        return could_be_meant and len(self.names) > (1 if self.is_wide else 10)

    def offers(self, choices: Choices) -> bool:
        """Whether the scores that the user chose, if any, can be meant of these columns."""
        chosen = [name_key(name) for name in choices.score_column]
        return bool(self.aspects) or self.is_listed or chosen in ([], [EACH], [name_key(self.suffix)])


def read_series(table: Table, used: list[Column], choices: Choices) -> Series:
    """The series among the columns that are not `used` otherwise."""
    columns = _score_like(table, used)
    product = None if choices.score_column == (EACH,) else _product(columns)
    picked = [column for name in choices.score_column for column in table.find(name)[:1]]
    # Different aspects add up. Any other columns that the user lists are the grid.
    are_aspects = product and len({product.aspects.get(one) for one in picked} - {None}) == len(picked)
    if choices.tasters and len(picked) == len(choices.score_column) > 1 and not are_aspects:
        return Series({column: column.heading for column in picked}, is_listed=True)
    if product:
        return product
    split = {column: split_heading(column.heading) for column in columns}
    columns = [column for column in columns if role(split[column][1]) != "note"]
    scored = {column: split[column][0] for column in columns if split[column][1]}
    aspects = {role(split[column][1]) or name_key(split[column][1]) for column in scored}
    if len(aspects) == 1 and len(scored) > max(1, sum(one.role != "summary" for one in columns) / 2):
        names = {
            one: one.heading if one.role == "summary" else scored.get(one, one.heading) for one in columns
        }
        return Series(names, odd=set(columns) - set(scored), suffix=split[next(iter(scored))][1])
    names = {column: column.heading for column in columns}
    return Series(names, odd=_odd_ones(columns) | _apart(table, columns))


def _score_like(table: Table, without: list[Column]) -> list[Column]:
    """The columns of numbers that no heading calls a fact, with any unscored ones among them."""
    numeric = [one for one in table.columns if one.kind == "numbers" and one not in without]
    plain = [column.index for column in numeric if not column.role]
    all_initials = 2 * sum(len(column.heading) < 4 for column in numeric) > len(numeric)

    def holds_scores(column: Column) -> bool:
        heading = column.heading
        if column.kind == "empty":
            return bool(heading) and not column.role and not mentioned(heading) & {"note", "name"}
        if column.kind == "text":  # a taster who mostly wrote words is a fault to point out
            is_name = not mentioned(heading) and column.index >= numeric[0].index - 1
            figures = sum(number(cell) is not None for cell in column.cells) if is_name else 0
            return figures > 0 and 3 * figures >= sum(map(is_text, column.cells)) and not column.role
        if column.role in (*NUMERIC_FACTS, "tasting", "tasting_number"):
            is_among = len(plain) > 2 and plain[1] < column.index < plain[-1]
            return (is_among and heading.isalpha()) or (all_initials and is_initials(heading))
        return not ((not heading or column.role in ("sample", "taster")) and counts_rows(column))

    return [one for one in table.columns if one not in without and holds_scores(one)] if numeric else []


def counts_rows(column: Column) -> bool:
    numbers = [value for value in map(number, column.cells[:200]) if value is not None]
    return len(numbers) > 1 and numbers[0] < 2 and numbers == [numbers[0] + at for at in range(len(numbers))]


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
    if len(pairs) < max(4, 0.7 * len({*left.values()}) * len({*right.values()})):
        return None
    left_says, right_says = (sum(map(speaks_of_scores, {*side.values()})) for side in (left, right))
    if not (left_says or right_says) and len(pairs) < min(6, len(columns) / 2):
        return None
    names, aspects = (right, left) if left_says > right_says else (left, right)
    # A name that has only one of the aspects belongs to the series too.
    known = set(aspects.values())
    for column, some in cuts.items():
        for name, aspect in [cut[::-1] for cut in some] if names is right else some:
            if column not in names and column.role != "summary" and aspect in known:
                names[column], aspects[column] = name, aspect
    in_order = {column: names[column] for column in columns if column in names}
    return Series(in_order, aspects, set(columns) - set(names), is_sure=left_says != right_says)


def _cuts(heading: str) -> list[tuple[str, str]]:
    text = SCALE_HINT.sub("", heading[:200]).rstrip("])")
    cuts = [(text[: joint.start()], text[joint.end() :]) for joint in _JOINT.finditer(text)]
    return [(re.sub("['’]s$", "", left), right) for left, right in cuts if left and right]


def _apart(table: Table, columns: list[Column]) -> set[Column]:
    """Those that stand apart from the block of scores, beyond an average or the rows' details."""
    scored = {column for column in columns if column.role != "summary"}
    filled = [one for one in table.columns if one in scored or one.role or one.kind == "text"]
    filled = [one for one in filled if "note" not in mentioned(one.heading)]
    blocks = [set(run) for is_scored, run in itertools.groupby(filled, scored.__contains__) if is_scored]
    block = max(blocks, key=len, default=set())
    return scored - block if 2 * len(block) > len(scored) else set()


def _odd_ones(columns: list[Column]) -> set[Column]:
    """A form's other questions, among those on "Beer 1", "Beer 2" and so on."""
    shapes = {column: re.sub(r"\d+|\[.*\]|\b[A-Z]\b", "#", column.heading) for column in columns}
    shape, count = max(Counter(shapes.values()).items(), key=lambda item: item[1], default=("", 0))
    is_series = "#" in shape and count >= max(2, 0.5 * len(shapes))
    if is_series:
        return {column for column in columns if shapes[column] != shape}
    odd = {one for one in columns if one.heading.endswith("?") or speaks_of_scores(one.heading)}
    return odd if 2 * len(odd) <= len(columns) else set()
