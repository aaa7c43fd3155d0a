"""Whether a table has a row a score, and then which column holds what."""

from blindpour.storage.sheets.cells import is_blank, is_text, quote
from blindpour.storage.sheets.choices import Ambiguous, Choices, NoScores
from blindpour.storage.sheets.entries import Occasion, Pour
from blindpour.storage.sheets.headings import is_aspect, is_first_name, mentioned, role, words
from blindpour.storage.sheets.table import Table, content, fill_down, is_code, letter
from blindpour.storage.sheets.vocabulary import RANKS, VERDICTS
from blindpour.storage.sheets.writer import REQUIRED_COLUMNS

_USED = {*Occasion.__struct_fields__, *Pour.__struct_fields__, "taster", "note"}
_SAMPLED_ROWS = 5000


def long_columns(table: Table, choices: Choices) -> dict[str, int] | None:
    """The index of each role, or None for a grid."""
    if table.is_export:
        return {name: table.header.index(name) for name in REQUIRED_COLUMNS if name in table.header}
    roles = [role(heading) for heading in table.header]
    kinds = [content(table.column(index)) for index in range(len(roles))]
    numeric = [
        index
        for index, found in enumerate(roles)
        if found == "score"
        or (kinds[index] == "numbers" and is_text(table.header[index]) and found in (None, "note", "summary"))
    ]
    if not numeric or not (labels := _find_labels(table, roles, kinds, numeric, choices)):
        return None
    columns = {**labels, "score": _find_score(table, numeric, choices)}
    if RANKS.intersection(words(table.header[columns["score"]])):
        raise NoScores(
            f"{table.describe(columns['score'])} holds ranks, not scores in which higher is better."
        )
    for index, found in enumerate(roles):
        if found in ("sample", "glass") and is_code(table.column(index)):
            is_row_number = len(set(table.column(index))) == len(table.rows)
            found = None if is_row_number else "glass"
        if found in _USED and index not in columns.values():
            columns.setdefault(found, index)
    unused = [index for index, kind in enumerate(kinds) if kind != "empty" and index not in columns.values()]
    table.left_out("as not scores", [table.describe(index) for index in unused])
    return columns


def _find_labels(
    table: Table, roles: list[str | None], kinds: list[str], numeric: list[int], choices: Choices
) -> dict[str, int] | None:
    def having(*wanted: str | None) -> list[int]:
        found = (index for name in wanted for index, has in enumerate(roles) if has == name)
        return [index for index in found if kinds[index] != "empty" and index not in numeric]

    unknown = [index for index in having(None) if kinds[index] == "text"]
    tasters = _names_first(table, having("taster"))
    samples = _names_first(table, having("sample"))
    tasters = tasters or [index for index in unknown if "taster" in mentioned(table.header[index])]
    samples = samples or [index for index in unknown if "sample" in mentioned(table.header[index])]
    if choices.taster_column:
        tasters = [_chosen(table, choices.taster_column)]
    if tasters and samples and tasters[0] != samples[0] and ("score" in roles or len(numeric) == 1):
        return {"taster": tasters[0], "sample": samples[0]}

    # Without plain headings, it takes two columns in which each name meets several of the other's.
    unnamed = [*having("name"), *unknown][:5]
    described = [index for index in having("maker", "style") if kinds[index] == "text"]
    for taster in tasters[:1] or [*unnamed, *having("person", "glass")]:
        for sample in [at for at in samples[:1] if at != taster] or [*unnamed, *having("glass"), *described]:
            if taster == sample or not _are_crossed(table, roles, taster, sample):
                continue
            is_plain = samples and (tasters or roles[taster] == "name")
            if len(numeric) > 1 and not is_plain and not any(is_aspect(table.header[at]) for at in numeric):
                continue
            if not tasters and not samples and roles[sample] not in ("glass", "maker", "style"):
                taster, sample = _tell_apart(table, taster, sample)
            return {"taster": taster, "sample": sample}
    if len(numeric) == 1 and roles[numeric[0]] == "score":
        if (named := having("name")) and (tasters or samples):
            return {"taster": (tasters or named)[0], "sample": (samples or named)[0]}
        missing = "sample" if tasters else "taster"
        raise NoScores(f"There is no {missing} column. The headings should be taster, sample and score.")
    return None


def _names_first(table: Table, columns: list[int]) -> list[int]:
    return sorted(columns, key=lambda index: is_code(table.column(index)))


def _are_crossed(table: Table, roles: list[str | None], first: int, second: int) -> bool:
    grouping = [index for index, found in enumerate(roles) if found in ("tasting", "date")]
    columns = [fill_down(table.column(index)[:_SAMPLED_ROWS]) for index in (first, second, *grouping)]
    rows = [row for row in zip(*columns, strict=True) if not is_blank(row[0]) and not is_blank(row[1])]
    pairs = set(rows)
    firsts, seconds = ({(row[side], *row[2:]) for row in pairs} for side in (0, 1))
    return len(pairs) > 0.6 * len(rows) and max(len(firsts), len(seconds)) < 0.9 * len(pairs)


def _tell_apart(table: Table, *pair: int) -> tuple[int, int]:
    """Which of two columns holds the tasters, and which the samples."""
    names = {index: set(table.column(index)) for index in pair}
    people = [index for index in pair if 2 * sum(map(is_first_name, names[index])) >= len(names[index])]
    if len(people) != 1:
        answers = {letter(index): table.describe(index) for index in pair}
        raise Ambiguous("Which column holds the tasters?", "taster_column", answers)
    return people[0], sum(pair) - people[0]


def _find_score(table: Table, numeric: list[int], choices: Choices) -> int:
    if choices.score_column:
        return _chosen(table, choices.score_column)
    named = [index for index in numeric if role(table.header[index]) == "score"]
    verdicts = [index for index in numeric if VERDICTS.issuperset(words(table.header[index]))]
    plain = [index for index in numeric if role(table.header[index]) != "summary"]
    for candidates in (named, verdicts if len(plain) > 1 else plain, numeric):
        if len(candidates) == 1:
            return candidates[0]
    answers = {letter(index): table.describe(index) for index in (named or numeric)[:20]}
    raise Ambiguous("Which column holds the scores to rank by?", "score_column", answers)


def _chosen(table: Table, name: str) -> int:
    # An answer is a letter, even if that letter is also some other column's heading.
    lettered = [index for index in range(len(table.header)) if letter(index) == name]
    if not (found := lettered or table.find(name)):
        raise NoScores(f"There is no column {quote(name)}.")
    return found[0]
