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
from blindpour.bot.ui.text import cut, lines, plain
from blindpour.languages import _, formats, ngettext
from blindpour.languages.formats import day, listed
from blindpour.storage.history.browse import drinks
from blindpour.storage.history.browse.drinks import PastNote, Pour, Story
from blindpour.storage.names import name_key

_PAGE_ROOM = 1500  # characters: about two phone screens


def _heading(story: Story, pour: Pour) -> str:
    past, scores = pour.past, pour.scores
    outcome, facts = past.scoresheet.in_place_of_score, [day(past.date)]
    if scores:
        # TRANSLATORS: a score and the top of its scale: "3.5 of 5"
        outcome = _(
            "{score} of {top}",
            score=past.scale.format_average(fmean(scores)),
            top=formats.number(past.scale.high),
        )
        facts.append(ngettext("mean of {count} score", "mean of {count} scores", len(scores)))
    if name_key(pour.name) != name_key(story.drink.name):
        # TRANSLATORS: the name that a drink was poured under that night
        facts.append(_("as {name}", name=plain(pour.name, 80)))
    if pour.price:
        facts.append(_("price {price}", price=format_price(pour.price)))
    return lines(f"**{plain(past.full_title, 120)} · {outcome}**", "-# " + " · ".join(facts))


def _quoted(note: PastNote) -> str:
    score = _("no score") if note.score is None else formats.number(note.score)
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
    times = len(story.pours)
    facts.append(_("poured twice") if times == 2 else ngettext("poured once", "poured {count} times", times))
    if len(pages) > 1:
        facts.append(_("Page {page} of {pages}", page=number + 1, pages=len(pages)))
    also = listed([plain(other.name, 60) for other in story.merged])
    nights = {
        one.past.id: f"{cut(one.past.full_title, 80)} · {day(one.past.date)}" for one, _line in pages[number]
    }
    separable = [(other.id, other.name) for other in story.merged[:MENU_OPTIONS]]
    photo = next((one.photo for one, _line in pages[number] if one.photo), None)
    is_manager = ctx.member.is_manager
    await ctx.show(
        Screen(
            lines(
                f"### {plain(drink.name, 150)}",
                "-# " + " · ".join(filter(None, facts)),
                also and "-# " + _("Merged with {names}", names=also),
            ),
            await photos.attachment(ctx.db, photo, drink.name),
            ui.Separator(),
            lines(*(line for _pour, line in pages[number])),
            menus(routes.PICK_TASTING(), _("Open a tasting"), nights.items()),
            menus(routes.PICK_SEPARATE(), _("Undo a merge"), separable) if is_manager else None,
            rows(
                *page_buttons(
                    lambda at: routes.DRINK(drink.id, at), number, 1, len(pages), (_("Newer"), _("Older"))
                ),
                button(_("Merge"), routes.NEAR_MATCHES(drink.id)) if is_manager else None,
                button(_("History"), routes.HISTORY("", 0)),
            ),
        )
    )
