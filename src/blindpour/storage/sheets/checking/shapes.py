"""Tables that are in none of the layouts. Saying so at once spares questions that could only end badly."""

import re
from collections import defaultdict

from blindpour.languages import _
from blindpour.storage.names import name_key
from blindpour.storage.sheets.cells import examples, filled, is_number, is_text, listing, number, quote
from blindpour.storage.sheets.choices import NoScores, Unreadable, with_advice
from blindpour.storage.sheets.headings import mentioned, role, speaks_of_scores, split_heading
from blindpour.storage.sheets.table import Column, Table
from blindpour.storage.sheets.vocabulary import CRITERIA

_NAMES = ("sample", "taster", "name")
_NUMBERING = re.compile(r"[ _.]?\d+$|[ _][A-Z]$")
_PLACE = re.compile(r"(\d(st|nd|rd|th)|first|second|third|fourth|fifth|best|worst)( place| choice)?", re.I)


def check(table: Table) -> None:
    """Refuse a table that has no scores, has no headings or is laid out in a way that is not read."""
    figures = [one for one in table.columns if one.kind == "numbers" and one.role != "glass"]
    if _is_headless(table):
        raise (Unreadable if len(filled(table.header)) > 2 else NoScores)(
            _(
                "The scores have no row of headings above {cell}. Add one: taster, sample "
                "and score, or the names along the top of a grid.",
                cell=quote(table.header[0]),
            ),
            "If the numbers in that row are the headings, add --tasters rows or --tasters columns.",
        )
    if attributes := _attribute_rows(table):
        raise Unreadable(
            with_advice(_("Each sample seems to have several rows ({names}).", names=attributes))
        )
    has_scores = figures or any(one.role == "score" for one in table.columns)
    if not has_scores or _holds_guesses(table) or _holds_picks(table, figures):
        headings = listing(one.title for one in table.columns if one.heading or not any(table.header))
        cause = _("No scores were found under {columns}, only names, picks or words.", columns=headings)
        raise NoScores(with_advice(cause))
    if names := _paired_columns(table):
        cause = _("Each row seems to hold several scores, of what {columns} name.", columns=names)
        raise Unreadable(with_advice(cause))


def _holds_guesses(table: Table) -> bool:
    """Whether most cells name one of the headings."""
    headings = {name_key(heading) for heading in table.header} - {""}
    cells = [name_key(cell) for row in table.rows[:10] for cell in row[:50] if cell]
    return 2 * sum(cell in headings and not cell.isdigit() for cell in cells) > len(cells)


def _holds_picks(table: Table, figures: list[Column]) -> bool:
    """Whether each taster names a different glass for 1st, 2nd and so on, along a row or down a column."""
    names = [one.cells for one in table.columns if one.kind == "text"]
    places, ballots = [one.heading for one in figures], [one.cells[:200] for one in figures]
    if len(names) == 1 and _PLACE.fullmatch(names[0][0]):
        places = names[0]
    else:
        ballots = list(map(list, zip(*ballots, strict=True)))
    are_places = len(places) > 1 and all(map(_PLACE.fullmatch, places))
    return are_places and all(len(picks) == len(set(picks)) for picks in map(filled, ballots))


def _is_headless(table: Table) -> bool:
    """Whether the first row has a name, no known heading, and numbers unlike those on glasses."""
    bare = [heading for heading in table.header[1:] if not any(map(str.isalpha, heading))]
    figures = [value for value in map(number, bare) if value is not None]
    if not figures or not table.header[0] or any(map(role, table.header)):
        return False
    are_glasses = len(set(figures)) == len(figures) > 1 and not any(value % 1 for value in figures)
    return not are_glasses or (figures != sorted(figures) and max(figures) < 100)


def _attribute_rows(table: Table) -> str:
    """What a grid's rows are, if they go round and round through things such as Aroma, Taste and Comment."""
    if table.having("timestamp", "tasting", "date") or (table.having("taster") and table.having("sample")):
        return ""
    texts = [one for one in table.columns[:30] if one.kind == "text" and one.role != "note"]
    named = [
        one for one in table.columns if not (one.role or speaks_of_scores(split_heading(one.heading)[0]))
    ]
    for column in (one for one in texts if named and one.role not in _NAMES and all(one.names[1:])):
        rows = _rows_of_scores(column, named[-1])
        scored = [one for one in named if len(rows) > 1 and is_number(one.cells[rows[0]])]
        is_once = any(one.variety > 0.7 * len(table.rows) for one in texts if one not in scored)
        if len(scored) > 1 and column.variety > 1 and not is_once:
            return examples(column.cells)
    return ""


def _rows_of_scores(column: Column, beside: Column) -> list[int]:
    """Those with a word for scores in it, or all of numbers if it plainly says what each row holds."""
    rows = list(zip(column.keys[:200], beside.cells, strict=False))
    of_words, of_numbers = ({key for key, cell in rows if holds(cell)} for holds in (is_text, is_number))
    is_plain = name_key(column.heading) in CRITERIA or (of_words and of_words.isdisjoint(of_numbers))
    scored = of_numbers if is_plain else set()
    return [at for at, (key, _cell) in enumerate(rows) if key in scored or speaks_of_scores(column.cells[at])]


def _paired_columns(table: Table) -> str:
    """Columns of recurring names with a column of scores each: "Beer 1" and "Beer 2", "White" and "Red"."""
    columns = table.columns[:100]
    scored = {one.index: one.heading for one in columns if one.kind == "numbers"}
    alike: dict[str, list[Column]] = defaultdict(list)
    for column in (one for one in columns if one.kind == "text" and one.heading):
        stem = _NUMBERING.sub("", column.heading)
        if role(stem) in _NAMES or any(heading.startswith(column.heading) for heading in scored.values()):
            alike[stem].append(column)
        following = _NUMBERING.sub("", scored.get(column.index + 1, "").replace(column.heading, ""))
        if mentioned(column.heading) <= {"sample"} and role(following) in ("score", "note"):
            alike[name_key(following)].append(column)
    for first, *others in alike.values():
        is_shared = any({*first.keys} & {*one.keys} - {""} for one in others)
        is_repeated = any(
            one.index - 1 in scored and 1 < one.variety <= 0.7 * len(table.rows) for one in others
        )
        if len(others) < len(scored) and (is_shared or is_repeated):
            return listing(one.title for one in (first, *others))
    return ""
