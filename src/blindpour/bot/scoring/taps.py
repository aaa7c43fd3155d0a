"""What the pad's keys do. Each write is committed before Discord gets an answer."""

from collections.abc import Awaitable

from msgspec import structs

from blindpour.bot import routes
from blindpour.bot.scoring.keypad import ranges
from blindpour.bot.scoring.kinds import layout
from blindpour.bot.scoring.kinds.scored import OneScoreLayout
from blindpour.bot.scoring.pad import pad_screen, resumed_pad, saved_notice
from blindpour.bot.scoring.turns import first_turn, turn_after
from blindpour.bot.tasting.boards import Boards
from blindpour.bot.ui.context import Context
from blindpour.bot.ui.routing import parse
from blindpour.bot.ui.screen import field, form
from blindpour.languages import _
from blindpour.storage.scoring import joining, pads, scores
from blindpour.storage.scoring.pads import Pad
from blindpour.storage.scoring.scores import OffThePad, OldScoresheet, Turn
from blindpour.storage.tasting import flights
from blindpour.storage.tasting.samples import Moved


async def move_on(ctx: Context, pad: Pad, turn: Turn) -> None:
    ctx.service(Boards).refresh(ctx.server_id, pad.flight.id)
    await ctx.show(pad_screen(pad, turn_after(pad, turn), saved_notice(pad, turn), last=turn))


@routes.OPEN_PAD.handler
async def _open(ctx: Context, flight_id: int) -> None:
    pad = await ctx.db.read(pads.load, ctx.member, flight_id)
    await ctx.show(pad_screen(pad, first_turn(pad)))


@routes.RESUME_PAD.handler
async def _resume(ctx: Context, flight_id: int, guest: int) -> None:
    await ctx.show(resumed_pad(await ctx.db.read(pads.load, ctx.member, flight_id), guest))


@routes.GLASS.handler
async def _go_to(ctx: Context, flight_id: int, guest: int, glass: int) -> None:
    pad = await ctx.db.read(pads.load, ctx.member, flight_id)
    await ctx.show(pad_screen(pad, Turn(flight_id, guest, glass)))


@routes.JUMP.handler
async def _jump(ctx: Context, flight_id: int, guest: int) -> None:
    await _go_to(ctx, flight_id, guest, parse(ctx.choice))


@routes.PASS_PHONE.handler
async def _pass_phone(ctx: Context, flight_id: int) -> None:
    pad = await ctx.db.read(pads.load, ctx.member, flight_id)
    guest = parse(ctx.choice)
    first = next(iter(pad.person(guest).entries), pad.glasses[0])
    await ctx.show(pad_screen(pad, first_turn(pad, guest) or Turn(flight_id, guest, first)))


@routes.GET_LIST.handler
async def _get_list(ctx: Context, flight_id: int, guest: int) -> None:
    await _show_list(ctx, await ctx.db.write(joining.ask_for_list, ctx.member, flight_id, guest), guest)


@routes.ONE_MORE.handler
async def _one_more(ctx: Context, flight_id: int, guest: int, had: int) -> None:
    await _show_list(ctx, await ctx.db.write(joining.ask_for_more, ctx.member, flight_id, guest, had), guest)


async def _show_list(ctx: Context, pad: Pad, guest: int) -> None:
    ctx.service(Boards).refresh(ctx.server_id, pad.flight.id)
    await ctx.show(pad_screen(pad, first_turn(pad, guest) or first_turn(pad)))


def _after_tap(pad: Pad) -> Pad:
    """Keep the first tap's Undo on the pad, when a key was tapped twice and so changed nothing."""
    return structs.replace(pad, edit=pad.edit or pad.repeated_edit)


async def written(ctx: Context, turn: Turn, write: Awaitable[Pad]) -> Pad | None:
    """The pad after a key's write. If the key was out of date, they get a fresh pad and this gives None."""
    try:
        return _after_tap(await write)
    except (OffThePad, Moved, OldScoresheet) as refusal:
        pad = await ctx.db.read(pads.load, ctx.member, turn.flight_id)
        stays = pad.shared or isinstance(refusal, OldScoresheet)
        onwards = first_turn(pad, turn.guest) if stays else turn_after(pad, turn)
        await ctx.show(pad_screen(pad, onwards, f"⚠️ {refusal}"))
        return None


async def _enter(ctx: Context, turn: Turn, write: Awaitable[Pad]) -> None:
    if pad := await written(ctx, turn, write):
        await move_on(ctx, pad, turn)


@routes.SCORE.handler
async def _score(ctx: Context, flight_id: int, guest: int, glass: int, score: float) -> None:
    turn = Turn(flight_id, guest, glass)
    stamp = "" if ctx.fields else ctx.data["custom_id"].partition("#")[2]  # only a key has one
    await _enter(ctx, turn, ctx.db.write(scores.save, ctx.member, turn, score, stamp=stamp))


@routes.KEEP_SCORE.handler
async def _keep(ctx: Context, flight_id: int, guest: int, glass: int, score: float) -> None:
    """Answer the key of the score that the glass already had, which leaves nothing to undo."""
    turn = Turn(flight_id, guest, glass)
    await move_on(ctx, await ctx.db.write(scores.save, ctx.member, turn, score), turn)


@routes.SCORE_RANGE.handler
async def _narrow(ctx: Context, flight_id: int, guest: int, glass: int, index: int) -> None:
    pad = await ctx.db.read(pads.load, ctx.member, flight_id)
    shown = layout(pad)
    if isinstance(shown, OneScoreLayout) and glass in pad.person(guest).entries:
        groups = ranges(pad.flight.scale)
        if index in range(len(groups)):
            return await ctx.show(shown.range_screen(Turn(flight_id, guest, glass), groups[index]))
    await ctx.show(pad_screen(pad, first_turn(pad)))


@routes.ASK_SCORE.handler
async def _ask_score(ctx: Context, flight_id: int, guest: int, glass: int) -> None:
    flight = await ctx.db.read(flights.open_to, ctx.member, flight_id)
    box = field("score", _("Score"), limit=12, hint=flight.scale.describe(), required=True)
    await ctx.ask(form(routes.TYPE_SCORE(flight_id, guest, glass), _("Glass {glass}", glass=glass), box))


@routes.TYPE_SCORE.handler
async def _type_score(ctx: Context, flight_id: int, guest: int, glass: int) -> None:
    flight = await ctx.db.read(flights.open_to, ctx.member, flight_id)
    await _score(ctx, flight_id, guest, glass, flight.scale.parse_score(ctx.typed("score")))


@routes.SKIP.handler
async def _skip(ctx: Context, flight_id: int, guest: int, glass: int) -> None:
    turn = Turn(flight_id, guest, glass)
    await _enter(ctx, turn, ctx.db.write(scores.skip, ctx.member, turn))


@routes.CLEAR.handler
async def _clear(ctx: Context, flight_id: int, guest: int, glass: int) -> None:
    turn = Turn(flight_id, guest, glass)
    pad = _after_tap(await ctx.db.write(scores.clear, ctx.member, turn))
    ctx.service(Boards).refresh(ctx.server_id, flight_id)
    await ctx.show(pad_screen(pad, turn, "✅ " + _("Cleared glass {glass}.", glass=glass), last=turn))


@routes.UNDO.handler
async def _undo(ctx: Context, flight_id: int, guest: int, glass: int, edit: int) -> None:
    turn = Turn(flight_id, guest, glass)
    pad = await ctx.db.write(scores.undo, ctx.member, turn, edit)
    ctx.service(Boards).refresh(ctx.server_id, flight_id)
    await ctx.show(pad_screen(pad, turn, "↩️ " + _("Undone. Glass {glass} is as it was.", glass=glass)))
