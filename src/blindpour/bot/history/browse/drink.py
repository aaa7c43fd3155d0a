"""One drink: every time that it was poured, with the notes."""

from collections.abc import Iterator
from statistics import fmean

from discord import ui

from blindpour.bot import routes as tasting_routes
from blindpour.bot.access import audiences
from blindpour.bot.history import routes
from blindpour.bot.ui import photos
from blindpour.bot.ui.context import Context
from blindpour.bot.ui.figures import format_price
from blindpour.bot.ui.paging import clamp, page_buttons
from blindpour.bot.ui.routing import parse
from blindpour.bot.ui.screen import MENU_OPTIONS, Screen, button, menus, rows
from blindpour.bot.ui.text import count, cut, lines, plain
from blindpour.inference.scale import format_number
from blindpour.languages.formats import day, listed
from blindpour.storage.history.browse import drinks
from blindpour.storage.history.browse.drinks import PastNote, Pour, Story
from blindpour.storage.names import name_key

_PAGE_ROOM = 1500  # characters: about two phone screens
_TIMES = {1: "once", 2: "twice"}


def _heading(story: Story, pour: Pour) -> str:
    past, scores = pour.past, pour.scores
    mean = scores and f"{past.scale.format_average(fmean(scores))} of {format_number(past.scale.high)}"
    facts = [
        day(past.date),
        f"mean of {count(len(scores), 'score')}" if scores else None,
        f"as {plain(pour.name, 80)}" if name_key(pour.name) != name_key(story.drink.name) else None,
        pour.price and f"price {format_price(pour.price)}",
    ]
    return lines(
        f"**{plain(past.full_title, 120)} · {mean or past.scoresheet.in_place_of_score}**",
        "-# " + " · ".join(fact for fact in facts if isinstance(fact, str)),
    )


def _quoted(note: PastNote) -> str:
    score = "no score" if note.score is None else format_number(note.score)
    return f"> {plain(note.text, 1500)} · *{plain(note.taster, 40)}, {score}*"


def _pages(story: Story) -> Iterator[list[tuple[Pour, str]]]:
    """Pages of lines, each with the pour that it is about. A pour whose notes run over is headed again."""
    page: list[tuple[Pour, str]] = []
    room = _PAGE_ROOM
    for pour in story.pours:
        for line in list(map(_quoted, pour.notes)) or [""]:
            if room < 0:
                yield page
                page, room = [], _PAGE_ROOM
            if not page or page[-1][0] is not pour:
                gap = "\n" if page else ""
                line = gap + lines(_heading(story, pour), line)
            page.append((pour, line))
            room -= len(line)
    yield page


@routes.PICK_DRINK.handler
async def _pick(ctx: Context) -> None:
    await show_drink(ctx, parse(ctx.choice), 0)


@tasting_routes.DRINK_PAGE.handler
async def _pick_from_result(ctx: Context, flight_id: int) -> None:
    audience = await audiences.private(ctx)
    await show_drink(ctx, await ctx.db.read(drinks.in_glass, audience, flight_id, parse(ctx.choice)), 0)


@routes.DRINK.handler
async def show_drink(ctx: Context, item_id: int, number: int) -> None:
    story = await ctx.db.read_list(drinks.story, await audiences.private(ctx), item_id)
    drink = story.drink
    pages = list(_pages(story))
    number = clamp(number, 1, len(pages))
    facts = [
        next((plain(known, 60) for one in story.pours if (known := getattr(one, trait))), None)
        for trait in ("style", "origin")
    ]
    facts += [f"poured {_TIMES.get(len(story.pours)) or count(len(story.pours), 'time')}"]
    if len(pages) > 1:
        facts.append(f"page {number + 1} of {len(pages)}")
    also = listed([plain(other.name, 60) for other in story.merged])
    nights = {
        one.past.id: f"{cut(one.past.full_title, 80)} · {day(one.past.date)}" for one, _ in pages[number]
    }
    separable = [(other.id, other.name) for other in story.merged[:MENU_OPTIONS]]
    photo = next((one.photo for one, _ in pages[number] if one.photo), None)
    is_manager = ctx.member.is_manager
    await ctx.show(
        Screen(
            lines(
                f"### {plain(drink.name, 150)}",
                "-# " + " · ".join(filter(None, facts)),
                also and f"-# Merged with {also}",
            ),
            await photos.attachment(ctx.db, photo, drink.name),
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
