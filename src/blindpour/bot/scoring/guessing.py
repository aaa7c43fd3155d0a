"""The pad's guessing game. On a shared phone, guesses are ticks too."""

import hashlib

from blindpour.bot import routes
from blindpour.bot.scoring.pad import pad_screen
from blindpour.bot.scoring.turns import first_turn
from blindpour.bot.ui import prefilled
from blindpour.bot.ui.context import Context
from blindpour.bot.ui.figures import format_price
from blindpour.bot.ui.numbered import numbered, read_lines, read_price
from blindpour.bot.ui.routing import parse
from blindpour.bot.ui.screen import Screen, button, field, form, menus, rows
from blindpour.bot.ui.text import lines, plain, within
from blindpour.refusal import Refusal
from blindpour.storage.hosting import tables
from blindpour.storage.scoring import guesses, pads
from blindpour.storage.scoring.pads import Pad
from blindpour.storage.scoring.scores import Turn
from blindpour.storage.tasting import flights

_TO_COMPETE = "To win, guess more than half of them."


def _value(name: str) -> str:
    """Stands for a name in a menu. It survives a change of the line-up, and says nothing of its glass."""
    return hashlib.sha256(name.encode()).hexdigest()[:16]


async def _show_matching(ctx: Context, flight_id: int, guest: int, glass: int | None = None) -> None:
    pad = await ctx.db.read(pads.load, ctx.member, flight_id)
    lineup = await ctx.db.read(guesses.lineup, pad.flight)
    if not lineup:
        raise Refusal("There is no line-up to guess from now.")
    glasses = await ctx.db.read(guesses.lineup_glasses, pad.flight)
    person = pad.person(guest)
    guessed = {entry.glass: entry.guessed_name for entry in person.entries.values() if entry.guessed_name}
    glass = glass or next((number for number in glasses if number not in guessed), None)
    whose = f"{plain(person.name)}'s guess: " if pad.shared else ""
    so_far = (
        f"Glass {number} · {'✓' if pad.shared else plain(name, 55)}" for number, name in guessed.items()
    )
    names = [(_value(name), name) for name in lineup]
    numbers = [(number, f"Glass {number}") for number in glasses]
    heading = f"### {whose}What is in glass {glass}?" if glass else "### All guessed"
    await ctx.show(
        Screen(
            lines(heading, within(so_far, 3500)),
            menus(routes.GUESS_NAME(flight_id, guest, glass), "Pick a drink", names) if glass else None,
            menus(routes.GUESS_GLASS(flight_id, guest), "Guess another glass", numbers),
            rows(button("Back to scores", routes.OPEN_PAD(flight_id))),
        )
    )


@routes.GUESS.handler
async def _guess(ctx: Context, flight_id: int, guest: int) -> None:
    pad = await ctx.db.read(pads.load, ctx.member, flight_id)
    if pad.flight.guessing != "price":
        return await _show_matching(ctx, flight_id, guest)
    person = pad.person(guest)
    prices = {glass: None if pad.shared else entry.guessed_price for glass, entry in person.entries.items()}
    hint = f"Such as 4.50, secret until the reveal. {_TO_COMPETE}"
    box = field("prices", "A price for each glass", numbered(prices), limit=1000, hint=hint)
    title = f"{person.name}'s guesses" if pad.shared else "Guess the prices"
    shown = prefilled.remember(_shown_prices(pad, guest))
    await ctx.ask(form(routes.GUESS_PRICES(flight_id, guest, shown), title, box))


def _shown_prices(pad: Pad, guest: int) -> str:
    """The guesses that the form opens with. Its blank lines may come and go with the glasses."""
    entries = [] if pad.shared else pad.person(guest).entries.values()
    return numbered({entry.glass: entry.guessed_price for entry in entries if entry.guessed_price})


@routes.GUESS_GLASS.handler
async def _pick_glass(ctx: Context, flight_id: int, guest: int) -> None:
    await _show_matching(ctx, flight_id, guest, parse(ctx.choice))


@routes.GUESS_NAME.handler
async def _guess_name(ctx: Context, flight_id: int, guest: int, glass: int) -> None:
    flight = await ctx.db.read(flights.open_to, ctx.member, flight_id)
    names = {_value(name): name for name in await ctx.db.read(guesses.lineup, flight)}
    turn = Turn(flight_id, guest, glass)
    await ctx.db.write(guesses.save_name, ctx.member, turn, names.get(ctx.choice, ""))
    await _show_matching(ctx, flight_id, guest)


@routes.GUESS_PRICES.handler
async def _guess_prices(ctx: Context, flight_id: int, guest: int, shown: str) -> None:
    pad = await ctx.db.read(pads.load, ctx.member, flight_id)
    prefilled.require_current(shown, _shown_prices(pad, guest))
    table = await ctx.db.read(tables.load, ctx.server_id, flight_id)
    # The form may have been opened before a glass was voided.
    typed = read_lines(ctx.typed("prices"), sorted(table.glasses + table.voided), table.voided)
    prices = {}
    for glass in pad.glasses:
        if typed.get(glass) or not pad.shared:  # a shared phone shows no earlier guess, so a blank keeps it
            prices[Turn(flight_id, guest, glass)] = read_price(typed.get(glass, ""))
    await ctx.db.write(guesses.save_prices, ctx.member, prices)
    pad = await ctx.db.read(pads.load, ctx.member, flight_id)
    await ctx.show(pad_screen(pad, first_turn(pad, guest) or first_turn(pad), _read_back(pad, guest)))


def _read_back(pad: Pad, guest: int) -> str:
    guessed = []
    for glass, entry in pad.person(guest).entries.items():
        if entry.guessed_price:
            guessed.append(f"`#{glass}`\u00a0{'✓' if pad.shared else format_price(entry.guessed_price)}")
    too_few = len(guessed) < guesses.prices_needed(len(pad.glasses))
    return lines(
        f"✅ Guesses saved: {' '.join(guessed) or 'none'}",
        f"-# That is {len(guessed)} of {len(pad.glasses)} glasses. {_TO_COMPETE}" if too_few else None,
    )
