"""My feedback: an entrant's place, their parts against the field, and every comment."""

from collections.abc import Callable, Iterator
from functools import partial

from blindpour.bot import routes
from blindpour.bot.reveal import notes, part_points
from blindpour.bot.reveal.kinds import telling
from blindpour.bot.ui.context import Context
from blindpour.bot.ui.drinks import drink
from blindpour.bot.ui.figures import is_tied
from blindpour.bot.ui.paging import one_page, page_buttons
from blindpour.bot.ui.routing import parse
from blindpour.bot.ui.screen import Screen, button, menus, rows
from blindpour.bot.ui.text import lines, plain
from blindpour.languages import _
from blindpour.languages.formats import number
from blindpour.storage.reveal import feedback
from blindpour.storage.reveal.reveals import Reveal

OWN = 0  # in place of an entrant's id
_MOST_TO_PASS_ON = 200


def _place(reveal: Reveal, item_id: int) -> str:
    result = reveal.result
    item = next(item for item in result.items if item.id == item_id)
    if result.score(item) is None:
        return _("It has no scores that count.")
    field = [theirs for other in result.items if (theirs := result.score(other)) is not None]
    if is_tied(result, item):
        place = _("Joint place {rank} of {total}", rank=item.rank, total=len(field))
    else:
        place = _("Place {rank} of {total}", rank=item.rank, total=len(field))
    return f"**{place}** · {telling(reveal).figures.for_entrant(item, field)}"


def _parts(reveal: Reveal, item: int) -> list[str]:
    """Each part's mean, beside what the same judges gave the other entries, so that harshness drops out."""
    parts = reveal.flight.scoresheet.parts
    sheets = [sheet for sheet in telling(reveal).given() if len(sheet.parts) == len(parts)] if parts else []
    own = [sheet for sheet in sheets if sheet.item == item]
    judges = {sheet.taster for sheet in own}
    others = [sheet for sheet in sheets if sheet.item != item and sheet.taster in judges]
    found = []
    for index, part in enumerate(parts if own else ()):
        mean = part_points.mean(sheet.parts[index] for sheet in own)
        line = f"- {plain(part.label, 30)} **{mean}**/{number(part.scale.high)}"
        if others:
            # TRANSLATORS: the field is the other entries of a competition
            line += " · " + _("field {mean}", mean=part_points.mean(sheet.parts[index] for sheet in others))
        found.append(line)
    if others:
        found.append("-# " + _("Field: what the same tasters gave the other entries, on average."))
    return found


def against_the_field(reveal: Reveal, item: int) -> str:
    """An entry's place, and its parts against the field."""
    return lines(_place(reveal, item), *_parts(reveal, item))


def _sized(entries: list[tuple[Reveal, int]]) -> Iterator[tuple[Callable[[], str], int]]:
    """What gives each entry's figures and each note on it, with its length. Only a page's are asked for."""
    for reveal, item in entries:
        where = f" · {plain(reveal.flight.name, 45)}" if reveal.flight.name else ""
        figures = lines(f"\n{drink(reveal, item, 120)}{where}", against_the_field(reveal, item))
        yield partial(str, figures), len(figures)
        for note in notes.by_item(reveal).get(item, []):
            yield partial(notes.quoted, reveal, note), note.length


@routes.FEEDBACK.handler
async def _show(ctx: Context, flight_id: int, entrant: int, page: int) -> None:
    await ctx.defer()
    found = await ctx.db.read_list(feedback.load, ctx.member, flight_id, entrant)
    name = found.typed_name
    texts, page, pages = one_page(_sized(found.entries), notes.PAGE_ROOM, page)
    turn_to = partial(routes.FEEDBACK, flight_id, entrant)
    photo = button(_("Add a photo"), routes.PHOTOS(flight_id)) if found.entries and not name else None
    to_pass_on = list(found.to_pass_on.items())[:_MOST_TO_PASS_ON]
    await ctx.show(
        Screen(
            "### " + (_("Feedback for {name}", name=plain(name, 80)) if name else _("Your feedback")),
            lines(*(text() for text in texts)).lstrip()
            or _("No entry that is revealed so far is down as yours. The host can pick you for one."),
            rows(*page_buttons(turn_to, page, 1, pages, (_("Previous"), _("Next"))), photo),
            menus(routes.FEEDBACK_OF(flight_id), _("To pass on: feedback for…"), to_pass_on),
        )
    )


@routes.FEEDBACK_OF.handler
async def _show_for(ctx: Context, flight_id: int) -> None:
    await _show(ctx, flight_id, parse(ctx.choice), 0)
