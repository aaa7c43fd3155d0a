"""Tasters' notes, a page at a time: on a drink's page, and all those of one tasting."""

from collections.abc import Iterable, Iterator
from functools import partial
from typing import TypeVar

from discord import ui

from blindpour.bot.access import audiences
from blindpour.bot.history import routes
from blindpour.bot.ui.context import Context
from blindpour.bot.ui.paging import clamp, page_buttons
from blindpour.bot.ui.screen import Screen, button, rows
from blindpour.bot.ui.text import day, lines, plain
from blindpour.inference.scale import format_number
from blindpour.storage.history import notes
from blindpour.storage.history.notes import Note, NotedGlass

_PAGE_ROOM = 1500  # characters: about two phone screens

Glass = TypeVar("Glass")


def _quoted(note: Note) -> str:
    score = "no score" if note.score is None else format_number(note.score)
    return f"> {plain(note.text, 1500)} · *{plain(note.taster, 40)}, {score}*"


def note_pages(glasses: Iterable[tuple[Glass, str, list[Note]]]) -> Iterator[list[tuple[Glass, str]]]:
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


def _heading(noted: NotedGlass) -> str:
    return f"**Glass {noted.glass} · {plain(noted.name, 120)}**" if noted.name else f"**Glass {noted.glass}**"


@routes.NOTES.handler
async def _show(ctx: Context, flight_id: int, number: int) -> None:
    past, glasses = await ctx.db.read_list(notes.of_tasting, await audiences.private(ctx), flight_id)
    pages = list(note_pages((noted, _heading(noted), noted.notes) for noted in glasses))
    number = clamp(number, 1, len(pages))
    extent = f" · page {number + 1} of {len(pages)}" if len(pages) > 1 else ""
    turns = page_buttons(partial(routes.NOTES, past.id), number, 1, len(pages), ("Previous", "Next"))
    await ctx.show(
        Screen(
            f"### Notes: {plain(past.title, 150)}\n-# {day(past.date)}{extent}",
            ui.Separator(),
            lines(*(line for _, line in pages[number])) or "It has no notes.",
            rows(*turns, button("Back", routes.REVISION(past.id, 0))),
        )
    )
