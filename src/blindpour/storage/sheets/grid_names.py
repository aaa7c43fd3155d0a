"""The names in a grid's headings: "Ann score" is Ann, and "Notes on Stout" goes with Stout."""

import re
from collections import Counter

from blindpour.storage.names import name_key
from blindpour.storage.sheets.cells import quote
from blindpour.storage.sheets.choices import Ambiguous, Choices
from blindpour.storage.sheets.headings import mentioned, role, split_heading
from blindpour.storage.sheets.table import Table
from blindpour.storage.sheets.vocabulary import VERDICTS


def name_columns(table: Table, scores: list[int], choices: Choices) -> tuple[dict[int, str], set[int]]:
    """Each column's name without the words that they share, and the columns headed unlike the rest."""
    parts = {index: split_heading(table.header[index]) for index in scores}
    counts = Counter(name_key(aspect) for _, aspect in parts.values() if aspect)
    aspects = [aspect for aspect, count in counts.items() if count > 1 and role(aspect) != "note"]
    if not aspects or 2 * sum(counts[aspect] for aspect in aspects) < len(parts):
        headings = {index: table.header[index] for index, part in parts.items() if role(part[1]) != "note"}
        return _without_question(headings), _odd_ones(headings)
    chosen = _choose(aspects, choices)
    table.left_out(f"in favour of {quote(chosen)}", [quote(aspect) for aspect in aspects if aspect != chosen])
    kept = {index: name for index, (name, aspect) in parts.items() if name_key(aspect) == chosen}
    odd = {
        index: table.header[index]
        for index, (_, aspect) in parts.items()
        if role(table.header[index]) == "summary"
        or not (name_key(aspect) in aspects or role(aspect) == "note")
    }
    return dict(sorted((kept | odd).items())), set(odd)


def _choose(aspects: list[str], choices: Choices) -> str:
    if (chosen := name_key(choices.score_column or "")) in aspects:
        return chosen
    likely = [aspect for aspect in aspects if aspect in VERDICTS] or aspects
    if len(likely) > 1:
        answers = {aspect: aspect.capitalize() for aspect in likely}
        raise Ambiguous("Several things were scored. Which should rank the samples?", "score_column", answers)
    return likely[0]


def _without_question(names: dict[int, str]) -> dict[int, str]:
    """Of a form's "How was it? [Stout]" and "How was it? [Pils]", the parts in brackets."""
    questions = Counter(name.partition("[")[0] for name in names.values() if name.endswith("]"))
    if len(questions) != 1 or questions.total() < 2:
        return names
    return {at: name.partition("[")[2][:-1] if name.endswith("]") else name for at, name in names.items()}


def _odd_ones(headings: dict[int, str]) -> set[int]:
    """A form's other questions, among those on "Beer 1", "Beer 2" and so on."""
    shapes = {at: re.sub(r"\d+|\[.*\]|\b[A-Z]\b", "#", heading) for at, heading in headings.items()}
    shape, count = max(Counter(shapes.values()).items(), key=lambda item: item[1], default=("", 0))
    is_series = "#" in shape and count >= max(2, 0.6 * len(shapes))
    odd = {at for at, heading in headings.items() if heading.endswith("?") or (is_series and " " in heading)}
    return {at for at in odd if shapes[at] != shape} if 2 * len(odd) < len(headings) or is_series else set()


def pair_notes(table: Table, names: dict[int, str], others: list[int]) -> dict[int, int]:
    """Each column of scores, to the one among `others` that comments on it."""
    noted = [index for index in others if "note" in mentioned(table.header[index])]
    by_name: dict[str, list[int]] = {}
    for index, name in names.items():
        by_name.setdefault(name_key(name), []).append(index)
    notes = {}
    for index in noted:
        if same := by_name.get(name_key(split_heading(table.header[index])[0])):
            notes[min((abs(at - index), at) for at in same)[1]] = index
        elif index - 1 in names and (len(noted) > 1 or len(names) == 1):  # each headed just "Notes"
            notes.setdefault(index - 1, index)
    return notes
