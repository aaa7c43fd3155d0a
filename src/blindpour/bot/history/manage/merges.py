"""Near matches are offered to a manager, a pair at a time. Nothing is merged unless they say so."""

import asyncio

from discord import ui

from blindpour.bot.access import audiences
from blindpour.bot.history import routes
from blindpour.bot.history.browse.drink import show_drink
from blindpour.bot.ui.context import Context
from blindpour.bot.ui.routing import parse
from blindpour.bot.ui.screen import MENU_OPTIONS, Part, Screen, button, choice, field, form, menus, rows
from blindpour.bot.ui.text import lines, plain
from blindpour.languages import _, ngettext
from blindpour.languages.formats import day
from blindpour.storage.history.browse import drinks, search
from blindpour.storage.history.manage import merges
from blindpour.storage.tasting.tasters import require_manager

ALL = 0  # in place of the drink whose near matches are wanted


async def _question(ctx: Context, first: int, second: int, about: int) -> list[Part]:
    audience = await audiences.private(ctx)
    stories = [await ctx.db.read_list(drinks.story, audience, item_id) for item_id in (first, second)]
    parts: list[Part] = [
        lines(
            "### " + _("The same drink?"), _("To merge them, keep one name. Past results stay as they are.")
        )
    ]
    for story, other in zip(stories, stories[::-1], strict=True):
        last = story.pours[0].past
        poured = ngettext(
            "{count} glass, last at {title}, {date}",
            "{count} glasses, last at {title}, {date}",
            len(story.pours),
            title=plain(last.title, 80),
            date=day(last.date),
        )
        text = lines(f"**{plain(story.drink.name, 150)}**", f"-# {poured}")
        keep = button(_("Keep this name"), routes.MERGE(other.drink.id, story.drink.id, about))
        parts.append(choice(text, keep))
    return [
        *parts,
        ui.Separator(),
        rows(button(_("They are different"), routes.KEEP_APART(first, second, about))),
    ]


async def _offer(ctx: Context, about: int, done: Part = None) -> None:
    require_manager(ctx.member)
    await ctx.defer()
    audience = await audiences.private(ctx)
    if about != ALL:
        about = (await ctx.db.read_list(drinks.get, audience, about))[0].id
    looking = asyncio.create_task(
        ctx.client.jobs.run(merges.first_near_match, ctx.db.path, audience, about or None)
    )
    await asyncio.wait([looking], timeout=1)  # only thousands of drinks take longer
    if pair := await ctx.with_progress(looking, _("Comparing names…")):
        parts = await _question(ctx, pair[1].id, pair[0].id, about)
    else:
        parts = [_("No drink has a name like this one's.") if about else _("No two drinks have names alike.")]
    if about == ALL:
        onward = [button(_("History"), routes.HISTORY("", 0))]
    else:
        onward = [
            button(_("Back"), routes.DRINK(about, 0)),
            button(_("Find another drink"), routes.ASK_OTHER(about)),
        ]
    await ctx.show(Screen(done, *parts, rows(*onward)))


@routes.NEAR_MATCHES.handler
async def _near_matches(ctx: Context, about: int) -> None:
    await _offer(ctx, about)


@routes.MERGE.handler
async def _merge(ctx: Context, item_id: int, into: int, about: int) -> None:
    drink, kept = await ctx.db.write(merges.merge, ctx.member, await audiences.private(ctx), item_id, into)
    text = "✅ " + _(
        "{name} now counts as **{kept}**.", name=plain(drink.name, 100), kept=plain(kept.name, 100)
    )
    await _offer(ctx, about, choice(text, button(_("Undo"), routes.SEPARATE(drink.id))))


@routes.KEEP_APART.handler
async def _keep_apart(ctx: Context, first: int, second: int, about: int) -> None:
    await ctx.db.write(merges.keep_apart, ctx.member, await audiences.private(ctx), first, second)
    await _offer(ctx, about, "✅ " + _("Those two will not be offered again."))


@routes.SEPARATE.handler
async def _separate(ctx: Context, item_id: int) -> None:
    await ctx.db.write(merges.separate, ctx.member, await audiences.private(ctx), item_id)
    await show_drink(ctx, item_id, 0)


@routes.PICK_SEPARATE.handler
async def _pick_separate(ctx: Context) -> None:
    await _separate(ctx, parse(ctx.choice))


@routes.ASK_OTHER.handler
async def _ask_other(ctx: Context, drink_id: int) -> None:
    box = field(
        "search", _("The other drink's name"), limit=100, hint=_("Part of it is enough."), required=True
    )
    await ctx.ask(form(routes.FIND_OTHER(drink_id), _("Merge two drinks"), box))


@routes.FIND_OTHER.handler
async def _find_other(ctx: Context, drink_id: int) -> None:
    found = await ctx.db.read_list(search.find, await audiences.private(ctx), ctx.typed("search"))
    others = [(other.id, other.name) for other in found.drinks if other.id != drink_id][:MENU_OPTIONS]
    await ctx.show(
        Screen(
            _("Which drink is the same?") if others else _("No other drink's name holds those words."),
            menus(routes.PICK_OTHER(drink_id), _("Pick one"), others),
            rows(
                button(_("Back"), routes.DRINK(drink_id, 0)),
                button(_("Search again"), routes.ASK_OTHER(drink_id)),
            ),
        )
    )


@routes.PICK_OTHER.handler
async def _pick_other(ctx: Context, drink_id: int) -> None:
    require_manager(ctx.member)
    question = await _question(ctx, drink_id, parse(ctx.choice), drink_id)
    await ctx.show(Screen(*question, rows(button(_("Back"), routes.DRINK(drink_id, 0)))))
