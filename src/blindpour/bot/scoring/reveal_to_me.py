"""Reveal to me: locking one's marks for a glass, and the private look at it that follows."""

from statistics import fmean

from blindpour.bot import routes
from blindpour.bot.scoring.kinds.scored import mark
from blindpour.bot.ui.context import Context
from blindpour.bot.ui.drinks import drink_details, score_list
from blindpour.bot.ui.routing import parse
from blindpour.bot.ui.screen import Screen, button, danger, menus, primary, rows
from blindpour.bot.ui.text import lines, plain
from blindpour.languages import _, ngettext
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
            label = _("Glass {glass}", glass=glass)
            if locks.is_locked(pad, glass):
                label = _("Glass {glass} · locked", glass=glass)
            options.append((glass, label))
    if len(options) == 1:
        return await _ask(ctx, flight_id, options[0][0])
    if pad.shared:
        rule = _("Once everyone on this phone has scored a glass, you can lock it and see what it was.")
    else:
        rule = _("Once you have scored a glass, you can lock it and see what it was.")
    await ctx.show(
        Screen(
            lines("### " + _("Reveal to me"), rule),
            menus(routes.PICK_TO_LOCK(flight_id), _("Which glass?"), options),
            rows(button(_("Back"), routes.OPEN_PAD(flight_id))),
        )
    )


@routes.ASK_LOCK.handler
async def _ask(ctx: Context, flight_id: int, glass: int) -> None:
    pad = await ctx.db.read(pads.load, ctx.member, flight_id)
    if locks.is_locked(pad, glass):
        return await _show(ctx, pad, glass)
    locks.require_lockable(pad, glass)
    heading = "### " + _("Lock glass {glass} for everyone on this phone?", glass=glass)
    if not pad.shared:
        score = mark(pad, pad.person(OWNER).entries[glass])
        heading = "### " + _("Lock {score} for glass {glass}?", score=score, glass=glass)
    is_named = (await ctx.db.read(samples.get, pad.flight, glass)).name is not None
    game = pad.flight.open_game
    effect = _("Its score and note can then no longer change.")
    if game:
        effect = _("Its score, note and guesses can then no longer change.")
    guess_first = "🔮 " + _("Guess all glasses first: later guesses do not count.")
    no_name = "🏷️ " + _("It has no name yet, so for now you will see only the scores.")
    await ctx.show(
        Screen(
            lines(heading, effect, guess_first if BOTTLE in game else None, None if is_named else no_name),
            rows(
                button(_("Not yet"), routes.OPEN_PAD(flight_id)),
                button(_("Guess first"), routes.GUESS(flight_id, OWNER)) if game and not pad.shared else None,
                danger(_("Lock and reveal"), routes.LOCK(flight_id, glass)),
            ),
        )
    )


@routes.LOCK.handler
async def _lock(ctx: Context, flight_id: int, glass: int) -> None:
    await ctx.db.write(locks.lock, ctx.member, flight_id, glass)
    await _show(ctx, await ctx.db.read(pads.load, ctx.member, flight_id), glass)


def _others(pad: Pad, glimpse: Glimpse) -> str:
    if not glimpse.scores and pad.flight.anonymous:
        return "🎭 " + _(
            "Fewer than {number} locked it before you, so scores wait for the reveal.",
            number=locks.LEAST_ANONYMOUS,
        )
    if not glimpse.scores:
        return _("No other phone has scored it yet. Look again later.")
    mean = pad.flight.scale.format_average(fmean(score for _name, score in glimpse.scores))
    # TRANSLATORS: other tasters who have scored this glass
    summary = ngettext(
        "{count} other so far, mean **{mean}**",
        "{count} others so far, mean **{mean}**",
        len(glimpse.scores),
        mean=mean,
    )
    return lines(summary, score_list(glimpse.scores))


async def _show(ctx: Context, pad: Pad, glass: int) -> None:
    flight = pad.flight
    glimpse = await ctx.db.read(locks.glimpse, ctx.member, flight.id, glass)
    name = glimpse.sample.name
    heading = "## " + _("Glass {glass} has no name yet", glass=glass)
    if name:
        # TRANSLATORS: the drink's name follows as a heading
        heading = lines("-# " + _("Glass {glass} was", glass=glass), f"## {plain(name)}")
    own = None
    if not pad.shared:
        own = "🔒 " + _("Yours: {scores}", scores=f"**{mark(pad, pad.person(OWNER).entries[glass])}**")
    await ctx.show(
        Screen(
            lines(heading, drink_details(glimpse.sample, flight.game)),
            lines(own, _others(pad, glimpse)),
            "-# " + _("Keep it to yourself: others are still tasting blind."),
            rows(
                primary(_("Back to the pad"), routes.OPEN_PAD(flight.id)),
                button(_("Look again"), routes.ASK_LOCK(flight.id, glass)),
            ),
        )
    )
