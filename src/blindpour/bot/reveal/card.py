"""My card: one taster's private view of a revealed tasting."""

from functools import partial

from blindpour.bot import routes
from blindpour.bot.reveal import guessing, part_points
from blindpour.bot.reveal.charts import draw_charts
from blindpour.bot.reveal.figures import back_to_result
from blindpour.bot.reveal.kinds import telling
from blindpour.bot.ui.context import Context
from blindpour.bot.ui.drinks import drink
from blindpour.bot.ui.paging import clamp, page_buttons, paginate
from blindpour.bot.ui.screen import Screen, button, rows
from blindpour.bot.ui.text import lines, plain
from blindpour.bot.ui.twins import consent_choice
from blindpour.languages import _
from blindpour.languages.formats import and_list
from blindpour.refusal import Refusal
from blindpour.storage import limits
from blindpour.storage.reveal import reveals
from blindpour.storage.reveal.reveals import Reveal
from blindpour.storage.scoring.pads import OWNER
from blindpour.storage.tasting import tasters
from blindpour.storage.tasting.seats import Seat

PAGE_ROOM = 3200
NOTE_ROOM = 2 * limits.NOTE + 100  # a whole note, even if each of its characters needs an escape


def _notes_and_guesses(reveal: Reveal, seat: Seat, glasses: list[int]) -> list[str]:
    found = []
    for glass in glasses:
        for remark in reveal.remarks:
            if (remark.seat_id, remark.glass) == (seat.id, glass):
                found.append(f"> {plain(remark.note, NOTE_ROOM)}")
        if guesses := guessing.own_guesses(reveal, seat.id, glass):
            found.append(guesses)
    return found


def _entries(reveal: Reveal, seat: Seat) -> list[str]:
    """What a taster entered for each drink, best drink first, in pieces that a page may end between."""
    marks = telling(reveal).given(taster=seat.alias) if seat.alias else []
    entries = []
    for item in reveal.result.items:
        glasses = reveal.revision.pours[item.id]
        given = [mark for mark in marks if mark.item == item.id]
        scores = and_list([mark.words for mark in given])
        if any((seat.id, glass) in reveal.own_scores for glass in glasses):
            scores = _("your own entry, so your score is left out")
        details = _notes_and_guesses(reveal, seat, glasses)
        if scores or details:
            heading = " · ".join([drink(reveal, item.id, 80), scores or _("no score")])
            points = part_points.breakdown(reveal.flight.scoresheet.parts, (one.parts for one in given))
            entries.append(lines(heading, points, *details[:1]))
            entries += details[1:]
    return entries


def _on_this_phone(reveal: Reveal, user_id: int) -> dict[int, Seat]:
    """The seats on a member's phone that have a card, by guest.

    Besides those in the result, they are those who only guessed, and those whose scores are left out.
    """
    aliases = {*reveal.labels().tasters, *(alias for alias, _glass in reveal.unfinished if alias)}
    others = {seat_id for seat_id, _glass in reveal.own_scores} | {
        guess.seat_id for guess in reveal.game.guesses
    }
    found = {}
    for seat in reveal.seats:
        if seat.phone_user_id == user_id and (seat.alias in aliases or seat.id in others):
            found[OWNER if seat.user_id else seat.taster_id] = seat
    return found


@routes.CARD.handler
async def _card(ctx: Context, flight_id: int, guest: int) -> None:
    await _card_page(ctx, flight_id, guest, 0)


@routes.CARD_PAGE.handler
async def _card_page(ctx: Context, flight_id: int, guest: int, page: int) -> None:
    await ctx.defer()
    reveal = await ctx.db.read_list(reveals.for_cards, ctx.member, flight_id)
    seats = _on_this_phone(reveal, ctx.member.user_id)
    if not seats:
        raise Refusal(_("There is no card for you: none of your scores count in this tasting."))
    seat = seats.get(guest) or next(iter(seats.values()))
    taster = next((taster for taster in reveal.result.tasters if taster.id == seat.alias), None)
    charts = await draw_charts(ctx.worker, reveal, ["card"], taster.id) if taster else {}
    consent = consent_choice(seat.twin_consent, partial(routes.TWIN_CONSENT, flight_id))
    is_a_twin = not reveal.flight.anonymous and any(seat.alias in one.twins for one in reveal.result.tasters)
    others = [
        button(
            _("My card") if key == OWNER else _("{name}'s card", name=other.name), routes.CARD(flight_id, key)
        )
        for key, other in seats.items()
        if other is not seat
    ]
    pages = paginate(_entries(reveal, seat), PAGE_ROOM)
    page = clamp(page, 1, len(pages))
    turn_to = partial(routes.CARD_PAGE, flight_id, guest)
    await ctx.show(
        Screen(
            lines(
                "### " + (_("Your card") if seat.user_id else _("{name}'s card", name=plain(seat.name))),
                "🎭 " + _("In the result you are **{name}**.", name=seat.public_name(reveal.flight))
                if taster and reveal.flight.anonymous
                else None,
                telling(reveal).portrait(taster)
                if taster
                else _("No score from this card is in the result."),
                part_points.own_unfinished(reveal, seat.alias or 0),
                guessing.own_total(reveal, seat.taster_id),
            ),
            charts.get("card"),
            pages[page],
            rows(*page_buttons(turn_to, page, 1, len(pages), (_("Higher places"), _("Lower places")))),
            consent if seat.user_id and is_a_twin else None,
            rows(*others, back_to_result(ctx, reveal), width=2),
        )
    )


@routes.TWIN_CONSENT.handler
async def _set_consent(ctx: Context, flight_id: int, consent: bool) -> None:
    await ctx.db.write(tasters.set_twin_consent, ctx.member, consent)
    await _card(ctx, flight_id, OWNER)
