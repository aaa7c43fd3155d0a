"""What the keys of a scoresheet in parts do."""

from blindpour.bot import routes
from blindpour.bot.scoring.kinds.in_parts import PartsLayout, next_part
from blindpour.bot.scoring.pad import pad_screen, saved_notice
from blindpour.bot.scoring.taps import move_on, written
from blindpour.bot.scoring.turns import first_turn
from blindpour.bot.tasting.boards import Boards
from blindpour.bot.ui.context import Context
from blindpour.bot.ui.text import plain
from blindpour.inference.scale import format_number
from blindpour.storage.scoring import pads, parts
from blindpour.storage.scoring.scores import Turn


@routes.SHEET.handler
async def _sheet(ctx: Context, flight_id: int, guest: int, glass: int) -> None:
    pad = await ctx.db.read(pads.load, ctx.member, flight_id)
    turn = Turn(flight_id, guest, glass)
    has_sheet = pad.flight.scoresheet.parts and glass in pad.person(guest).entries
    await ctx.show(PartsLayout(pad).sheet_screen(turn) if has_sheet else pad_screen(pad, turn))


async def _show_step(ctx: Context, turn: Turn, number: int, within: int | None) -> None:
    pad = await ctx.db.read(pads.load, ctx.member, turn.flight_id)
    is_poured = turn.glass in pad.person(turn.guest).entries
    if is_poured and number in range(len(pad.flight.scoresheet.parts)):
        await ctx.show(PartsLayout(pad).step_screen(turn, number, None, None, within))
    else:
        await ctx.show(pad_screen(pad, first_turn(pad)))


@routes.PART.handler
async def _step(ctx: Context, flight_id: int, guest: int, glass: int, number: int) -> None:
    await _show_step(ctx, Turn(flight_id, guest, glass), number, None)


@routes.PART_RANGE.handler
async def _narrow(ctx: Context, flight_id: int, guest: int, glass: int, number: int, index: int) -> None:
    await _show_step(ctx, Turn(flight_id, guest, glass), number, index)


@routes.SCORE_PART.handler
async def _score(
    ctx: Context, flight_id: int, guest: int, glass: int, number: int, value: float, amends: bool, stamp: str
) -> None:
    """Save one part. Finishing a sheet leads to the next glass, and amending one leads back to it."""
    turn = Turn(flight_id, guest, glass)
    pad = await written(ctx, turn, ctx.db.write(parts.save_part, ctx.member, turn, number, value, stamp))
    if pad is None:
        return
    if next_part(pad, turn) is None:
        if not amends:
            return await move_on(ctx, pad, turn)
        notice = saved_notice(pad, turn)
    else:
        name = plain(pad.flight.scoresheet.parts[number].name)
        notice = f"✅ Saved {name}." if pad.shared else f"✅ Saved **{format_number(value)}** for {name}."
    if len(pad.person(guest).entries[glass].parts) == 1:  # they may be new to the board
        ctx.service(Boards).refresh(ctx.server_id, flight_id)
    await ctx.show(pad_screen(pad, turn, notice, last=turn))
