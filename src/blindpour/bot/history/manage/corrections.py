"""A manager's screen for putting an imported tasting right."""

from functools import partial

from blindpour.bot.access import audiences
from blindpour.bot.history import routes
from blindpour.bot.routes import REVISION
from blindpour.bot.ui.context import Context
from blindpour.bot.ui.paging import clamp, page_buttons
from blindpour.bot.ui.routing import parse
from blindpour.bot.ui.screen import MENU_OPTIONS, Screen, button, choice, field, form, menus, rows
from blindpour.bot.ui.text import lines, plain
from blindpour.languages import _
from blindpour.languages.formats import day
from blindpour.refusal import Refusal
from blindpour.storage import limits
from blindpour.storage.history.archive import PastFlight
from blindpour.storage.history.manage import corrections


async def _load(ctx: Context, flight_id: int) -> tuple[PastFlight, dict[int, str | None]]:
    return await ctx.db.read_list(corrections.load, ctx.member, await audiences.private(ctx), flight_id)


def _screen(past: PastFlight, names: dict[int, str | None], start: int, notice: str | None = None) -> Screen:
    start = clamp(start, MENU_OPTIONS, len(names))
    glasses = [(glass, f"{glass}. " + (name or _("no name"))) for glass, name in names.items()]
    turn = partial(routes.AMEND, past.id)
    occasion = f"**{plain(past.full_title)}**\n-# {day(past.date)}"
    return Screen(
        lines("### " + _("Correct this tasting"), notice),
        choice(occasion, button(_("Title, date"), routes.ASK_OCCASION(past.id))),
        menus(routes.ASK_RENAME(past.id), _("Rename a sample"), glasses[start : start + MENU_OPTIONS]),
        rows(
            *page_buttons(turn, start, MENU_OPTIONS, len(names), (_("Earlier glasses"), _("Later glasses")))
        ),
        "-# " + _("To change scores, delete the tasting and import the corrected sheet."),
        rows(button(_("Back"), REVISION(past.id, 0))),
    )


@routes.AMEND.handler
async def _open(ctx: Context, flight_id: int, start: int) -> None:
    await ctx.show(_screen(*await _load(ctx, flight_id), start))


@routes.ASK_OCCASION.handler
async def _ask_occasion(ctx: Context, flight_id: int) -> None:
    past, _names = await _load(ctx, flight_id)
    title = field("title", _("Title"), past.title, limit=limits.TITLE, required=True)
    hint = _("Year-month-day, such as 2025-03-14. Empty for no date.")
    date = field("date", _("Date"), past.date.isoformat() if past.date else None, limit=10, hint=hint)
    await ctx.ask(form(routes.OCCASION(past.id), _("Title and date"), title, date))


@routes.OCCASION.handler
async def _set_occasion(ctx: Context, flight_id: int) -> None:
    audience, typed = await audiences.private(ctx), (ctx.typed("title"), ctx.typed("date"))
    await ctx.db.write(corrections.set_occasion, ctx.member, audience, flight_id, *typed)
    await ctx.show(_screen(*await _load(ctx, flight_id), 0, "✅ " + _("Saved.")))


@routes.ASK_RENAME.handler
async def _ask_rename(ctx: Context, flight_id: int) -> None:
    past, names = await _load(ctx, flight_id)
    if (glass := parse(ctx.choice)) not in names:
        raise Refusal(_("That tasting has no such glass."))
    box = field(
        "name", _("Name"), names[glass], limit=limits.NAME, hint=_("Glasses with one name are one drink.")
    )
    await ctx.ask(form(routes.RENAME(past.id, glass), _("Glass {glass}", glass=glass), box))


@routes.RENAME.handler
async def _rename(ctx: Context, flight_id: int, glass: int) -> None:
    audience = await audiences.private(ctx)
    await ctx.db.write(corrections.rename, ctx.member, audience, flight_id, glass, ctx.typed("name"))
    past, names = await _load(ctx, flight_id)
    name = names.get(glass)
    notice = "✅ " + (
        _("Glass {glass} is {name}.", glass=glass, name=plain(name))
        if name
        else _("Glass {glass} has no name.", glass=glass)
    )
    await ctx.show(_screen(past, names, sum(other < glass for other in names), notice))
