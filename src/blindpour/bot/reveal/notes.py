"""What the tasters wrote: a few notes in the channel, and all of them on a tap."""

from collections import defaultdict
from functools import partial
from typing import NamedTuple

from blindpour.bot import routes
from blindpour.bot.reveal.figures import back_to_result
from blindpour.bot.ui.context import Context
from blindpour.bot.ui.drinks import drink
from blindpour.bot.ui.paging import clamp, page_buttons
from blindpour.bot.ui.screen import Screen, rows
from blindpour.bot.ui.text import lines, plain
from blindpour.inference.scale import format_number
from blindpour.storage.reveal import reveals
from blindpour.storage.reveal.reveals import Reveal

_MOST_HIGHLIGHTS = 3
_PAGE_ROOM = 1500  # characters: about two phone screens


class Quote(NamedTuple):
    item: int
    taster: str
    score: float | None
    text: str


def by_item(reveal: Reveal) -> dict[int, list[Quote]]:
    """The notes on each drink that has any: the best drink first, and its notes from the top score down."""
    names = {seat.id: seat.public_name(reveal.flight) for seat in reveal.seats}
    item_in = {glass: item for item, glasses in reveal.revision.pours.items() for glass in glasses}
    found = defaultdict(list)
    for remark in reveal.remarks:
        if item := item_in.get(remark.glass):
            found[item].append(Quote(item, names[remark.seat_id], remark.score, remark.note))
    for written in found.values():
        written.sort(key=lambda note: (note.score is None, -(note.score or 0)))
    return {item.id: found[item.id] for item in reveal.result.items if item.id in found}


def highlights(reveal: Reveal, room: int) -> str:
    """Quote a note on each of a few drinks, by different tasters where possible.

    First comes praise for the best drink, then scorn for the worst, then those between.
    """
    drinks = list(by_item(reveal).values())
    if len(drinks) > 1:
        drinks = [drinks[0], drinks[-1][::-1], *drinks[1:-1]]
    already_quoted, text = set(), ""
    for written in drinks[:_MOST_HIGHLIGHTS]:
        note = next((note for note in written if note.taster not in already_quoted), written[0])
        already_quoted.add(note.taster)
        name = plain(reveal.name(note.item), 40)
        longer = lines(text, f"> “{plain(note.text, 160)}” – {plain(note.taster, 40)}, on {name}")
        if len(longer) <= room:
            text = longer
    return text


def quoted(reveal: Reveal, note: Quote) -> str:
    score = ", no score" if note.score is None else f", {format_number(note.score)}"
    return (
        f"> {plain(note.text, 1500)} · *{plain(note.taster, 40)}{score if reveal.result.has_scores else ''}*"
    )


def _pages(reveal: Reveal) -> list[str]:
    """Lay out all notes as pages. A drink whose notes run over is headed again on the next page."""
    pages = [""]
    for item, written in by_item(reveal).items():
        heading: str | None = drink(reveal, item, 120)
        for note in written:
            if len(pages[-1]) > _PAGE_ROOM:
                pages.append("")
                heading = drink(reveal, item, 120)
            pages[-1], heading = lines(pages[-1], heading, quoted(reveal, note)), None
    return pages


@routes.ALL_NOTES.handler
async def _show(ctx: Context, flight_id: int, page: int) -> None:
    reveal = await ctx.db.read(reveals.revealed, ctx.server_id, flight_id)
    pages = _pages(reveal)
    page = clamp(page, 1, len(pages))
    turns = page_buttons(partial(routes.ALL_NOTES, flight_id), page, 1, len(pages), ("Previous", "Next"))
    screen = Screen(
        lines(
            f"### Notes: {plain(reveal.flight.full_title, 150)}",
            f"-# Page {page + 1} of {len(pages)}" if len(pages) > 1 else None,
        ),
        pages[page] or "It has no notes.",
        rows(*turns, back_to_result(ctx, reveal)),
    )
    await ctx.show(screen)
