"""Which way round a grid is."""

import re

from blindpour.storage.names import name_key
from blindpour.storage.sheets.cells import listing, quote
from blindpour.storage.sheets.choices import Ambiguous
from blindpour.storage.sheets.headings import is_first_name, mentioned, role, words
from blindpour.storage.sheets.vocabulary import DRINKS

SAMPLE_FACTS = frozenset({"style", "origin", "price", "maker", "vintage", "fact"})


def tasters_by_content(
    rows: list[str], columns: list[str], row_facts: set[str], column_facts: set[str], known: set[str]
) -> set[str]:
    """The sides that the names, and the facts beside them, point to. `known` tasters are from other tabs."""
    sides = set()
    for side, other, names, other_names in (
        ("rows", "columns", rows, columns),
        ("columns", "rows", columns, rows),
    ):
        if _are_people(names, known) and not _are_people(other_names, known):
            sides.add(side)
        if _are_samples(names) and not _are_samples(other_names):
            sides.add(other)
    if sides:
        return sides
    if column_facts & {"timestamp", "person"}:
        return {"rows"}
    # A column of prices describes the rows, which are therefore samples.
    return {side for side, facts in (("columns", column_facts), ("rows", row_facts)) if facts & SAMPLE_FACTS}


def tasters_by_headings(corner: str, band: list[str]) -> set[str]:
    """The sides that the heading over the rows' names, or a band over the columns, points to."""
    down, *across = re.split(r"[/\\|]", corner)
    sides = {{"taster": "rows", "sample": "columns", "glass": "columns"}.get(role(down) or "")}
    if "your" in words(down):
        sides.add("rows")
    sides |= {{"taster": "columns", "sample": "rows"}.get(role(text) or "") for text in (*across, *band)}
    return {side for side in sides if side}


def ask(rows: list[str], columns: list[str], tab: str) -> Ambiguous:
    def examples(names: list[str]) -> str:
        return listing([quote(name) for name in names[:2]]) + ("…" if len(names) > 2 else "")

    return Ambiguous(
        f"Who are the tasters{f' in the tab {quote(tab)}' if tab else ''}: the rows or the columns?",
        "tasters",
        {"rows": examples(rows), "columns": examples(columns)},
    )


def _are_people(names: list[str], known: set[str]) -> bool:
    def is_person(name: str) -> bool:
        numbered = "taster" in mentioned(name) or re.fullmatch(r"J\d+", name)
        return bool(numbered) or is_first_name(name) or (len(name) > 2 and name_key(name) in known)

    return 2 * sum(map(is_person, names[:100])) >= max(len(names[:100]), 3)


def _are_samples(names: list[str]) -> bool:
    def is_sample(name: str) -> bool:
        return "sample" in mentioned(name) or not {"glass", *DRINKS}.isdisjoint(words(name))

    return 3 * sum(map(is_sample, names[:100])) >= max(len(names[:100]), 4)
