"""The pad's More page: guests, lending the phone, and swapping two glasses."""

from blindpour.bot import routes
from blindpour.bot.scoring.kinds.base import addressed, flight_menu
from blindpour.bot.scoring.kinds.scored import glass_label
from blindpour.bot.scoring.pad import pad_screen, resumed_pad
from blindpour.bot.scoring.turns import first_turn
from blindpour.bot.tasting.boards import Boards
from blindpour.bot.ui.context import Context
from blindpour.bot.ui.routing import parse
from blindpour.bot.ui.screen import Screen, button, choice, field, form, menus, rows
from blindpour.bot.ui.text import cut, lines, plain
from blindpour.languages import _
from blindpour.storage import limits
from blindpour.storage.scoring import guests, pads, scores
from blindpour.storage.scoring.pads import OWNER
from blindpour.storage.scoring.scores import Turn


@routes.MORE.handler
async def _more(ctx: Context, flight_id: int) -> None:
    pad = await ctx.db.read(pads.load, ctx.member, flight_id)
    swaps, removals = [], []
    for person in pad.people:
        can_swap = pad.flight.has_scores and sum(not one.is_fixed for one in person.entries.values()) > 1
        if person.has_begun and can_swap:
            label = _("Swap two scores")
            if pad.shared:
                # TRANSLATORS: a button: swap two of this person's scores
                label = _("Swap two of {name}'s", name=cut(person.name, 20))
            swaps.append(button(label, routes.ASK_SWAP_SCORES(flight_id, person.guest)))
        elif person.guest != OWNER and not person.has_begun:
            label = _("Remove {name}", name=cut(person.name, 20))
            removals.append(button(label, routes.REMOVE_GUEST(flight_id, person.guest)))
    reveal_to_me = choice(
        _("Lock a score, and see that glass."), button(_("Reveal to me"), routes.PICK_TO_LOCK(flight_id))
    )
    owner = pad.person(OWNER)
    lend = choice(_("Only lending your phone?"), button(_("I'm not tasting"), routes.LEND_PHONE(flight_id)))
    await ctx.show(
        Screen(
            lend if pad.shared and not owner.has_begun and not owner.only_lends else None,
            reveal_to_me if pad.flight.can_reveal_to_me else None,
            _("**Mixed up two glasses?**") if swaps else None,
            rows(*swaps, width=2),
            _("**A friend without Discord** can score on your phone."),
            rows(button(_("Add a guest"), routes.ASK_GUEST(flight_id)), *removals, width=2),
            flight_menu(pad),
            rows(button(_("Back"), routes.OPEN_PAD(flight_id))),
        )
    )


@routes.LEND_PHONE.handler
async def _lend(ctx: Context, flight_id: int) -> None:
    pad = await ctx.db.write(guests.lend, ctx.member, flight_id)
    notice = "✅ " + _("Only your guests are asked. To taste after all, pass the phone to yourself.")
    await ctx.show(pad_screen(pad, first_turn(pad), notice))


@routes.ASK_GUEST.handler
async def _ask_guest(ctx: Context, flight_id: int) -> None:
    hint = _("You take turns on this phone, which then shows ticks instead of scores.")
    box = field("name", _("Their name"), limit=limits.DETAIL, hint=hint, required=True)
    await ctx.ask(form(routes.ADD_GUEST(flight_id), _("Add a guest"), box))


@routes.ADD_GUEST.handler
async def _add_guest(ctx: Context, flight_id: int) -> None:
    guest = await ctx.db.write(guests.add, ctx.member, flight_id, ctx.typed("name"))
    ctx.service(Boards).refresh(ctx.server_id, flight_id)
    pad = await ctx.db.read(pads.load, ctx.member, flight_id)
    notice = "✅ " + _("{name} is at the table.", name=plain(pad.person(guest).name))
    turn = first_turn(pad, guest) or Turn(flight_id, guest, pad.glasses[0])  # under a plan, to get their list
    await ctx.show(pad_screen(pad, turn, notice))


@routes.REMOVE_GUEST.handler
async def _remove_guest(ctx: Context, flight_id: int, guest: int) -> None:
    await ctx.db.write(guests.remove, ctx.member, flight_id, guest)
    ctx.service(Boards).refresh(ctx.server_id, flight_id)
    pad = await ctx.db.read(pads.load, ctx.member, flight_id)
    await ctx.show(pad_screen(pad, first_turn(pad), "✅ " + _("Guest removed.")))


@routes.ASK_SWAP_SCORES.handler
async def _ask_swap(ctx: Context, flight_id: int, guest: int) -> None:
    """Ask for one glass to swap and, once that is chosen, for the other."""
    pad = await ctx.db.read(pads.load, ctx.member, flight_id)
    first: int | None = parse(ctx.choice) if ctx.chosen else None
    entries = [entry for entry in pad.person(guest).entries.values() if not entry.is_fixed]
    options = [(entry.glass, glass_label(pad, entry)) for entry in entries if entry.glass != first]
    if first:
        swap = routes.SWAP_SCORES(flight_id, guest, first, ctx.interaction.id)
        menu = menus(swap, _("Swap glass {glass} with…", glass=first), options)
    else:
        menu = menus(routes.ASK_SWAP_SCORES(flight_id, guest), _("First glass"), options)
    back = rows(button(_("Back"), routes.OPEN_PAD(flight_id)))
    heading = addressed(pad, pad.person(guest), _("Swap two scores"))
    moving = _("Notes and guesses move with them.") if pad.flight.open_game else _("Notes move with them.")
    await ctx.show(Screen(lines(f"### {heading}", moving), menu, back))


@routes.SWAP_SCORES.handler
async def _swap(ctx: Context, flight_id: int, guest: int, glass: int, request: int) -> None:
    other: int = parse(ctx.choice)
    pad = await ctx.db.write(scores.swap, ctx.member, Turn(flight_id, guest, glass), other, request)
    notice = _("Swapped glasses {glass} and {other}.", glass=glass, other=other)
    await ctx.show(resumed_pad(pad, guest, "✅ " + addressed(pad, pad.person(guest), notice)))
