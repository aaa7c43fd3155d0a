"""What each column of a grid holds: the rows' names, facts about them, scores, or notes on the scores."""

from collections import Counter

from msgspec import Struct

from blindpour.storage.names import name_key
from blindpour.storage.sheets.cells import is_blank, number, quote
from blindpour.storage.sheets.choices import Ambiguous, Choices, NoScores
from blindpour.storage.sheets.headings import is_first_name, is_initials, mentioned, role, split_heading
from blindpour.storage.sheets.long_columns import is_code
from blindpour.storage.sheets.table import Table, content
from blindpour.storage.sheets.vocabulary import VERDICTS

# With numbers under it, any other known word is somebody's or something's name: Art, Guest, Coffee.
NUMERIC_FACTS = frozenset(
    {"price", "fact", "measure", "vintage", "glass", "date", "timestamp", "person", "scale"}
)


class GridColumns(Struct):
    label: int | None  # None in a form that asked for no name
    facts: dict[str, int]  # by role
    scores: dict[int, str]  # the name that each stands for
    notes: dict[int, int]  # by column of scores
    set_apart: set[int]  # columns of scores that stand or are headed unlike the rest


def grid_columns(table: Table, choices: Choices) -> GridColumns:
    roles = [role(heading) for heading in table.header]
    kinds = [content(table.column(index)) for index in range(len(roles))]
    label = _find_label(table, roles, kinds)
    numeric = [index for index, kind in enumerate(kinds) if kind == "numbers" and index != label]
    first = 0 if label is None or not numeric or label > numeric[-1] else label
    initials = 2 * sum(len(table.header[index]) < 4 for index in numeric) > len(numeric)
    facts: dict[str, int] = {}
    scores, texts, unused = [], [], []
    for index, (found, kind) in enumerate(zip(roles, kinds, strict=True)):
        is_fact = found in NUMERIC_FACTS and not (
            initials and is_initials(table.header[index]) and index > first
        )
        if index == label or (kind == "empty" and (found or not table.header[index] or index < first)):
            continue
        if kind == "text" and not found:
            texts.append(index)
        elif kind == "text" or is_fact or index < first or found == "tasting":
            facts.setdefault("glass" if found == "sample" else found or "", index)
            unused += [index] if found in (None, "fact", "measure", "summary", "score") else []
        else:
            scores.append(index)
    notes = {index: column for index in texts if (column := _noted(table, index, scores)) is not None}
    for index in texts:
        # A taster who mostly wrote words is a fault to point out, not a column to drop.
        among_scores = (scores and scores[0] < index < scores[-1]) or is_first_name(table.header[index])
        if (
            index not in notes
            and among_scores
            and any(number(cell) is not None for cell in table.column(index))
        ):
            scores = sorted([*scores, index])
        elif index not in notes:
            unused.append(index)
    table.left_out("as not scores", [table.describe(index) for index in sorted(unused)])
    names, set_apart = _name_columns(table, scores, choices)
    middle = scores[len(scores) // 2] if scores else 0
    last_fact = max((index for fact, index in facts.items() if index < middle and fact != "note"), default=0)
    set_apart |= {index for index in names if index < last_fact}
    noted = {name_key(split_heading(table.header[column])[0]): index for index, column in notes.items()}
    by_score = {index: noted[name_key(name)] for index, name in names.items() if name_key(name) in noted}
    if len(repeated := [index for index, found in enumerate(roles) if found == "note"]) > 1:
        by_score |= {index - 1: index for index in repeated if index - 1 in names}  # each headed just "Notes"
    by_score |= {column: index for index, column in notes.items() if column in names}
    return GridColumns(label, facts, names, by_score, set_apart)


def _find_label(table: Table, roles: list[str | None], kinds: list[str]) -> int | None:
    """The column with the rows' names."""
    texts = [index for index, kind in enumerate(kinds) if kind == "text"]
    named = [index for index in texts if roles[index] in ("taster", "sample", "name")]
    first_number = next(
        (at for at, kind in enumerate(kinds) if kind == "numbers" and not roles[at]), len(kinds)
    )
    leading = [index for index in texts if index < first_number]
    unknown = [
        index for index in leading if not roles[index] and "note" not in mentioned(table.header[index])
    ]
    coded = [at for at, found in enumerate(roles) if found in ("taster", "sample", "name", "glass")]
    coded = [index for index in coded if kinds[index] != "empty" and index < first_number]

    def merit(index: int) -> tuple[bool, bool]:
        cells = [cell for cell in table.column(index) if not is_blank(cell)]
        return not is_code(cells), 2 * len(set(cells)) > len(cells)

    if named and not is_code(table.column(best := max(named, key=merit))):
        return best
    if "timestamp" in roles and not named:
        return next((index for index in (*unknown, *leading) if roles[index] in (None, "person")), None)
    described = [
        index for index in leading if roles[index] in ("maker", "style", "origin", "person", "score")
    ]
    if candidates := [*named, *unknown] or coded or described:
        return max(candidates, key=merit)
    index = next((index for index, kind in enumerate(kinds) if kind != "empty"), 0)
    cells = table.column(index)
    if not table.header[index] or (len(set(cells)) == len(cells) and not is_first_name(table.header[index])):
        return index
    raise NoScores("No column names the rows. A grid needs its tasters or samples in the first column.")


def _noted(table: Table, index: int, scores: list[int]) -> int | None:
    """The column of scores that a column of text comments on."""
    name, aspect = split_heading(table.header[index])
    if role(aspect) != "note" and "note" not in mentioned(table.header[index]):
        return None
    same = (at for at in scores if name_key(split_heading(table.header[at])[0]) == name_key(name))
    nearest = min(same, key=lambda at: (abs(at - index), at), default=None)
    return index - 1 if nearest is None and index - 1 in scores else nearest


def _name_columns(table: Table, scores: list[int], choices: Choices) -> tuple[dict[int, str], set[int]]:
    """Each column's name without the words that all of them share, and those that lack these words."""
    parts = {index: split_heading(table.header[index]) for index in scores}
    parts = {index: part for index, part in parts.items() if role(part[1]) != "note"}
    counts = Counter(name_key(aspect) for _, aspect in parts.values() if aspect)
    aspects = [aspect for aspect, count in counts.items() if count > 1]
    if 2 * sum(counts[aspect] for aspect in aspects) < len(parts) or not aspects:
        return _without_question({index: table.header[index] for index in parts}), set()
    verdicts = [aspect for aspect in aspects if aspect in VERDICTS]
    chosen = name_key(choices.score_column or "")
    if chosen not in aspects:
        if len(verdicts or aspects) > 1:
            answers = {aspect: aspect.capitalize() for aspect in verdicts or aspects}
            raise Ambiguous(
                "Several things were scored. Which should rank the samples?", "score_column", answers
            )
        chosen = (verdicts or aspects)[0]
    table.left_out(f"in favour of {quote(chosen)}", [quote(aspect) for aspect in aspects if aspect != chosen])
    names = {}
    for index, (name, aspect) in parts.items():
        if name_key(aspect) == chosen or name_key(aspect) not in aspects:
            names[index] = table.header[index] if role(table.header[index]) == "summary" else name
    return names, {index for index in names if not parts[index][1]}


def _without_question(names: dict[int, str]) -> dict[int, str]:
    """Of a form's "How was it? [Stout]" and "How was it? [Pils]", the parts in brackets."""
    questions = Counter(name.partition("[")[0] for name in names.values() if name.endswith("]"))
    if len(questions) != 1 or questions.total() < 2:
        return names
    return {at: name.partition("[")[2][:-1] if name.endswith("]") else name for at, name in names.items()}
