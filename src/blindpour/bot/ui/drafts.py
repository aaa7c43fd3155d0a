"""Opening a refused form again with what was typed in it.

The button that does so repeats the tap that first opened the form, so its handler checks everything anew and
builds a current form, which is then filled in. Drafts live in memory alone. After a restart the button still
opens the form, and the refusal has the text to copy.
"""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Any, TypeVar

from discord import Object, TextStyle, User, ui

AGAIN = "#again="  # follows the id of the tap that opened a form, and is followed by the menu's value, if any
_LONGEST_ID = 100
_REMEMBERED = 500

Key = TypeVar("Key")
Kept = TypeVar("Kept")


@dataclass(frozen=True)
class _Opened:
    reopen_id: str
    shown: dict[str, str]  # what its text boxes held, by their keys


@dataclass(frozen=True)
class _Draft:
    shown: dict[str, str]
    typed: Mapping[str, Any]


class Drafts:
    def __init__(self) -> None:
        self._opened: dict[str, _Opened] = {}  # by the form's id
        self._drafts: dict[tuple[int, str], _Draft] = {}  # by the user, and the id of the button

    def prepare(self, form: ui.Modal, user_id: int, tapped_id: str, choice: str) -> None:
        """Note which tap opens this form. If it was on a refusal's button, fill in what they had typed."""
        reopen_id = tapped_id.partition("#")[0] + AGAIN + choice
        if len(reopen_id) > _LONGEST_ID:
            return
        shown = {box.custom_id: box.default or "" for box in _inputs(form) if isinstance(box, ui.TextInput)}
        _remember(self._opened, form.custom_id, _Opened(reopen_id, shown))
        if tapped_id == reopen_id and (draft := self._drafts.get((user_id, reopen_id))):
            for box in _inputs(form):
                if box.custom_id in draft.typed:
                    _fill(box, draft)

    def keep(self, form_id: str, user_id: int, typed: Mapping[str, Any], is_rest: bool) -> str | None:
        """Keep a submitted form's values, and return the id of a button that opens it with them.

        `is_rest` says that some of it was saved, so that the boxes are to hold these values and nothing else.
        """
        if not (opened := self._opened.get(form_id)):
            return None
        _remember(self._drafts, (user_id, opened.reopen_id), _Draft({} if is_rest else opened.shown, typed))
        return opened.reopen_id


def _remember(known: dict[Key, Kept], key: Key, value: Kept) -> None:
    known.pop(key, None)
    known[key] = value
    if len(known) > _REMEMBERED:
        del known[next(iter(known))]


def _inputs(form: ui.Modal) -> Iterator[Any]:
    return (label.component for label in form.children if isinstance(label, ui.Label))


def _fill(box: ui.Item[Any], draft: _Draft) -> None:
    if isinstance(box, ui.Checkbox):
        box.default = bool(draft.typed[box.custom_id])
    elif isinstance(box, ui.UserSelect):
        picked = draft.typed[box.custom_id] or []
        box.default_values = [Object(int(user_id), type=User) for user_id in picked]
    elif isinstance(box, ui.TextInput):
        typed, shown = draft.typed[box.custom_id] or "", draft.shown.get(box.custom_id)
        if shown is not None and _lines(typed) == _lines(shown):
            return
        if shown is not None and box.style is TextStyle.paragraph:
            typed = _with_changes_since(typed, shown, box.default or "")
        box.default = typed[: box.max_length] or None


def _lines(text: str) -> list[str]:
    return [line.strip() for line in text.strip().splitlines()]


def _with_changes_since(typed: str, shown: str, current: str) -> str:
    """Bring the lines like "3: Stout" that they left alone up to date, lest they undo somebody's change."""

    def label(line: str) -> str:
        return line.partition(":")[0]

    before = _lines(shown)
    changed = {label(line): line for line in _lines(current) if ":" in line and line not in before}
    if not changed:
        return typed
    taken = {label(line) for line in before + _lines(typed)}
    kept = [changed.get(label(line), line) if line in before else line for line in _lines(typed)]
    return "\n".join(kept + [line for key, line in changed.items() if key not in taken])
