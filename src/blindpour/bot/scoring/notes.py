"""The form for tasting notes."""

from blindpour.bot import routes
from blindpour.bot.scoring.pad import pad_screen, resumed_pad
from blindpour.bot.ui import prefilled
from blindpour.bot.ui.context import Context
from blindpour.bot.ui.routing import parse
from blindpour.bot.ui.screen import field, form
from blindpour.bot.ui.text import cut
from blindpour.languages import _
from blindpour.storage import limits
from blindpour.storage.scoring import pads, scores
from blindpour.storage.scoring.marks import Serving
from blindpour.storage.scoring.pads import Pad
from blindpour.storage.scoring.scores import Turn


@routes.ASK_NOTES.handler
async def ask_notes(
    ctx: Context, flight_id: int, guest: int, glass: int, last_guest: int, last_glass: int
) -> None:
    """One form for the glass just scored and the one at hand."""
    pad = await ctx.db.read(pads.load, ctx.member, flight_id)
    boxes, notes = [], []
    for whose, number in dict.fromkeys([(last_guest, last_glass), (guest, glass)]):
        person = pad.person(whose)
        entry = person.entries.get(number, Serving(number))
        label = _("Glass {glass}", glass=number)
        if pad.shared:
            label = _("Glass {glass}, {name}'s note", glass=number, name=cut(person.name, 20))
        hint = _("May be shown at the reveal")
        if pad.shared and entry.note:
            hint = _("Something is saved already. New text replaces it.")
        note = None if pad.shared else entry.note
        boxes.append(field(f"{whose}:{number}", label, note, limit=limits.NOTE, hint=hint))
        notes.append(note)
    save = routes.SAVE_NOTES(flight_id, guest, glass, prefilled.remember(*notes))
    await ctx.ask(form(save, _("Tasting notes"), *boxes))


@routes.SAVE_NOTES.handler
async def _save_notes(ctx: Context, flight_id: int, guest: int, glass: int, shown: str) -> None:
    notes = {}
    for key, note in prefilled.edited(ctx, shown).items():
        notes[Turn(flight_id, *parse(key.split(":"), tuple[int, int]))] = note
    pad = await ctx.db.write(scores.save_notes, ctx.member, flight_id, notes)
    notice = "✅ " + _("Note saved.") if any(map(str.strip, notes.values())) else "✅ " + _("Note removed.")
    await show_after_writing(
        ctx, pad, Turn(flight_id, guest, glass), notice if notes else _("No note was changed.")
    )


async def show_after_writing(ctx: Context, pad: Pad, turn: Turn, notice: str) -> None:
    """Go back to the glass that they wrote about, if it still waits for their score."""
    is_done = pad.person(turn.guest).entries.get(turn.glass, Serving(turn.glass)).done
    await ctx.show(resumed_pad(pad, turn.guest, notice) if is_done else pad_screen(pad, turn, notice))
