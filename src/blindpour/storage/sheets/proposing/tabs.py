"""A tab for each taster, or for each sample."""

from blindpour.storage.sheets.cells import examples
from blindpour.storage.sheets.checking.overviews import is_overview
from blindpour.storage.sheets.choices import TAB, Ambiguous, Answer, Choices
from blindpour.storage.sheets.finding.parts import stack
from blindpour.storage.sheets.headings import is_default_tab, names_a_tasting
from blindpour.storage.sheets.proposing import sides
from blindpour.storage.sheets.proposing.orientation import are_people
from blindpour.storage.sheets.table import Column, Table


def join_tabs(tables: list[Table], choices: Choices) -> list[Table]:
    """The tables, with those that are each one taster's or one sample's card stacked into one."""
    cards = [table for table in tables if table.tab and not is_overview(table.tab)]
    if len({table.tab for table in cards}) < 2 or TAB in choices.tasting_column:
        return tables
    outlines = {table: sides.outline(table, Choices()) for table in cards}
    labels = {table: label[0] for table, (label, series) in outlines.items() if label and series.names}
    cards = list(labels)
    if TAB not in (*choices.taster_column, *choices.sample_column):
        cards = [table for table in cards if len(table.having("taster", "sample", "name")) < 2]
        unnamed = [table for table in cards if not outlines[table][1].is_wide]
        if len({table.tab for table in unnamed}) > 1:
            cards = unnamed
        elif choices.tasters or choices.taster_column or not _are_alike(cards, labels):
            return tables
        roles = {labels[table].role for table in cards}
        is_plain = cards is unnamed and roles in ({"sample"}, {"glass"}, {"taster"})
        if not (is_plain and _share_names(cards, labels)) or any(names_a_tasting(one.tab) for one in cards):
            tabs = examples(table.tab for table in cards)
            answers = [
                Answer(f"{side}_column", [TAB], f"A {side}") for side in ("taster", "sample", "tasting")
            ]
            raise Ambiguous(f"What does each tab ({tabs}) stand for?", answers)
        heading = "Sample" if roles == {"taster"} else "Taster"
    else:
        heading = "Taster" if TAB in choices.taster_column else "Sample"
    return [stack(cards, heading), *(table for table in tables if table not in cards)] if cards else tables


def _are_alike(tables: list[Table], labels: dict[Table, Column]) -> bool:
    """The same names and headings in every tab could be one flight on several nights, or everyone's cards."""
    if len(tables) < 2 or is_default_tab((first := tables[0]).tab) or are_people(first.header[1:], set()):
        return False
    if any(table.header != first.header or names_a_tasting(table.tab) for table in tables):
        return False
    return _share_names(tables, labels) and not (labels[first].is_code and any(map(str.isdigit, first.tab)))


def _share_names(tables: list[Table], labels: dict[Table, Column]) -> bool:
    names = set(labels[tables[0]].keys)
    return all(2 * len(names.intersection(labels[table].keys)) > len(names) for table in tables)
