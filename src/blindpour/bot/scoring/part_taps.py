"""What the keys of a scoresheet in parts do, and its form for comments, which also takes the glass's note."""

from blindpour.bot import routes
from blindpour.bot.scoring.kinds.in_parts import PartsLayout, next_part
from blindpour.bot.scoring.notes import show_after_writing
from blindpour.bot.scoring.pad import pad_screen, saved_notice
from blindpour.bot.scoring.taps import move_on, written
from blindpour.bot.scoring.turns import first_turn
from blindpour.bot.tasting.boards import Boards
from blindpour.bot.ui import prefilled
from blindpour.bot.ui.context import Context
from blindpour.bot.ui.routing import parse
from blindpour.bot.ui.screen import field, form
from blindpour.bot.ui.text import cut, plain
from blindpour.languages import _, formats
from blindpour.storage import limits
from blindpour.storage.scoring import pads, part_scores
from blindpour.storage.scoring.marks import Serving
from blindpour.storage.scoring.scores import OldScoresheet, Turn

_NOTE = -1  # in place of a part's number
_MOST_BOXES = 5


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
    pad = await written(
        ctx, turn, ctx.db.write(part_scores.save_part, ctx.member, turn, number, value, stamp)
    )
    if pad is None:
        return
    if next_part(pad, turn) is None:
        if not amends:
            return await move_on(ctx, pad, turn)
        notice = saved_notice(pad, turn)
    else:
        name = plain(pad.flight.scoresheet.parts[number].label)
        if pad.shared:
            # TRANSLATORS: the score for one part, such as Aroma
            notice = "✅ " + _("Saved {part}.", part=name)
        else:
            notice = "✅ " + _("Saved **{score}** for {part}.", score=formats.number(value), part=name)
    if len(pad.person(guest).entries[glass].parts) == 1:  # they may be new to the board
        ctx.service(Boards).refresh(ctx.server_id, flight_id)
    await ctx.show(pad_screen(pad, turn, notice, last=turn))


def _subjects(glass: int, number: int, last_glass: int, last_part: int) -> list[tuple[int, int]]:
    """A form's glasses and parts: the part at hand, as many as fit of those before it, and the notes."""
    earlier = [] if last_glass == glass else [(last_glass, last_part), (last_glass, _NOTE)]
    own = [(glass, part) for part in [*range(number + 1), _NOTE]]
    return earlier + own[len(earlier) - _MOST_BOXES :]


@routes.ASK_COMMENTS.handler
async def _ask_comments(
    ctx: Context, flight_id: int, guest: int, glass: int, number: int, last_glass: int
) -> None:
    pad = await ctx.db.read(pads.load, ctx.member, flight_id)
    person, sheet = pad.person(guest), pad.flight.scoresheet.parts
    if number not in range(len(sheet)):
        raise OldScoresheet
    boxes, shown = [], []
    for on, part in _subjects(glass, number, last_glass, len(sheet) - 1):
        entry = person.entries.get(on, Serving(on))
        if part == _NOTE:
            label = _("Glass {glass}, note", glass=on)
            text, limit, hint = entry.note, limits.NOTE, _("May be shown at the reveal")
        else:
            label = _("Glass {glass}", glass=on) + f", {sheet[part].label}"
            text, limit, hint = entry.comments.get(part), limits.COMMENT, None
        if pad.shared and text:
            text, hint = None, _("Something is saved already. New text replaces it.")
        boxes.append(field(f"{on}:{part}", label, text, limit=limit, hint=hint))
        shown.append(text)
    title = _("{name}'s comments", name=cut(person.name, 20)) if pad.shared else _("Comments")
    save = routes.SAVE_COMMENTS(
        flight_id, guest, glass, pad.flight.scoresheet.stamp, prefilled.remember(*shown)
    )
    await ctx.ask(form(save, title, *boxes))


@routes.SAVE_COMMENTS.handler
async def _save_comments(
    ctx: Context, flight_id: int, guest: int, glass: int, stamp: str, shown: str
) -> None:
    comments, notes = {}, {}
    for key, text in prefilled.edited(ctx, shown).items():
        on, part = parse(key.split(":"), tuple[int, int])
        if part == _NOTE:
            notes[Turn(flight_id, guest, on)] = text
        else:
            comments[Turn(flight_id, guest, on), part] = text
    pad = await ctx.db.write(part_scores.save_comments, ctx.member, flight_id, comments, notes, stamp)
    notice = "✅ " + _("Comments saved.") if comments or notes else _("No comment was changed.")
    await show_after_writing(ctx, pad, Turn(flight_id, guest, glass), notice)
