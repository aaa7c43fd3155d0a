"""A tab for each taster, or for each sample."""

from blindpour.storage.sheets.cells import examples
from blindpour.storage.sheets.checking.overviews import is_overview
from blindpour.storage.sheets.choices import TAB, Ambiguous, Answer, Choices
from blindpour.storage.sheets.finding.parts import stack
from blindpour.storage.sheets.headings import is_default_tab, is_first_name, names_a_tasting
from blindpour.storage.sheets.proposing import grid
from blindpour.storage.sheets.table import Table


def join_tabs(tables: list[Table], choices: Choices) -> list[Table]:
    """The tables, with those that are each one taster's or one sample's card stacked into one."""
    cards = [table for table in tables if table.tab and not is_overview(table.tab)]
    if len({table.tab for table in cards}) < 2 or TAB in choices.tasting_column:
        return tables
    outlines = {table: grid.outline(table, Choices()) for table in cards}
    cards = [table for table in cards if outlines[table][0] and outlines[table][1].names]
    if TAB not in (*choices.taster_column, *choices.sample_column):
        cards = [table for table in cards if len(table.having("taster", "sample", "name")) < 2]
        unnamed = [table for table in cards if not outlines[table][1].is_wide]
        if len({table.tab for table in unnamed}) > 1:
            cards = unnamed
        elif len(cards) < 2 or not _are_alike(cards, outlines[cards[0]][0][0].index):
            return tables
        if not unnamed and (choices.tasters or choices.taster_column):
            return tables
        roles = {outlines[table][0][0].role for table in cards}
        is_plain = len(unnamed) > 1 and roles in ({"sample"}, {"glass"}, {"taster"})
        if not is_plain or any(names_a_tasting(table.tab) for table in cards):
            tabs = examples(table.tab for table in cards)
            sides = ("taster", "sample", "tasting")
            answers = [Answer(f"{side}_column", [TAB], f"A {side}") for side in sides]
            raise Ambiguous(f"What does each tab ({tabs}) stand for?", answers)
        heading = "Sample" if roles == {"taster"} else "Taster"
    else:
        heading = "Taster" if TAB in choices.taster_column else "Sample"
    return [stack(cards, heading), *(table for table in tables if table not in cards)] if cards else tables


def _are_alike(tables: list[Table], label: int) -> bool:
    """The same names and headings in every tab could be one flight on several nights, or everyone's cards."""
    first = tables[0]
    if any(table.header != first.header or names_a_tasting(table.tab) for table in tables):
        return False
    if any(is_first_name(heading) for heading in first.header) or is_default_tab(first.tab):
        return False
    if first.columns[label].is_code and any(letter.isdigit() for letter in first.tab):
        return False
    names = set(first.columns[label].keys)
    return all(2 * len(names.intersection(table.columns[label].keys)) > len(names) for table in tables)
