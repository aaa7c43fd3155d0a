"""Which way round a grid is."""

import re

from blindpour.storage.names import name_key
from blindpour.storage.sheets.cells import examples
from blindpour.storage.sheets.choices import Answer
from blindpour.storage.sheets.headings import is_first_name, mentioned, role, words
from blindpour.storage.sheets.vocabulary import DRINKS

_SAMPLE_FACTS = {"style", "origin", "price", "maker", "vintage", "fact"}
_TASTER_FACTS = {"timestamp", "person"}
_OTHER = {"rows": "columns", "columns": "rows"}


def likely_sides(
    names: dict[str, list[str]], facts: dict[str, set[str]], headed: set[str], known: set[str]
) -> set[str]:
    """Where the tasters may be: "rows", "columns", or both or neither if the sheet does not tell.

    `names` and `facts` are those of each side, `headed` is what the headings suggest, and `known` holds the
    tasters of other tabs. The corner is the weakest sign, as it may name the row beside it or the column
    beneath it.
    """
    drinks = [side for side in _OTHER if are_samples(names[side])]
    people = {side for side in _OTHER if are_people(names[side], known)}
    people = people if len(people) == 1 else set()
    sure = {side for side in _OTHER if facts[side] & _TASTER_FACTS}
    sure |= {_OTHER[side] for side in drinks if len(drinks) == 1}
    sure |= {side for side in people if all(_is_numbered_taster(name) for name in names[side][:100])}
    if not sure and facts["columns"] & {*_SAMPLE_FACTS, "tasting", "date"}:
        # One odd row against the corner is too little: Proof or Gravity could be a sample.
        sure = {"rows"} | (headed if len(facts["columns"]) == 1 and not people else set())
    if sure:
        return sure | people
    return people | headed | ({"columns"} if facts["rows"] & _SAMPLE_FACTS else set())


def headed_sides(leading: list[str], band: list[str]) -> set[str]:
    """What the headings over the rows' names and numbers, and a band over the columns, say of the tasters."""
    down, *across = re.split(r"[/\\|]", leading[0])
    sides = {{"taster": "columns", "sample": "rows"}.get(role(text) or "") for text in (*across, *band)}
    for heading in (down, *leading[1:]):
        if role(heading) == "taster" or "your" in words(heading):
            return {"rows", *filter(None, sides)}
        if role(heading) in ("maker", "style") or "glass" in words(heading) or "sample" in mentioned(heading):
            return {"columns", *filter(None, sides)}
    return set(filter(None, sides))


def answer(side: str, names: list[str]) -> Answer:
    return Answer("tasters", [side], f"The {side} are tasters ({examples(names) or 'without names'})")


def _is_numbered_taster(name: str) -> bool:
    return "taster" in mentioned(name) or bool(re.fullmatch(r"J\d+", name))


def are_people(names: list[str], known: set[str]) -> bool:
    def is_person(name: str) -> bool:
        return _is_numbered_taster(name) or is_first_name(name) or (len(name) > 1 and name_key(name) in known)

    return 2 * sum(map(is_person, names[:100])) >= max(len(names[:100]), 3)


def are_samples(names: list[str]) -> bool:
    def is_sample(name: str) -> bool:
        return "sample" in mentioned(name) or not {"glass", *DRINKS}.isdisjoint(words(name))

    return 3 * sum(map(is_sample, names[:100])) >= max(len(names[:100]), 4)
