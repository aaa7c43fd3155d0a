"""A place with its one score, and the screen that has and explains the other figures."""

from collections.abc import Callable
from functools import partial

from discord import ui

from blindpour.bot import routes, sentences
from blindpour.bot.reveal import mean_places
from blindpour.bot.ui.context import Context
from blindpour.bot.ui.figures import DIRICHLET_MEANS, likely, medal
from blindpour.bot.ui.paging import clamp, page_buttons
from blindpour.bot.ui.screen import MENU_OPTIONS, Button, Row, Screen, button, menus, rows
from blindpour.bot.ui.text import count, glass_list, lines, listed, plain
from blindpour.inference.result import Basis, ItemResult, Result
from blindpour.storage.reveal import reveals
from blindpour.storage.reveal.reveals import Reveal

PAGE = 10  # places

BASES: dict[Basis, str] = {
    "adjusted": "adjusted score",
    "mean": "plain mean",
    "dirichlet": "Dirichlet average",
    "places": "mean place",
}


def legend(result: Result) -> str:
    return f"-# Ranked by {BASES[result.basis]}, from {count(len(result.tasters), 'taster')}."


def glass_and_name(glasses: list[int], name: str | None, name_room: int) -> str:
    numbers = glass_list(glasses[:4]).capitalize()
    return f"{numbers} · **{plain(name, name_room)}**" if name else f"**{numbers}**"


def drink(reveal: Reveal, item: int, name_room: int) -> str:
    """Name an item with its glass numbers, as in "Glass 3 · Stout"."""
    return glass_and_name(reveal.revision.pours[item], reveal.samples[item].name, name_room)


def figure(result: Result, value: float) -> str:
    """Write the figure that an item is ranked by. A mean place says that it is one."""
    return f"{'' if result.has_scores else 'mean place '}{result.scale.format_average(value)}"


def place_of(result: Result, item: ItemResult, named: str) -> str:
    """A line of a ranking: the medal or rank, the drink as it is `named`, and its one score."""
    if (score := result.score(item)) is None:
        return f"{named} · {'no scores' if result.has_scores else 'not ranked'}"
    return f"{medal(result, item)} {named} · {figure(result, score)}"


def place(reveal: Reveal, item: ItemResult, name_room: int) -> str:
    return place_of(reveal.result, item, drink(reveal, item.id, name_room))


def brought_by(reveal: Reveal, item: int) -> str | None:
    people = [plain(person, 40) for person in reveal.bringers(item)]
    return f"-# Brought by {listed(people, 2)}" if people else None


def drink_menu(reveal: Reveal, items: list[ItemResult]) -> list[Row]:
    """A menu that leads to the pages of the first drinks that have a name."""
    named = [(item.id, reveal.name(item.id)) for item in items if reveal.samples[item.id].name]
    return menus(routes.DRINK_PAGE(reveal.flight.id), "More about a drink", named[:MENU_OPTIONS])


def other_figures(result: Result, item: ItemResult) -> str | None:
    if not item.n:
        return None
    if not result.has_scores:
        return mean_places.figures(result, item)
    shown = result.scale.format_average
    facts = []
    if item.adjusted is not None and item.interval:
        bounds = likely(result, item.interval)
        facts.append(bounds if result.basis == "adjusted" else f"adjusted {shown(item.adjusted)} ({bounds})")
    if item.p_best is not None and result.verdict != "single":
        facts.append(f"{sentences.chance(item.p_best)} best")
    if result.basis != "mean" and item.mean is not None:
        facts.append(f"mean {shown(item.mean)}")
    if result.basis != "dirichlet" and item.dirichlet is not None:
        facts.append(f"Dirichlet {shown(item.dirichlet)}")
    facts.append(count(item.n, "score"))
    return "-# " + " · ".join(fact.replace(" ", "\u00a0") for fact in facts)


def glossary(result: Result) -> str:
    if not result.has_scores:
        return lines(legend(result), mean_places.MEANING)
    terms = {}
    if result.model:
        terms["Adjusted"] = "the average, allowing for tough and generous tasters"
        terms["Likely"] = "where the adjusted score would settle with endless tasting, 8 times in 10"
        if result.verdict != "single":
            terms["Best"] = "the chance that it really is this table's favourite"
    terms["Mean"] = "the ordinary average of its scores"
    terms["Dirichlet"] = DIRICHLET_MEANS
    return lines(legend(result), *(f"-# **{term}**: {meaning}." for term, meaning in terms.items()))


def back_to_result(ctx: Context, reveal: Reveal) -> Button | None:
    """The button back to a result that was opened privately, whose place this screen has taken."""
    route = routes.REVISION(reveal.flight.id, reveal.revision.number)
    return button("The result", route) if ctx.on_private_screen else None


def figures_screen(ctx: Context, reveal: Reveal, start: int, turn_to: Callable[[int], str]) -> Screen:
    result, total = reveal.result, len(reveal.result.items)
    start = clamp(start, PAGE, total)
    items = result.items[start : start + PAGE]
    places = [
        lines(place(reveal, item, 120), brought_by(reveal, item.id), other_figures(result, item))
        for item in items
    ]
    return Screen(
        lines(f"### {plain(reveal.flight.full_title, 150)}", *places),
        ui.Separator(),
        glossary(result),
        drink_menu(reveal, items),
        rows(*page_buttons(turn_to, start, PAGE, total, ("Higher", "Lower")), back_to_result(ctx, reveal)),
    )


@routes.FIGURES.handler
async def _show(ctx: Context, flight_id: int, start: int) -> None:
    reveal = await ctx.db.read(reveals.revealed, ctx.server_id, flight_id)
    await ctx.show(figures_screen(ctx, reveal, start, partial(routes.FIGURES, flight_id)))
