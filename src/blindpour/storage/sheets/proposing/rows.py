"""What each row holds: scores, details of a grid's columns, a summary, or nothing."""

from blindpour.languages import N_, _
from blindpour.storage.sheets.cells import filled, is_blank, is_number, is_text, number, quote, tidy
from blindpour.storage.sheets.checking.line import look_like
from blindpour.storage.sheets.choices import Choices, Unreadable
from blindpour.storage.sheets.headings import GROUP, is_initials, is_summary, names_a_tasting, role
from blindpour.storage.sheets.reading import Reading
from blindpour.storage.sheets.table import Column, Table, fill_down

_NAMES = ("sample", "taster", "name")
_NO_DETAILS = (None, "summary", "score", "measure", *_NAMES)


def _scored_rows(reading: Reading) -> set[int]:
    scored: set[int] = set()
    for scores in reading.scores:
        cells = scores.columns[0].cells
        scored.update([at for at in reading.rows if at not in scored and is_number(cells[at])])
        if len(scored) == len(reading.rows):
            break
    return scored


def lift_details(reading: Reading, label: list[Column], choices: Choices) -> None:
    """Take out the rows above and below a grid's scores that describe its columns, as "Style" does."""
    table, scored = reading.table, _scored_rows(reading)
    corner, found = label[0].index if label else 0, reading.detail_rows
    for band in table.above:
        row = [*band, *[""] * len(table.header)]
        cells = filled(row[corner + 1 :])
        says = role(row[corner]) if row[corner] else "tasting" if all(map(names_a_tasting, cells)) else None
        if says in ("tasting", "date") and len(cells) > 1 and not any(map(role, cells)):
            found[says] = fill_down(row)
    plain = [at for at in scored if not role(table.rows[at][corner])] or [0]
    first, last, kept = min(plain), max(plain), []
    for at, row in enumerate(table.rows):
        says = None if first <= at <= last or is_initials(row[corner]) else role(row[corner])
        if says == "price" and row[corner].isalpha() and choices.doubtful != "skip":  # a surname too
            says = None if look_like(row, table.rows[first] + table.rows[last]) else says
        may_give_names = at < first and at not in scored and (says in _NAMES or not row[corner])
        if may_give_names and _gives_names(reading, at):
            found[says or "name"] = row
            for scores in reading.scores:
                scores.name = tidy(row[scores.columns[0].index])
        elif says and says not in _NO_DETAILS and (at not in scored or _are_facts(says, row, at < first)):
            found.setdefault(says, fill_down(row) if says in ("tasting", "date") else row)
            if says == "fact":
                reading.leave_out(N_("Left out as not scores: {names}."), [quote(row[corner])])
        else:
            kept.append(at)
    reading.rows = kept


def _are_facts(says: str, row: list[str], is_above: bool) -> bool:
    """Whether numbers suit this role. If not, the row is of a taster called Cook or a port called Vintage."""
    if says in ("date", "vintage") and any((number(cell) or 0) > 1000 for cell in row):
        return True
    return says in ("price", "fact", "glass", "scale", GROUP) or (is_above and says in ("tasting", "date"))


def _gives_names(reading: Reading, at: int) -> bool:
    """Whether the row has a different name for each of a grid's numbered columns."""
    names = {one.columns[0].cells[at] for one in reading.scores if not is_summary(one.name)}
    numbered = [one for one in reading.scores if one.name[-1:].isdigit() or len(one.name.split(" ")[-1]) == 1]
    return len(names) == len(numbered) and all(map(is_text, names))


def keep(reading: Reading, label: list[Column]) -> None:
    """Drop summaries and footnotes. A row without scores stays if it may name a sample, or hold a fault."""
    table, scored = reading.table, _scored_rows(reading)
    if table.is_stacked and (lost := {row[-1] for row in table.rows} - {table.rows[at][-1] for at in scored}):
        title = reading.scores[0].columns[0].title
        cause = _("The tab {tab} has no scores under {column}.", tab=quote(min(lost)), column=title)
        raise Unreadable(cause, "Give all tabs the same headings, or leave it out with --ignore.")
    names = {name for column in label for name in set(column.cells)}
    totals = {name for name in names if is_summary(name) or _is_subtotal(name, names)}
    suspects = totals.union(filter(is_blank, names))
    # A name alone in its row is a title such as "Whites", if the rows begin with one or others have details.
    details = [
        one for one in reading.spare_columns() if one not in label and all(one.cells[at] for at in scored)
    ]
    has_titles = any(one.kind == "text" for one in details) or any(
        _is_lone(table, at) for at in reading.rows[:1]
    )
    kept: list[int] = []
    summaries, unused = [], []
    for at, *own in zip(
        reading.rows, *(map(one.cells.__getitem__, reading.rows) for one in label), strict=True
    ):
        if not suspects.isdisjoint(own):  # Total is often typed in the first column, wherever the names are
            beside = [] if all(map(tidy, own)) else filter(is_summary, filled(table.rows[at]))
            if said := [*totals.intersection(own), *beside]:
                summaries.append(quote(min(said)))
                continue
        if at in scored or (
            not (has_titles and _is_lone(table, at)) and _is_entry(reading, at, own, kept, names)
        ):
            kept.append(at)
        elif cells := filled([*own, *table.rows[at]]):
            unused.append(quote(cells[0]))
    reading.rows = kept
    reading.leave_out(N_("Left out as summaries: {names}."), summaries)
    reading.leave_out(N_("Left out as holding no scores: {names}."), unused)


def _is_lone(table: Table, at: int) -> bool:
    return len(filled(table.rows[at])) == 1


def _is_subtotal(name: str, names: set[str]) -> bool:
    """Whether it is the "Ann Total" that a spreadsheet puts under Ann's rows."""
    start, _space, end = name.rpartition(" ")
    return bool(start) and start in names and role(end) == "summary"


def _is_entry(reading: Reading, at: int, own: list[str], kept: list[int], names: set[str]) -> bool:
    """Whether a row without a number is still somebody's or something's. Words in it are then a fault."""
    table = reading.table
    if reading.sample:  # a list
        return len(filled(table.rows[at])) > 1 and bool(reading.sample[0].keys[at])
    texts = {tidy(cell) for one in reading.scores if is_text(cell := one.columns[0].cells[at])}
    name = " ".join(filled(own))
    is_name = name[:1].isalnum() and len(name.split()) < 5 and not {":", "?"} & {*name}
    adjoins = table.numbers[at] == table.numbers[kept[-1]] + 1 if kept else not texts
    return is_name and adjoins and not any(text in names or text in table.header for text in texts)
