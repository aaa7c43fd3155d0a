"""Catching up: a calendar's days at a glance, and scoring a glass after its reveal."""

from discord import ButtonStyle

from blindpour.bot import routes
from blindpour.bot.scoring.keypad import MOST_KEYS, grid
from blindpour.bot.scoring.pad import pad_screen
from blindpour.bot.scoring.turns import first_turn
from blindpour.bot.tasting.board import state_label
from blindpour.bot.ui.context import Context
from blindpour.bot.ui.drinks import drink_details, score_list
from blindpour.bot.ui.routing import parse
from blindpour.bot.ui.screen import Row, Screen, button, field, form, menus, primary, rows
from blindpour.bot.ui.text import lines, plain
from blindpour.languages import _, ngettext
from blindpour.languages.formats import number
from blindpour.storage.reveal import reveals
from blindpour.storage.reveal.reveals import Reveal
from blindpour.storage.scoring import late_scores, pads
from blindpour.storage.scoring.late_scores import OwnScores
from blindpour.storage.tasting import flights

FIRST_MISSED = 0  # in place of a glass


def _day_label(day: OwnScores) -> str:
    """A day's line in the menu.

    It names no drink, for the sake of those who are behind, and no score, as the phone may be shared.
    """
    label = f"{day.flight.name} · {state_label(day.flight.state)}"
    if not day.missed:
        return f"{label} ✓"
    return label if day.flight.state == "open" else _("{day} · revealed, to catch up", day=day.flight.name)


@routes.DAYS.handler
async def _all_days(ctx: Context, flight_id: int) -> None:
    days = await ctx.db.read(late_scores.own_days, ctx.member, flight_id)
    done = sum(not day.missed for day in days)
    summary = _("No day is open just now. The next one will be posted here.")
    if days:
        summary = ngettext(
            "You have scored {done} of {count} day so far.",
            "You have scored {done} of {count} days so far.",
            len(days),
            done=done,
        )
    options = [(day.flight.id, _day_label(day)) for day in reversed(days)]
    await ctx.show(
        Screen(
            lines("### " + _("All days"), summary),
            menus(routes.GO_TO_DAY(flight_id), _("Go to a day"), options),
        )
    )


@routes.GO_TO_DAY.handler
async def _go_to_day(ctx: Context, flight_id: int) -> None:
    day = await ctx.db.read(flights.sibling, ctx.server_id, flight_id, parse(ctx.choice))
    await _catch_up(ctx, day.id, FIRST_MISSED, False)


def _keys(theirs: OwnScores, glass: int) -> list[Row]:
    flight = theirs.flight
    if len(flight.scale.points) > MOST_KEYS:
        return rows(primary(_("Type a score"), routes.ASK_LATE_SCORE(flight.id, glass)))
    keys = []
    for point in flight.scale.points:
        style = ButtonStyle.success if point == theirs.late.get(glass) else ButtonStyle.primary
        keys.append(button(number(point), routes.LATE_SCORE(flight.id, glass, point), style))
    return grid(keys)


def _what_it_was(reveal: Reveal, glass: int, late: list[tuple[str, float]]) -> str:
    result = reveal.result
    item = next(item for item in result.items if glass in reveal.revision.pours[item.id])
    table = None
    if (score := result.score(item)) is not None:
        table = ngettext(
            "Blind: **{average}** from {count} score",
            "Blind: **{average}** from {count} scores",
            item.n,
            average=result.scale.format_average(score),
        )
    return lines(
        f"## {plain(reveal.name(item.id))}",
        drink_details(reveal.samples[glass], reveal.flight.game),
        table,
        _("Caught up, not blind: {scores}", scores=score_list(late)) if late else None,
    )


@routes.CATCH_UP.handler
async def _catch_up(ctx: Context, flight_id: int, glass: int, is_told: bool) -> None:
    """Show a revealed glass for a late score. Whoever has none is told what it was only if they ask."""
    flight = await ctx.db.read(flights.get, ctx.server_id, flight_id)
    if flight.state == "open":
        pad = await ctx.db.read(pads.load, ctx.member, flight_id)
        return await ctx.show(pad_screen(pad, first_turn(pad)))
    reveal = await ctx.db.read_list(reveals.for_buttons, ctx.server_id, flight_id)
    theirs = await ctx.db.read(late_scores.own_scores, ctx.member, flight)
    if glass not in theirs.glasses:
        glass = (theirs.missed or theirs.glasses)[0]
    is_told = is_told or glass not in theirs.missed
    about, what = plain(flight.full_title), "## " + _("Glass {glass}", glass=glass)
    if is_told:
        about = _("{title} · glass {glass}", title=about, glass=glass)
        what = _what_it_was(reveal, glass, await ctx.db.read(late_scores.of_glass, flight, glass))
    own = "-# " + _(
        "This was revealed already, so a score now is kept apart as not blind, and is not ranked."
    )
    if glass in theirs.blind:
        own = "✅ " + _("You scored it blind.")
    elif glass in theirs.late:
        own = "✅ " + _("Yours: **{score}**, kept apart as not blind.", score=number(theirs.late[glass]))
    others = [(other, _("Glass {glass}", glass=other)) for other in theirs.glasses if other != glass]
    await ctx.show(
        Screen(
            lines(f"-# {about}", what, own),
            _keys(theirs, glass) if flight.takes_late_scores and glass not in theirs.blind else None,
            rows(
                # TRANSLATORS: a button: show what the glass was, without scoring it
                None if is_told else button(_("Just tell me"), routes.CATCH_UP(flight_id, glass, True)),
                # TRANSLATORS: a button: remove my late score
                button(_("Remove mine"), routes.DROP_LATE_SCORE(flight_id, glass))
                if glass in theirs.late
                else None,
                button(_("All days"), routes.DAYS(flight_id)) if flight.is_calendar else None,
            ),
            menus(routes.CATCH_UP_AT(flight_id), _("Go to a glass"), others),
        )
    )


@routes.CATCH_UP_AT.handler
async def _go_to_glass(ctx: Context, flight_id: int) -> None:
    await _catch_up(ctx, flight_id, parse(ctx.choice), False)


@routes.LATE_SCORE.handler
async def score_late(ctx: Context, flight_id: int, glass: int, score: float) -> None:
    await ctx.db.write(late_scores.save, ctx.member, flight_id, glass, score)
    await _catch_up(ctx, flight_id, glass, True)


@routes.DROP_LATE_SCORE.handler
async def _drop(ctx: Context, flight_id: int, glass: int) -> None:
    await ctx.db.write(late_scores.save, ctx.member, flight_id, glass, None)
    await _catch_up(ctx, flight_id, glass, True)


@routes.ASK_LATE_SCORE.handler
async def _ask_score(ctx: Context, flight_id: int, glass: int) -> None:
    flight = await ctx.db.read(flights.get, ctx.server_id, flight_id)
    label = _("Total") if flight.scoresheet.parts else _("Score")
    box = field("score", label, limit=12, hint=flight.scale.describe(), required=True)
    await ctx.ask(
        form(routes.TYPE_LATE_SCORE(flight_id, glass), _("Glass {glass}, not blind", glass=glass), box)
    )


@routes.TYPE_LATE_SCORE.handler
async def _type_score(ctx: Context, flight_id: int, glass: int) -> None:
    flight = await ctx.db.read(flights.get, ctx.server_id, flight_id)
    await score_late(ctx, flight_id, glass, flight.scale.parse_score(ctx.typed("score")))
