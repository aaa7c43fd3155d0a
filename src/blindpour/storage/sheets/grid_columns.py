"""What each column of a grid holds: the rows' names, facts about them, scores, or notes on the scores."""

import statistics

from msgspec import Struct

from blindpour.storage.sheets.cells import is_blank, is_text, number
from blindpour.storage.sheets.choices import Choices, NoScores
from blindpour.storage.sheets.grid_names import name_columns, pair_notes
from blindpour.storage.sheets.headings import is_first_name, is_initials, mentioned, role
from blindpour.storage.sheets.table import Table, content, is_code

# With numbers under it, any other known word is somebody's or something's name: Guest, Brewer, Coffee.
NUMERIC_FACTS = {"price", "fact", "measure", "vintage", "glass", "date", "timestamp", "person", "scale"}
_UNUSED = (None, "fact", "measure", "summary", "score", "aside")


class GridColumns(Struct):
    label: int | None  # None in a form that asked for no name
    facts: dict[str, int]  # by role
    scores: dict[int, str]  # the name that each stands for
    notes: dict[int, int]  # by column of scores
    set_apart: set[int]  # columns of scores that stand or are headed unlike the rest


def grid_columns(table: Table, choices: Choices) -> GridColumns:
    roles = [role(heading) for heading in table.header]
    kinds = [content(table.column(index)) for index in range(len(roles))]
    label = _find_label(table, roles, kinds)
    scores = _score_columns(table, roles, kinds, label)
    others = [index for index, kind in enumerate(kinds) if kind != "empty" and index != label]
    others = sorted(set(others) - set(scores))
    names, set_apart = name_columns(table, scores, choices)
    notes = pair_notes(table, names, others)
    others = [index for index in others if index not in notes.values()]
    facts = {found.replace("sample", "glass"): index for index in reversed(others) if (found := roles[index])}
    unused = [index for index in others if roles[index] in (*_UNUSED, "note")]
    table.left_out("as not scores", [table.describe(index) for index in unused])
    # Facts come in a block before the scores, so numbers inside that block are likely facts too.
    middle = scores[len(scores) // 2] if scores else 0
    last_fact = max((index for fact, index in facts.items() if index < middle and fact != "note"), default=0)
    return GridColumns(
        label, facts, names, notes, set_apart | {index for index in names if index < last_fact}
    )


def _score_columns(table: Table, roles: list[str | None], kinds: list[str], label: int | None) -> list[int]:
    numeric = [index for index, kind in enumerate(kinds) if kind == "numbers" and index != label]
    if not numeric:
        return []
    # The scores are on one side of the names. What is on the other side describes the rows.
    side = range(len(roles))
    if label is not None:
        is_right = statistics.median([index for index in numeric if not roles[index]] or numeric) >= label
        side = side[label + 1 :] if is_right else side[:label]
    unknown = [index for index in numeric if index in side and not roles[index]]
    all_initials = 2 * sum(len(table.header[index]) < 4 for index in numeric) > len(numeric)

    def holds_scores(index: int) -> bool:
        heading, found = table.header[index], roles[index]
        if kinds[index] == "empty":
            return bool(heading) and not found
        is_among = len(unknown) > 2 and unknown[1] < index < unknown[-1]
        if kinds[index] == "text":
            # A taster who mostly wrote words is a fault to point out, not a column to drop.
            cells = table.column(index)
            figures, texts = sum(number(cell) is not None for cell in cells), sum(map(is_text, cells))
            is_name = is_first_name(heading) or (not found and not mentioned(heading) and index > numeric[0])
            return is_name and 3 * figures >= texts > 0
        if found in NUMERIC_FACTS or found == "tasting":
            return (is_among and heading.isalpha()) or (all_initials and is_initials(heading))
        is_about_another = "price" in mentioned(heading) or "fact" in mentioned(heading)  # "Price of Wine 2"
        return not (is_about_another and any(_within(table.header[at], heading) for at in unknown[:100]))

    return list(filter(holds_scores, side))


def _within(name: str, heading: str) -> bool:
    return len(name) > 1 and name != heading and f" {name} " in f" {heading.rstrip('?')} "


def _find_label(table: Table, roles: list[str | None], kinds: list[str]) -> int | None:
    """The column with the rows' names."""
    end = next((at for at, kind in enumerate(kinds) if kind == "numbers" and not roles[at]), len(kinds))

    def having(*wanted: str | None, kind: str = "text", before: int = end) -> list[int]:
        return [index for index in range(before) if roles[index] in wanted and kinds[index] == kind]

    named = having("taster", "sample", "name", before=len(roles))
    unknown = [index for index in having(None) if "note" not in mentioned(table.header[index])]
    if "timestamp" in roles:
        asked = [index for index in unknown if mentioned(table.header[index]) & {"name", "taster"}]
        people = [index for index in named if roles[index] != "sample"]
        return next(iter([*people, *asked, *named, *unknown, *having("person")]), None)
    numbered = [*having("taster", "sample", "name", "glass", kind="numbers"), *having("glass")]
    described = having("maker", "style", "origin", "person", "score", "aside")
    described = [index for index in described if len(set(table.column(index))) > 0.7 * len(table.rows)]
    if candidates := [*named, *unknown] or numbered or described:
        names = {index: {cell for cell in table.column(index) if not is_blank(cell)} for index in candidates}
        most = max(map(len, names.values()))
        full = [index for index in candidates if len(names[index]) >= 0.7 * most]
        plain = [index for index in named if 3 * len(names[index]) > most and not is_code(names[index])]
        return max(plain, key=full.__contains__) if plain else min(full, key=lambda at: is_code(names[at]))
    index = next((index for index, kind in enumerate(kinds) if kind != "empty"), 0)
    cells = table.column(index)
    if not table.header[index] or (len(set(cells)) == len(cells) and not is_first_name(table.header[index])):
        return index
    raise NoScores("No column names the rows. A grid needs its tasters or samples in the first column.")
