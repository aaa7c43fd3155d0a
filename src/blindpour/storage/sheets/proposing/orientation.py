"""Which way round a grid is. No data can tell that, so here alone it matters what the names look like."""

import re

from blindpour.storage.names import name_key
from blindpour.storage.sheets.cells import examples, tidy
from blindpour.storage.sheets.choices import Answer
from blindpour.storage.sheets.headings import mentioned, role, words
from blindpour.storage.sheets.reading import Reading
from blindpour.storage.sheets.table import Column
from blindpour.storage.sheets.vocabulary import DRINKS, FIRST_NAMES

_SAMPLE_FACTS = {"style", "origin", "price", "maker", "vintage", "fact"}
_TASTER_FACTS = {"timestamp", "person"}
_OTHER = {"rows": "columns", "columns": "rows"}


def find_tasters(reading: Reading, label: Column, known: set[str]) -> str:
    """Where the tasters are, "rows" or "columns", or "" if the signs are missing or disagree.

    The corner is the weakest sign, as it may name the row beside it or the column beneath it.
    """
    table, names = reading.table, _names(reading, label)
    scored = {column for one in reading.scores for column in one.columns}
    beside = {one.role for one in table.columns if one.kind != "empty" and one not in scored} - {label.role}
    above = set(reading.column_details)
    people = {side for side in _OTHER if are_people(names[side], known)}
    people = people if len(people) == 1 else set()
    drinks = [side for side in _OTHER if _are_samples(names[side])]
    band = table.above[-1][label.index + 1 :] if table.above else []
    headed = _headed_sides([label.heading, *table.header[: label.index]], band)

    sure = {_OTHER[side] for side in drinks if len(drinks) == 1}
    sure |= {side for side, facts in (("rows", beside), ("columns", above)) if facts & _TASTER_FACTS}
    sure |= {side for side in people if all(map(_is_numbered_taster, names[side]))}
    if not sure and above & {*_SAMPLE_FACTS, "tasting", "date"}:
        # One odd row against the corner is too little: Proof or Gravity could be a sample.
        sure = {"rows"} | (headed if len(above) == 1 and not people else set())
    sides = people | (sure or headed | ({"columns"} if beside & _SAMPLE_FACTS else set()))
    return sides.pop() if len(sides) == 1 else ""


def answers(reading: Reading, label: Column) -> list[Answer]:
    return [
        Answer("tasters", [side], f"The {side} are tasters ({examples(names) or 'without names'})")
        for side, names in _names(reading, label).items()
    ]


def _names(reading: Reading, label: Column) -> dict[str, list[str]]:
    rows = [tidy(label.cells[at]) for at in reading.rows[:100]]
    sides = {"rows": rows, "columns": [one.name for one in reading.scores[:100]]}
    return {side: [name for name in some if name and role(name) != "summary"] for side, some in sides.items()}


def _headed_sides(leading: list[str], band: list[str]) -> set[str]:
    """What the headings over the rows' names and numbers, and a band over the columns, say of the tasters."""
    down, *across = re.split(r"[/\\|]", leading[0])
    sides = {{"taster": "columns", "sample": "rows"}.get(role(text) or "") for text in (*across, *band)}
    for heading in (down, *leading[1:]):
        if role(heading) == "taster" or "your" in words(heading):
            return {"rows", *filter(None, sides)}
        if role(heading) in ("maker", "style") or "glass" in words(heading) or "sample" in mentioned(heading):
            return {"columns", *filter(None, sides)}
    return set(filter(None, sides))


def _is_numbered_taster(name: str) -> bool:
    return "taster" in mentioned(name) or bool(re.fullmatch(r"J\d+", name))


def are_people(names: list[str], known: set[str]) -> bool:
    def is_person(name: str) -> bool:
        is_first_name = 0 < len(words(name)) < 3 and words(name)[0] in FIRST_NAMES
        return is_first_name or _is_numbered_taster(name) or (len(name) > 1 and name_key(name) in known)

    return 2 * sum(map(is_person, names)) >= max(len(names), 3)


def _are_samples(names: list[str]) -> bool:
    drinks = [name for name in names if "sample" in mentioned(name) or {"glass", *DRINKS} & {*words(name)}]
    return 3 * len(drinks) >= max(len(names), 4)
