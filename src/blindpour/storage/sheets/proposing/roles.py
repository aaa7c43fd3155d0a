"""What every layout needs: the columns that the user names, and the details beside the names."""

from blindpour.languages import _
from blindpour.storage.sheets.cells import quote
from blindpour.storage.sheets.choices import NONE, Choices, NoScores
from blindpour.storage.sheets.headings import GROUP, words
from blindpour.storage.sheets.reading import Reading
from blindpour.storage.sheets.table import Column, Table, combinations, describes

_OF_A_SAMPLE = ("style", "origin", "price", "brought_by")
_DETAILS = ("date", "timestamp", "tasting_number", "scale", "category", "anonymous", "person", "note", GROUP)


def chosen(table: Table, choices: Choices, option: str) -> list[Column]:
    """The columns that the user gave for an option."""
    names = getattr(choices, option)
    if names == (NONE,) and option in ("taster_column", "tasting_column"):
        return []
    if unknown := [name for name in names if not table.find(name)]:
        headings = ", ".join(f"{one.letter} {one.title}" for one in table.columns[:20] if one.heading)
        way_out = f"--{option.replace('_', '-')} takes a heading or a letter: {headings}."
        raise NoScores(_("There is no column {name}.", name=quote(unknown[0])), way_out)
    return list(dict.fromkeys(table.find(name)[0] for name in names))


def taken(table: Table, choices: Choices) -> list[Column]:
    """The columns that the user gave for names."""
    options = ("taster_column", "sample_column", "tasting_column")
    return [column for option in options for column in chosen(table, choices, option)]


def tasting_columns(table: Table, choices: Choices) -> list[Column]:
    if choices.tasting_column:
        return chosen(table, choices, "tasting_column")
    return [column for column in table.having("tasting") if column not in taken(table, choices)][:1]


def add_details(reading: Reading, choices: Choices, scored: list[Column]) -> None:
    """Give roles to the spare columns that say more about a row."""
    table, rows, found = reading.table, reading.rows, reading.details
    spare = set(reading.spare_columns()).difference(scored)
    for column in table.having(*_DETAILS, "maker", "vintage", *_OF_A_SAMPLE):
        if column in spare and column.role and not (column.role == "note" and reading.across):
            found.setdefault(column.role, column)
    if "maker" in found and "brewer" in words(found["maker"].heading):
        found.setdefault("brought_by", found["maker"])
    for role in found.keys() & {"date", "tasting_number"}:
        if choices.tasting_column and not describes(found[role], reading.tasting, rows):
            del found[role]  # only what the user named may split the tastings
    pour = [*reading.sample, *reading.occasion]
    for role in found.keys() & _OF_A_SAMPLE if reading.sample else ():
        given = [at for at in rows if found[role].keys[at]]
        if combinations([found[role], *pour], given) > 1.5 * combinations(pour, given):
            del found[role]  # the rows of one sample disagree, so these are the tasters' guesses
    for column in table.having("glass", "sample") if reading.sample else ():
        # Neither a row number nor a serving order of each taster's own names a glass.
        is_code = column in spare and column.is_code and (reading.across or column.variety < len(rows))
        if is_code and all(describes(name, [column, *reading.occasion], rows) for name in reading.sample):
            found.setdefault("glass", column)
