"""The pad's More page: guests, lending the phone, and swapping two glasses."""

from blindpour.bot import routes
from blindpour.bot.scoring.kinds.base import flight_menu
from blindpour.bot.scoring.kinds.scored import glass_label
from blindpour.bot.scoring.pad import pad_screen, resumed_pad
from blindpour.bot.scoring.turns import first_turn
from blindpour.bot.tasting.boards import Boards
from blindpour.bot.ui.context import Context
from blindpour.bot.ui.routing import parse
from blindpour.bot.ui.screen import Screen, button, choice, field, form, menus, rows
from blindpour.bot.ui.text import cut, plain
from blindpour.storage import limits
from blindpour.storage.scoring import guests, pads, scores
from blindpour.storage.scoring.pads import OWNER
from blindpour.storage.scoring.scores import Turn


@routes.MORE.handler
async def _more(ctx: Context, flight_id: int) -> None:
    pad = await ctx.db.read(pads.load, ctx.member, flight_id)
    swaps, removals = [], []
    for person in pad.people:
        if person.has_begun and pad.flight.has_scores:
            label = f"Swap two of {cut(person.name, 20)}'s" if pad.shared else "Swap two scores"
            swaps.append(button(label, routes.ASK_SWAP_SCORES(flight_id, person.guest)))
        elif person.guest != OWNER and not person.has_begun:
            label = f"Remove {cut(person.name, 20)}"
            removals.append(button(label, routes.REMOVE_GUEST(flight_id, person.guest)))
    reveal_to_me = choice(
        "Lock a score, and see that glass.", button("Reveal to me", routes.PICK_TO_LOCK(flight_id))
    )
    owner = pad.person(OWNER)
    lend = choice("Only lending your phone?", button("I'm not tasting", routes.LEND_PHONE(flight_id)))
    await ctx.show(
        Screen(
            lend if pad.shared and not owner.has_begun and not owner.only_lends else None,
            reveal_to_me if pad.flight.can_reveal_to_me else None,
            "**Mixed up two glasses?**" if swaps else None,
            rows(*swaps, width=2),
            "**A friend without Discord** can score on your phone.",
            rows(button("Add a guest", routes.ASK_GUEST(flight_id)), *removals, width=2),
            flight_menu(pad),
            rows(button("Back", routes.OPEN_PAD(flight_id))),
        )
    )


@routes.LEND_PHONE.handler
async def _lend(ctx: Context, flight_id: int) -> None:
    pad = await ctx.db.write(guests.lend, ctx.member, flight_id)
    notice = "✅ Only your guests are asked. To taste after all, pass the phone to yourself."
    await ctx.show(pad_screen(pad, first_turn(pad), notice))


@routes.ASK_GUEST.handler
async def _ask_guest(ctx: Context, flight_id: int) -> None:
    hint = "You take turns on this phone, which then shows ticks instead of scores."
    box = field("name", "Their name", limit=limits.DETAIL, hint=hint, required=True)
    await ctx.ask(form(routes.ADD_GUEST(flight_id), "Add a guest", box))


@routes.ADD_GUEST.handler
async def _add_guest(ctx: Context, flight_id: int) -> None:
    guest = await ctx.db.write(guests.add, ctx.member, flight_id, ctx.typed("name"))
    ctx.service(Boards).refresh(ctx.server_id, flight_id)
    pad = await ctx.db.read(pads.load, ctx.member, flight_id)
    notice = f"✅ {plain(pad.person(guest).name)} is at the table."
    turn = first_turn(pad, guest) or Turn(flight_id, guest, pad.glasses[0])  # under a plan, to get their list
    await ctx.show(pad_screen(pad, turn, notice))


@routes.REMOVE_GUEST.handler
async def _remove_guest(ctx: Context, flight_id: int, guest: int) -> None:
    await ctx.db.write(guests.remove, ctx.member, flight_id, guest)
    ctx.service(Boards).refresh(ctx.server_id, flight_id)
    pad = await ctx.db.read(pads.load, ctx.member, flight_id)
    await ctx.show(pad_screen(pad, first_turn(pad), "✅ Guest removed."))


@routes.ASK_SWAP_SCORES.handler
async def _ask_swap(ctx: Context, flight_id: int, guest: int) -> None:
    """Ask for one glass to swap and, once that is chosen, for the other."""
    pad = await ctx.db.read(pads.load, ctx.member, flight_id)
    first: int | None = parse(ctx.choice) if ctx.chosen else None
    entries = pad.person(guest).entries.values()
    options = [(entry.glass, glass_label(pad, entry)) for entry in entries if entry.glass != first]
    if first:
        swap = routes.SWAP_SCORES(flight_id, guest, first, ctx.interaction.id)
        menu = menus(swap, f"Swap glass {first} with…", options)
    else:
        menu = menus(routes.ASK_SWAP_SCORES(flight_id, guest), "First glass", options)
    back = rows(button("Back", routes.OPEN_PAD(flight_id)))
    whose = f" of {plain(pad.person(guest).name)}'s" if pad.shared else ""
    moving = "Notes and guesses" if pad.flight.open_game else "Notes"
    await ctx.show(Screen(f"### Swap two{whose} scores\n{moving} move with them.", menu, back))


@routes.SWAP_SCORES.handler
async def _swap(ctx: Context, flight_id: int, guest: int, glass: int, request: int) -> None:
    other: int = parse(ctx.choice)
    pad = await ctx.db.write(scores.swap, ctx.member, Turn(flight_id, guest, glass), other, request)
    whose = f" for {plain(pad.person(guest).name)}" if pad.shared else ""
    await ctx.show(resumed_pad(pad, guest, f"✅ Swapped glasses {glass} and {other}{whose}."))
