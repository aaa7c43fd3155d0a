"""What each role could be given to, for those who pick from a menu instead of typing an option."""

from collections.abc import Sequence

from blindpour.languages import _
from blindpour.storage.sheets.cells import examples
from blindpour.storage.sheets.choices import COLUMN_OPTIONS, NONE, TAB, Answer, Choices
from blindpour.storage.sheets.finding.files import read_tabs
from blindpour.storage.sheets.finding.ignoring import without
from blindpour.storage.sheets.finding.tables import find_tables
from blindpour.storage.sheets.headings import is_overview
from blindpour.storage.sheets.limits import MAX_UNPACKED_BYTES
from blindpour.storage.sheets.proposing import scores
from blindpour.storage.sheets.proposing.series import read_series

_MOST = 25


def role_menus(
    data: bytes, ignore: Sequence[str], encoding: str | None, most_text: int = MAX_UNPACKED_BYTES
) -> dict[str, list[Answer]]:
    """By option, the answers for the file's first table. Several for one option can be given together."""
    every_tab = read_tabs(data, encoding, most_text)
    tables = without(ignore, [table for tab in every_tab for table in find_tables(tab)], every_tab)
    if not tables:
        return {}
    table = min(tables, key=lambda table: is_overview(table.tab))
    series = read_series(table, [], Choices())
    headings = _("The headings ({names})", names=examples(series.names.values()))
    menus: dict[str, list[Answer]] = {option: [] for option in COLUMN_OPTIONS}
    if len(series.names) > 1:
        menus["taster_column"].append(Answer("tasters", ["columns"], headings))
        menus["sample_column"].append(Answer("tasters", ["rows"], headings))
    menus["taster_column"].append(Answer("taster_column", [NONE], _("None: each row is a taster of its own")))
    menus["tasting_column"].append(Answer("tasting_column", [NONE], _("One tasting")))
    tabs = list(dict.fromkeys(table.tab for table in tables))
    filled = [column for column in table.columns if column.kind != "empty"]
    for option, answers in menus.items():
        columns = sorted(filled, key=lambda column: column.kind != "text")
        if option == "score_column":
            for aspect in scores.aspects(series) if len({*series.aspects.values()}) > 1 else ():
                answers.append(aspect.answer)
            columns = [column for column in filled if column.kind == "numbers"]
        elif len(tabs) > 1:
            answers.append(Answer(option, [TAB], _("The tabs ({names})", names=examples(tabs))))
        answers += [Answer(option, [table.handle(column)], column.shown) for column in columns[:_MOST]]
        different = {(answer.option, *answer.values): answer for answer in answers}
        answers[:] = list(different.values())[:_MOST]
    return {option: answers for option, answers in menus.items() if answers}
