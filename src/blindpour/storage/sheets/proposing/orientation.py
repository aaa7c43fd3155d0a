"""Which way round a grid is. No data can tell that, so here alone it matters what the names look like."""

import re

from blindpour.languages import _
from blindpour.storage.names import name_key
from blindpour.storage.sheets.cells import examples, tidy
from blindpour.storage.sheets.choices import Choices, ask
from blindpour.storage.sheets.headings import mentioned, names_a_tasting, role, words
from blindpour.storage.sheets.reading import Reading
from blindpour.storage.sheets.table import Column
from blindpour.storage.sheets.vocabulary import DRINKS, FIRST_NAMES, GLASSES, YOUR

_SAMPLE_FACTS = {"style", "origin", "price", "maker", "vintage", "fact"}
_OTHER = {"rows": "columns", "columns": "rows"}


def orient(reading: Reading, label: list[Column], choices: Choices, known: set[str]) -> None:
    """Give the rows' names to one side and the headings to the other. Asks unless all the signs agree."""
    tasters = choices.tasters or ("columns" if choices.sample_column else "rows")
    if label and not (choices.tasters or choices.taster_column or choices.sample_column):
        rows = [tidy(label[0].cells[at]) for at in reading.rows[:100]]
        names = {"rows": rows, "columns": [one.name for one in reading.scores[:100]]}
        names = {
            side: [one for one in some if one and role(one) != "summary"] for side, some in names.items()
        }
        if len(signs := _signs(reading, label[0], names, known)) != 1:
            labels = {
                "rows": _("The rows are tasters ({names})", names=examples(names["rows"])),
                "columns": _("The columns are tasters ({names})", names=examples(names["columns"])),
            }
            # What a sheet describes in further columns is more often its samples than its tasters.
            if any(
                one not in label and not mentioned(one.heading) & {"note", "summary"}
                for one in reading.spare_columns()
            ):
                labels = dict(reversed(labels.items()))
            raise ask(_("Who are the tasters: the rows or the columns?"), "tasters", labels)
        tasters = signs.pop()
    if tasters == "rows":
        reading.taster, reading.across = label, "samples"
    else:
        reading.sample, reading.across = label, "tasters"


def _signs(reading: Reading, label: Column, names: dict[str, list[str]], known: set[str]) -> set[str]:
    """Where the tasters seem to be. The corner counts least, as it may name the row or the column."""
    beside = {one.role for one in reading.spare_columns() if one is not label}
    above = reading.detail_rows.keys() & {*_SAMPLE_FACTS, "sample", "tasting", "date"}
    people = {side for side in _OTHER if are_people(names[side], known)}
    people = people if len(people) == 1 else set()
    drinks = {_OTHER[side] for side in _OTHER if _are_samples(names[side])}
    strong = drinks if len(drinks) == 1 else set()
    if beside & {"timestamp", "person"} or len(above) > 1 or "sample" in above:
        strong.add("rows")
    strong |= {side for side in people if all(map(_is_numbered_taster, names[side]))}
    weak = _corner(reading, label) | ({"columns"} if beside & _SAMPLE_FACTS else set())
    if any(all(map(_is_a_time, names[side])) for side in _OTHER):  # rounds or years, and nobody's names
        return set()
    return people | (strong or weak | ({"rows"} if above else set()))


def _corner(reading: Reading, label: Column) -> set[str]:
    """What the headings over the rows' names and numbers, and a band over the columns, say of the tasters."""
    down, *across = re.split(r"[/\\|]", label.heading)
    sides = {"taster": "columns", "sample": "rows"}
    signs = {sides[says] for says in map(role, (*across, *reading.table.titles[-1:])) if says in sides}
    for heading in (down, *reading.table.header[: label.index]):
        if role(heading) == "taster" or YOUR.intersection(words(heading)):
            return {"rows", *signs}
        if role(heading) in ("maker", "style") or _is_of_a_sample(heading):
            return {"columns", *signs}
    return signs


def _is_of_a_sample(text: str) -> bool:
    return "sample" in mentioned(text) or not GLASSES.isdisjoint(words(text))


def _is_a_time(name: str) -> bool:
    return names_a_tasting(name) or bool(re.fullmatch(r"(19|20)\d\d", name))


def _is_numbered_taster(name: str) -> bool:
    return "taster" in mentioned(name) or bool(re.fullmatch(r"J\d+", name))


def are_people(names: list[str], known: set[str]) -> bool:
    def is_person(name: str) -> bool:
        is_first_name = 0 < len(words(name)) < 3 and words(name)[0] in FIRST_NAMES
        return is_first_name or _is_numbered_taster(name) or (len(name) > 1 and name_key(name) in known)

    return 2 * sum(map(is_person, names)) >= max(len(names), 3)


def _are_samples(names: list[str]) -> bool:
    drinks = [name for name in names if _is_of_a_sample(name) or DRINKS.intersection(words(name))]
    return 3 * len(drinks) >= max(len(names), 4)
