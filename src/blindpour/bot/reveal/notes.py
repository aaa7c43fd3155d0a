"""What the tasters wrote: a few notes in the channel, and all of them on a tap."""

from collections.abc import Iterable, Iterator
from functools import partial
from itertools import chain, groupby
from sqlite3 import Connection
from typing import NamedTuple

from blindpour.bot import routes
from blindpour.bot.reveal.figures import back_to_result
from blindpour.bot.ui.context import Context
from blindpour.bot.ui.drinks import drink
from blindpour.bot.ui.paging import one_page, page_buttons
from blindpour.bot.ui.screen import Screen, rows
from blindpour.bot.ui.text import lines, plain
from blindpour.inference.scale import format_number
from blindpour.storage.reveal import remarks, reveals
from blindpour.storage.reveal.remarks import Remark
from blindpour.storage.reveal.reveals import Reveal

_MOST_HIGHLIGHTS = 3
PAGE_ROOM = 1700  # characters as typed: about two phone screens, and one message even if all need escapes


class Quote(NamedTuple):
    item: int
    taster: str
    score: float | None
    text: str

    @property
    def length(self) -> int:
        """About as long as it is `quoted`, before any escapes."""
        return len(self.text) + len(self.taster) + 16


def _quotes(reveal: Reveal, written: Iterable[Remark]) -> Iterator[Quote]:
    names = {seat.id: seat.public_name(reveal.flight) for seat in reveal.seats}
    item_in = {glass: item for item, glasses in reveal.revision.pours.items() for glass in glasses}
    return (Quote(item_in[one.glass], names[one.seat_id], one.score, one.note) for one in written)


def by_item(reveal: Reveal) -> dict[int, list[Quote]]:
    """The loaded notes on each drink: the best drink first, and its notes from the top score down."""
    found = groupby(_quotes(reveal, reveal.remarks), lambda quote: quote.item)
    return {item: list(quotes) for item, quotes in found}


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


def _sized(db: Connection, reveal: Reveal) -> Iterator[tuple[Quote, int]]:
    """All notes, each with its length. The first on a drink has that of its heading too."""
    written = chain.from_iterable(remarks.by_item(db, reveal.flight, reveal.ranked_glasses()))
    for item, quotes in groupby(_quotes(reveal, written), lambda quote: quote.item):
        heading = len(drink(reveal, item, 120))
        for quote in quotes:
            yield quote, heading + quote.length
            heading = 0


def _page(db: Connection, server_id: int, flight_id: int, page: int) -> tuple[Reveal, str, int, int]:
    """The result, a page's text, its number and the number of pages. Each drink on it has its heading."""
    reveal = reveals.for_buttons(db, server_id, flight_id)
    quotes, page, pages = one_page(_sized(db, reveal), PAGE_ROOM, page)
    found = []
    for item, written in groupby(quotes, lambda quote: quote.item):
        found += [drink(reveal, item, 120), *(quoted(reveal, note) for note in written)]
    return reveal, lines(*found), page, pages


@routes.ALL_NOTES.handler
async def _show(ctx: Context, flight_id: int, page: int) -> None:
    await ctx.defer()
    reveal, text, page, pages = await ctx.db.read_bulk(_page, ctx.server_id, flight_id, page)
    turns = page_buttons(partial(routes.ALL_NOTES, flight_id), page, 1, pages, ("Previous", "Next"))
    screen = Screen(
        lines(
            f"### Notes: {plain(reveal.flight.full_title, 150)}",
            f"-# Page {page + 1} of {pages}" if pages > 1 else None,
        ),
        text or "It has no notes.",
        rows(*turns, back_to_result(ctx, reveal)),
    )
    await ctx.show(screen)
