"""A tab for each taster, or for each sample."""

from collections import Counter
from dataclasses import replace

from blindpour.languages import _
from blindpour.storage.names import name_key
from blindpour.storage.sheets import limits
from blindpour.storage.sheets.cells import examples
from blindpour.storage.sheets.choices import TAB, Ambiguous, Answer, Choices
from blindpour.storage.sheets.headings import is_default_tab, is_overview, names_a_tasting
from blindpour.storage.sheets.proposing.orientation import are_people
from blindpour.storage.sheets.proposing.series import read_series
from blindpour.storage.sheets.proposing.sides import label_columns
from blindpour.storage.sheets.table import Column, Table


def join_tabs(tables: list[Table], choices: Choices) -> list[Table]:
    """The tables, with those that are each one taster's or one sample's card stacked into one."""
    cards = [table for table in tables if table.tab and not is_overview(table.tab)]
    if _count_tabs(cards) < 2 or TAB in choices.tasting_column:
        return tables
    series = {table: read_series(table, [], Choices()) for table in cards}
    labels = {table: label_columns(table, series[table]) for table in cards}
    cards, heading = [table for table in cards if series[table].names and labels[table]], TAB
    if TAB not in (*choices.taster_column, *choices.sample_column):
        cards = [table for table in cards if len(table.having("taster", "sample", "name")) < 2]
        one_sided = [table for table in cards if not series[table].is_wide]
        if _count_tabs(one_sided) > 1:  # beside these, a lone column is a score whatever its heading
            cards = one_sided = [one for one in cards if one in one_sided or len(series[one].names) == 1]
        if _count_tabs(cards) < 2 or (choices.taster_column and choices.sample_column):
            return tables
        are_alike, role = _are_alike(cards, [labels[table][0] for table in cards]), labels[cards[0]][0].role
        if cards is one_sided and are_alike and role in ("sample", "glass", "taster"):
            heading = "Sample" if role == "taster" else "Taster"
        elif cards is one_sided or (are_alike and _may_be_cards(cards, choices)):
            sides = {
                "taster_column": _("A taster"),
                "sample_column": _("A sample"),
                "tasting_column": _("A tasting"),
            }
            question = _("What does each tab ({names}) stand for?", names=examples(one.tab for one in cards))
            raise Ambiguous(question, [Answer(option, [TAB], label) for option, label in sides.items()])
        else:
            return tables
    stacked = set(cards)
    return [_stack(cards, heading), *(table for table in tables if table not in stacked)] if cards else tables


def _count_tabs(tables: list[Table]) -> int:
    return len({table.tab for table in tables})


def _are_alike(tables: list[Table], labels: list[Column]) -> bool:
    """Whether their rows have mostly the same names, in tabs that are not named as tastings."""
    names = set(labels[0].keys)
    share_names = all(2 * len(names.intersection(label.keys)) > len(names) for label in labels)
    return share_names and not any(names_a_tasting(one.tab) or is_default_tab(one.tab) for one in tables)


def _may_be_cards(grids: list[Table], choices: Choices) -> bool:
    """Whether the headings, the same in every tab, may be things that were scored and not names."""
    header = grids[0].header
    is_settled = choices.tasters or choices.taster_column or are_people(header[1:], set())
    return not is_settled and all(one.header == header and not one.tab[-1].isdigit() for one in grids)


def _stack(tables: list[Table], heading: str) -> Table:
    """One table, with the tabs' names in a last column. Several cards in a tab are several tastings."""
    places = {table: _places(table) for table in tables}
    headings = {key: table.header[at] for table in tables for key, at in places[table].items()}
    limits.check_cells(len(headings) * sum(len(table.rows) for table in tables))
    are_tastings = len(tables) > _count_tabs(tables)
    rows, numbers = [], [number for table in tables for number in table.numbers]
    for table in tables:
        own = [places[table].get(key) for key in headings]
        added = ["".join(table.titles[-1:]), table.tab] if are_tastings else [table.tab]
        rows += [[*("" if at is None else row[at] for at in own), *added] for row in table.rows]
    header = [*headings.values(), *["tasting"] * are_tastings, heading]
    above = [row for row in tables[0].above if all(row in table.above for table in tables)]
    return replace(tables[0], tab="", above=above, header=header, rows=rows, numbers=numbers, is_stacked=True)


def _places(table: Table) -> dict[tuple[str, int], int]:
    """Each column's index, by what it is and how often that came before: one's Score is another's Rating."""
    places = {}
    times: Counter[str] = Counter()
    scored = list(read_series(table, [], Choices()).names)
    for column in table.columns:
        is_only = column.role in ("taster", "sample", "score") and len(table.having(column.role)) == 1
        key = f"the {column.role}" if is_only else name_key(column.heading)
        key = "the score" if scored == [column] else key
        places[key, times[key]] = column.index
        times[key] += 1
    return places
