"""What the tasters wrote: a few notes in the channel, and all of them on a tap."""

import hashlib
from collections.abc import Iterable, Iterator
from functools import partial
from itertools import chain, groupby
from sqlite3 import Connection
from typing import NamedTuple

from blindpour.bot import routes
from blindpour.bot.reveal.figures import back_to_result
from blindpour.bot.ui.context import Context
from blindpour.bot.ui.drinks import drink, glass_label
from blindpour.bot.ui.paging import one_page, page_buttons
from blindpour.bot.ui.screen import Row, Screen, menus, rows
from blindpour.bot.ui.text import cut, lines, plain
from blindpour.languages import _, ngettext
from blindpour.languages.formats import labelled, number
from blindpour.storage.reveal import remarks, reveals
from blindpour.storage.reveal.remarks import Remark
from blindpour.storage.reveal.reveals import Reveal
from blindpour.storage.tasting import flights
from blindpour.storage.tasting.tasters import Member

_MOST_HIGHLIGHTS = 3
PAGE_ROOM = 1700  # characters as typed: about two phone screens, and one message even if all need escapes


class Quote(NamedTuple):
    item: int
    taster: str
    remark: Remark

    @property
    def text(self) -> str:
        return self.remark.note

    @property
    def score(self) -> float | None:
        return self.remark.score

    @property
    def is_hidden(self) -> bool:
        return self.remark.hidden_id is not None

    @property
    def label(self) -> str:
        return labelled(f"{glass_label([self.remark.glass])} · {cut(self.taster, 20)}", self.text)

    @property
    def key(self) -> str:
        """What stands for it in a menu, made only of what is shown: a seat's id would unmask a pseudonym."""
        digest = hashlib.sha256(f"{self.taster}\n{self.remark.part}\n{self.text}".encode())
        return f"{self.remark.glass}:{digest.hexdigest()[:16]}"

    @property
    def length(self) -> int:
        """About as long as it is `quoted`, before any escapes."""
        return len(self.text) + len(self.taster) + (24 if self.is_hidden else 16)


def as_quotes(reveal: Reveal, written: Iterable[Remark]) -> Iterator[Quote]:
    names = {seat.id: seat.public_name(reveal.flight) for seat in reveal.seats}
    item_in = {glass: item for item, glasses in reveal.revision.pours.items() for glass in glasses}
    return (Quote(item_in[one.glass], names[one.seat_id], one) for one in written)


def by_item(reveal: Reveal) -> dict[int, list[Quote]]:
    """The loaded notes on each drink: the best drink first, and its notes from the top score down."""
    found = groupby(as_quotes(reveal, reveal.remarks), lambda quote: quote.item)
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
        # TRANSLATORS: a tasting note, who wrote it, and the drink that it is about
        quote = _(
            "“{note}” – {taster}, on {name}",
            note=plain(note.text, 160),
            taster=plain(note.taster, 40),
            name=plain(reveal.name(note.item), 40),
        )
        longer = lines(text, f"> {quote}")
        if len(longer) <= room:
            text = longer
    return text


def quoted(reveal: Reveal, note: Quote) -> str:
    text, author = plain(note.text, 1500), plain(note.taster, 40)
    if note.is_hidden:
        text = "🙈 " + _("Hidden: {note}", note=f"||{text}||")
    if reveal.result.has_scores:
        author += ", " + (_("no score") if note.score is None else number(note.score))
    return f"> {text} · *{author}*"


def _sized(db: Connection, reveal: Reveal, with_hidden: bool) -> Iterator[tuple[Quote, int]]:
    """All notes, each with its length. The first on a drink has that of its heading too."""
    written = chain.from_iterable(remarks.by_item(db, reveal.flight, reveal.ranked_glasses(), with_hidden))
    for item, quotes in groupby(as_quotes(reveal, written), lambda quote: quote.item):
        heading = len(drink(reveal, item, 120))
        for quote in quotes:
            yield quote, heading + quote.length
            heading = 0


class _Page(NamedTuple):
    reveal: Reveal
    is_host: bool  # then the hidden notes are among the quotes
    quotes: list[Quote]
    number: int
    total: int


def _page(db: Connection, member: Member, flight_id: int, page: int) -> _Page:
    reveal = reveals.for_buttons(db, member.server_id, flight_id)
    is_host = flights.may_host(db, member, reveal.flight)
    return _Page(reveal, is_host, *one_page(_sized(db, reveal, with_hidden=is_host), PAGE_ROOM, page))


def _hosts_menus(page: _Page) -> list[Row]:
    shown, hidden = (
        {one.key: one.label for one in page.quotes if one.is_hidden == wanted} for wanted in (False, True)
    )
    where = page.reveal.flight.id, page.number
    return [
        *menus(routes.HIDE_NOTE(*where), _("Hide a note from everyone…"), shown.items()),
        *menus(routes.UNHIDE_NOTE(*where), _("Bring a hidden note back…"), hidden.items()),
    ]


async def show_page(ctx: Context, flight_id: int, wanted: int, notice: str | None = None) -> None:
    page = await ctx.db.read_bulk(_page, ctx.member, flight_id, wanted)
    reveal, texts = page.reveal, []
    for item, written in groupby(page.quotes, lambda quote: quote.item):
        texts += [drink(reveal, item, 120), *(quoted(reveal, note) for note in written)]
    turn_to = partial(routes.ALL_NOTES, flight_id)
    hidden = ngettext(
        "A host has hidden {count} note.", "A host has hidden {count} notes.", reveal.hidden_notes
    )
    screen = Screen(
        lines(
            "### " + _("Notes: {title}", title=plain(reveal.flight.full_title, 150)),
            "-# " + _("Page {page} of {pages}", page=page.number + 1, pages=page.total)
            if page.total > 1
            else None,
        ),
        lines(*texts) or (None if reveal.hidden_notes else _("It has no notes.")),
        f"-# {hidden}" if reveal.hidden_notes else None,
        notice,
        _hosts_menus(page) if page.is_host else None,
        rows(
            *page_buttons(turn_to, page.number, 1, page.total, (_("Previous"), _("Next"))),
            back_to_result(ctx, reveal),
        ),
    )
    await ctx.show(screen)


@routes.ALL_NOTES.handler
async def _show(ctx: Context, flight_id: int, page: int) -> None:
    await ctx.defer()
    await show_page(ctx, flight_id, page)
