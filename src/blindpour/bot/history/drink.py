"""One drink: every time that it was poured, with the notes."""

from collections.abc import Iterator
from statistics import fmean

from discord import ui

from blindpour.bot.access import audiences
from blindpour.bot.history import routes
from blindpour.bot.history.dates import day
from blindpour.bot.ui.context import Context
from blindpour.bot.ui.figures import format_price
from blindpour.bot.ui.paging import clamp, page_buttons
from blindpour.bot.ui.routing import parse
from blindpour.bot.ui.screen import MENU_OPTIONS, Screen, button, menus, rows
from blindpour.bot.ui.text import count, cut, lines, listed, plain
from blindpour.inference.scale import format_number
from blindpour.storage.club import drinks
from blindpour.storage.club.drinks import Serving, Story
from blindpour.storage.names import name_key

_TIMES = {1: "once", 2: "twice"}
_PAGE_ROOM = 1500  # characters: about two phone screens


def _heading(story: Story, serving: Serving) -> str:
    past, scores = serving.past, [score for _, score, _ in serving.scores]
    mean = scores and f"{past.scale.format_average(fmean(scores))} of {format_number(past.high)}"
    facts = [
        day(past.date),
        f"mean of {count(len(scores), 'score')}" if scores else None,
        f"as {plain(serving.name, 80)}" if name_key(serving.name) != name_key(story.drink.name) else None,
        serving.price and f"price {format_price(serving.price)}",
    ]
    return lines(
        f"**{plain(past.title, 120)} · {mean or 'no scores'}**",
        "-# " + " · ".join(fact for fact in facts if isinstance(fact, str)),
    )


def _pages(story: Story) -> Iterator[list[tuple[Serving, str]]]:
    """Lines, each with its glass. A glass whose notes run over is headed again on the next page."""
    page: list[tuple[Serving, str]] = []
    room = _PAGE_ROOM
    for serving in story.servings:
        notes = [
            f"> {plain(cut(note, 600), 1250)} · *{plain(taster, 40)}, {format_number(score)}*"
            for taster, score, note in serving.scores
            if note
        ]
        for line in notes or [""]:
            if room < 0:
                yield page
                page, room = [], _PAGE_ROOM
            if not page or page[-1][0] is not serving:
                line = "\n" * bool(page) + lines(_heading(story, serving), line)
            page.append((serving, line))
            room -= len(line)
    yield page


@routes.PICK_DRINK.handler
async def _pick(ctx: Context) -> None:
    await show_drink(ctx, parse(ctx.choice), 0)


@routes.DRINK.handler
async def show_drink(ctx: Context, item_id: int, number: int) -> None:
    story = await ctx.db.scan(drinks.story, await audiences.private(ctx), item_id)
    drink, pages = story.drink, list(_pages(story))
    number = clamp(number, 1, len(pages))
    facts = [
        next((plain(known, 60) for one in story.servings if (known := getattr(one, trait))), None)
        for trait in ("style", "origin")
    ]
    facts += [f"poured {_TIMES.get(len(story.servings)) or count(len(story.servings), 'time')}"]
    facts += [f"page {number + 1} of {len(pages)}"] if len(pages) > 1 else []
    also = listed([plain(other.name, 60) for other in story.merged])
    nights = {one.past.id: f"{cut(one.past.title, 80)} · {day(one.past.date)}" for one, _ in pages[number]}
    separable = [(other.id, other.name) for other in story.merged[:MENU_OPTIONS]]
    is_manager = ctx.member.is_manager
    await ctx.show(
        Screen(
            lines(
                f"### {plain(drink.name, 150)}",
                "-# " + " · ".join(filter(None, facts)),
                also and f"-# Merged with {also}",
            ),
            ui.Separator(),
            lines(*(line for _, line in pages[number])),
            menus(routes.PICK_TASTING(), "Open a tasting", nights.items()),
            menus(routes.PICK_SEPARATE(), "Undo a merge", separable) if is_manager else None,
            rows(
                *page_buttons(
                    lambda at: routes.DRINK(drink.id, at), number, 1, len(pages), ("Newer", "Older")
                ),
                button("Merge", routes.NEAR_MATCHES(drink.id)) if is_manager else None,
                button("History", routes.HISTORY("", 0)),
            ),
        )
    )
