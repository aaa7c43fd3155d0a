"""A place with its one score, and the screen that has and explains the other figures."""

from collections.abc import Callable
from functools import partial

from discord import ui

from blindpour.bot import routes
from blindpour.bot.reveal.kinds import telling
from blindpour.bot.ui.context import Context
from blindpour.bot.ui.drinks import drink
from blindpour.bot.ui.paging import clamp, page_buttons
from blindpour.bot.ui.screen import MENU_OPTIONS, Button, Row, Screen, button, menus, rows
from blindpour.bot.ui.text import lines, plain
from blindpour.inference.result import ItemResult
from blindpour.languages import _
from blindpour.languages.formats import listed
from blindpour.storage.reveal import reveals
from blindpour.storage.reveal.reveals import Reveal

PAGE = 10  # places
_ROOM = 3900  # characters


def place(reveal: Reveal, item: ItemResult, name_room: int) -> str:
    return telling(reveal).figures.place(item, drink(reveal, item.id, name_room))


def brought_by(reveal: Reveal, item: int) -> str | None:
    people = [plain(person, 40) for person in reveal.bringers(item)]
    return "-# " + _("Brought by {names}", names=listed(people, 2)) if people else None


def drink_menu(reveal: Reveal, items: list[ItemResult]) -> list[Row]:
    """A menu that leads to the pages of the first drinks that have a name."""
    named = [(item.id, reveal.name(item.id)) for item in items if reveal.samples[item.id].name]
    return menus(routes.DRINK_PAGE(reveal.flight.id), _("More about a drink"), named[:MENU_OPTIONS])


def back_to_result(ctx: Context, reveal: Reveal) -> Button | None:
    """The button back to a result that was opened privately, whose place this screen has taken."""
    route = routes.REVISION(reveal.flight.id, reveal.revision.number)
    return button(_("The result"), route) if ctx.on_private_screen else None


def figures_screen(ctx: Context, reveal: Reveal, start: int, turn_to: Callable[[int], str]) -> Screen:
    result, total = reveal.result, len(reveal.result.items)
    figures = telling(reveal).figures
    start = clamp(start, PAGE, total)
    items = result.items[start : start + PAGE]
    glossary = figures.glossary()
    for name_room in (120, 60, 20):  # long names give way, so that every place keeps its figures
        places = [
            lines(
                place(reveal, item, name_room),
                brought_by(reveal, item.id),
                figures.others(item) if item.n else None,
            )
            for item in items
        ]
        text = lines(f"### {plain(reveal.flight.full_title, 150)}", *places)
        if len(text) + len(glossary) <= _ROOM:
            break
    return Screen(
        text,
        ui.Separator(),
        glossary,
        drink_menu(reveal, items),
        rows(
            *page_buttons(turn_to, start, PAGE, total, (_("Higher"), _("Lower"))), back_to_result(ctx, reveal)
        ),
    )


@routes.FIGURES.handler
async def _show(ctx: Context, flight_id: int, start: int) -> None:
    await ctx.defer()
    reveal = await ctx.db.read_list(reveals.for_buttons, ctx.server_id, flight_id)
    await ctx.show(figures_screen(ctx, reveal, start, partial(routes.FIGURES, flight_id)))
