"""The form for comments on parts, which also takes the glass's note."""

from blindpour.bot import routes
from blindpour.bot.scoring.notes import show_after_writing
from blindpour.bot.ui import prefilled
from blindpour.bot.ui.context import Context
from blindpour.bot.ui.routing import parse
from blindpour.bot.ui.screen import field, form
from blindpour.bot.ui.text import cut
from blindpour.storage import limits
from blindpour.storage.scoring import pads, parts
from blindpour.storage.scoring.marks import Serving
from blindpour.storage.scoring.scores import OldScoresheet, Turn

_NOTE = -1  # in place of a part's number
_MOST_BOXES = 5


def _subjects(glass: int, number: int, last_glass: int, last_part: int) -> list[tuple[int, int]]:
    """A form's glasses and parts: the part at hand, as many as fit of those before it, and the notes."""
    earlier = [] if last_glass == glass else [(last_glass, last_part), (last_glass, _NOTE)]
    own = [(glass, part) for part in [*range(number + 1), _NOTE]]
    return earlier + own[len(earlier) - _MOST_BOXES :]


@routes.ASK_COMMENTS.handler
async def _ask(ctx: Context, flight_id: int, guest: int, glass: int, number: int, last_glass: int) -> None:
    pad = await ctx.db.read(pads.load, ctx.member, flight_id)
    person, sheet = pad.person(guest), pad.flight.scoresheet.parts
    if number not in range(len(sheet)):
        raise OldScoresheet
    boxes, shown = [], []
    for on, part in _subjects(glass, number, last_glass, len(sheet) - 1):
        entry = person.entries.get(on, Serving(on))
        if part == _NOTE:
            label, text, limit, hint = "note", entry.note, limits.NOTE, "May be shown at the reveal."
        else:
            label, text, limit, hint = sheet[part].name, entry.comments.get(part), limits.COMMENT, None
        if pad.shared and text:
            text, hint = None, "There is one already. A new one replaces it."
        boxes.append(field(f"{on}:{part}", f"Glass {on}, {label}", text, limit=limit, hint=hint))
        shown.append(text)
    title = f"{cut(person.name, 20)}'s comments" if pad.shared else "Comments"
    save = routes.SAVE_COMMENTS(
        flight_id, guest, glass, pad.flight.scoresheet.stamp, prefilled.remember(*shown)
    )
    await ctx.ask(form(save, title, *boxes))


@routes.SAVE_COMMENTS.handler
async def _save(ctx: Context, flight_id: int, guest: int, glass: int, stamp: str, shown: str) -> None:
    comments, notes = {}, {}
    for key, text in prefilled.edited(ctx, shown).items():
        on, part = parse(key.split(":"), tuple[int, int])
        if part == _NOTE:
            notes[Turn(flight_id, guest, on)] = text
        else:
            comments[Turn(flight_id, guest, on), part] = text
    pad = await ctx.db.write(parts.save_comments, ctx.member, flight_id, comments, notes, stamp)
    notice = "✅ Comments saved." if comments or notes else "No comment was changed."
    await show_after_writing(ctx, pad, Turn(flight_id, guest, glass), notice)
