"""Reveal to me: locking one's marks for a glass, and the private look at it that follows."""

from statistics import fmean

from blindpour.bot import routes
from blindpour.bot.scoring.kinds.scored import mark
from blindpour.bot.ui.context import Context
from blindpour.bot.ui.drinks import drink_details, score_list
from blindpour.bot.ui.routing import parse
from blindpour.bot.ui.screen import Screen, button, danger, menus, primary, rows
from blindpour.bot.ui.text import count, lines, plain
from blindpour.storage.questions import BOTTLE
from blindpour.storage.scoring import locks, pads
from blindpour.storage.scoring.locks import Glimpse
from blindpour.storage.scoring.pads import OWNER, Pad
from blindpour.storage.tasting import samples


@routes.PICK_TO_LOCK.handler
async def _pick(ctx: Context, flight_id: int) -> None:
    if ctx.chosen:
        return await _ask(ctx, flight_id, parse(ctx.choice))
    pad = await ctx.db.read(pads.load, ctx.member, flight_id)
    options = []
    for glass in pad.glasses:
        if locks.can_lock(pad, glass):
            options.append((glass, f"Glass {glass}" + (" · locked" if locks.is_locked(pad, glass) else "")))
    if len(options) == 1:
        return await _ask(ctx, flight_id, options[0][0])
    who = "everyone on this phone has" if pad.shared else "you have"
    await ctx.show(
        Screen(
            f"### Reveal to me\nOnce {who} scored a glass, you can lock it and see what it was.",
            menus(routes.PICK_TO_LOCK(flight_id), "Which glass?", options),
            rows(button("Back", routes.OPEN_PAD(flight_id))),
        )
    )


@routes.ASK_LOCK.handler
async def _ask(ctx: Context, flight_id: int, glass: int) -> None:
    pad = await ctx.db.read(pads.load, ctx.member, flight_id)
    if locks.is_locked(pad, glass):
        return await _show(ctx, pad, glass)
    locks.require_lockable(pad, glass)
    heading = f"### Lock glass {glass} for everyone on this phone?"
    if not pad.shared:
        heading = f"### Lock {mark(pad, pad.person(OWNER).entries[glass])} for glass {glass}?"
    is_named = (await ctx.db.read(samples.get, pad.flight, glass)).name is not None
    game = pad.flight.open_game
    await ctx.show(
        Screen(
            lines(
                heading,
                f"Its score{', note and guesses' if game else ' and note'} can then no longer change.",
                "🔮 Guess all glasses first: later guesses do not count." if BOTTLE in game else None,
                None if is_named else "🏷️ It has no name yet, so for now you will see only the scores.",
            ),
            rows(
                button("Not yet", routes.OPEN_PAD(flight_id)),
                button("Guess first", routes.GUESS(flight_id, OWNER)) if game and not pad.shared else None,
                danger("Lock and reveal", routes.LOCK(flight_id, glass)),
            ),
        )
    )


@routes.LOCK.handler
async def _lock(ctx: Context, flight_id: int, glass: int) -> None:
    await ctx.db.write(locks.lock, ctx.member, flight_id, glass)
    await _show(ctx, await ctx.db.read(pads.load, ctx.member, flight_id), glass)


def _others(pad: Pad, glimpse: Glimpse) -> str:
    if not glimpse.scores and pad.flight.anonymous:
        return f"🎭 Fewer than {locks.LEAST_ANONYMOUS} locked it before you, so scores wait for the reveal."
    if not glimpse.scores:
        return "No other phone has scored it yet. Look again later."
    mean = pad.flight.scale.format_average(fmean(score for _, score in glimpse.scores))
    return lines(f"{count(len(glimpse.scores), 'other')} so far, mean **{mean}**", score_list(glimpse.scores))


async def _show(ctx: Context, pad: Pad, glass: int) -> None:
    flight = pad.flight
    glimpse = await ctx.db.read(locks.glimpse, ctx.member, flight.id, glass)
    name = glimpse.sample.name
    own = None if pad.shared else f"🔒 Yours: **{mark(pad, pad.person(OWNER).entries[glass])}**"
    await ctx.show(
        Screen(
            lines(
                f"-# Glass {glass} was\n## {plain(name)}" if name else f"## Glass {glass} has no name yet",
                drink_details(glimpse.sample, flight.game),
            ),
            lines(own, _others(pad, glimpse)),
            "-# Keep it to yourself: others are still tasting blind.",
            rows(
                primary("Back to the pad", routes.OPEN_PAD(flight.id)),
                button("Look again", routes.ASK_LOCK(flight.id, glass)),
            ),
        )
    )
