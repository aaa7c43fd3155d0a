"""Tasters' notes, a page at a time, for a drink's page."""

from collections.abc import Iterable, Iterator
from typing import TypeVar

from blindpour.bot.ui.text import lines, plain
from blindpour.inference.scale import format_number
from blindpour.storage.history.browse.notes import PastNote

_PAGE_ROOM = 1500  # characters: about two phone screens

Glass = TypeVar("Glass")


def _quoted(note: PastNote) -> str:
    score = "no score" if note.score is None else format_number(note.score)
    return f"> {plain(note.text, 1500)} · *{plain(note.taster, 40)}, {score}*"


def note_pages(glasses: Iterable[tuple[Glass, str, list[PastNote]]]) -> Iterator[list[tuple[Glass, str]]]:
    """Lay out glasses, each given with its heading and notes, as pages of lines that know their glass.

    A glass whose notes run over is headed again on the next page.
    """
    page: list[tuple[Glass, str]] = []
    room = _PAGE_ROOM
    for glass, heading, written in glasses:
        for line in list(map(_quoted, written)) or [""]:
            if room < 0:
                yield page
                page, room = [], _PAGE_ROOM
            if not page or page[-1][0] is not glass:
                gap = "\n" if page else ""
                line = gap + lines(heading, line)
            page.append((glass, line))
            room -= len(line)
    yield page
