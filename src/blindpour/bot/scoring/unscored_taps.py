"""What the keys do on the pads that take no scores."""

from collections.abc import Awaitable

from blindpour.bot import routes
from blindpour.bot.scoring.notes import ask_notes
from blindpour.bot.scoring.pad import pad_screen
from blindpour.bot.scoring.turns import first_turn
from blindpour.bot.tasting.boards import Boards
from blindpour.bot.ui.context import Context
from blindpour.bot.ui.routing import parse
from blindpour.storage.scoring import pads, rankings, triangles
from blindpour.storage.scoring.pads import Pad
from blindpour.storage.scoring.scores import OldScoresheet, Turn


async def _enter(ctx: Context, flight_id: int, guest: int, write: Awaitable[Pad]) -> None:
    """Show the same person's pad after a key's write, or a fresh one if the key was out of date."""
    try:
        pad = await write
    except OldScoresheet as refusal:
        pad = await ctx.db.read(pads.load, ctx.member, flight_id)
        return await ctx.show(pad_screen(pad, first_turn(pad), f"⚠️ {refusal}"))
    ctx.service(Boards).refresh(ctx.server_id, flight_id)
    theirs = (Turn(flight_id, guest, glass) for glass in pad.person(guest).entries)
    await ctx.show(pad_screen(pad, next(theirs, None) or first_turn(pad)))


@routes.PLACE.handler
async def _place(ctx: Context, flight_id: int, guest: int, glass: int) -> None:
    write = ctx.db.write(rankings.place, ctx.member, flight_id, guest, glass, None)
    await _enter(ctx, flight_id, guest, write)


@routes.PICK_PLACE.handler
async def _pick_place(ctx: Context, flight_id: int, guest: int) -> None:
    """Place the glass picked in a menu. For a late glass, the choice also says where it goes."""
    glass, _, where = ctx.choice.partition(":")
    at: int | None = parse(where) if where else None
    write = ctx.db.write(rankings.place, ctx.member, flight_id, guest, parse(glass), at)
    await _enter(ctx, flight_id, guest, write)


@routes.STOP_RANKING.handler
async def _stop(ctx: Context, flight_id: int, guest: int) -> None:
    await _enter(ctx, flight_id, guest, ctx.db.write(rankings.stop, ctx.member, flight_id, guest))


@routes.UNPLACE.handler
async def _unplace(ctx: Context, flight_id: int, guest: int, had: int, keep: int) -> None:
    write = ctx.db.write(rankings.cut_back, ctx.member, flight_id, guest, had, keep)
    await _enter(ctx, flight_id, guest, write)


@routes.NOT_TASTED.handler
async def _not_tasted(ctx: Context, flight_id: int, guest: int) -> None:
    glass: int = parse(ctx.choice)
    await _enter(ctx, flight_id, guest, ctx.db.write(rankings.skip, ctx.member, flight_id, guest, glass))


@routes.NOTE_ON.handler
async def _note_on(ctx: Context, flight_id: int, guest: int) -> None:
    glass: int = parse(ctx.choice)
    await ask_notes(ctx, flight_id, guest, glass, guest, glass)


@routes.GET_CUPS.handler
async def _get_cups(ctx: Context, flight_id: int, guest: int) -> None:
    await _enter(ctx, flight_id, guest, ctx.db.write(triangles.ask_for_cups, ctx.member, flight_id, guest))


@routes.PICK_CUP.handler
async def _pick_cup(ctx: Context, flight_id: int, guest: int, code: int) -> None:
    await _enter(
        ctx, flight_id, guest, ctx.db.write(triangles.pick, ctx.member, flight_id, guest, code, None)
    )


@routes.PREFER_CUP.handler
async def _prefer(ctx: Context, flight_id: int, guest: int, code: int, prefers_pick: bool) -> None:
    write = ctx.db.write(triangles.pick, ctx.member, flight_id, guest, code, prefers_pick)
    await _enter(ctx, flight_id, guest, write)
