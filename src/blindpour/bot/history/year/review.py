"""A year in review: the club's, which anyone can share, and each member's own, which only they see."""

from blindpour.bot.access import audiences
from blindpour.bot.history import routes
from blindpour.bot.history.leaderboard import fitting
from blindpour.bot.history.year import posters
from blindpour.bot.ui.charts import try_draw
from blindpour.bot.ui.context import Context
from blindpour.bot.ui.routing import parse
from blindpour.bot.ui.screen import MENU_OPTIONS, Attachment, Part, Screen, button, menus, primary, rows
from blindpour.bot.ui.text import lines, plain
from blindpour.inference.jobs import Poster
from blindpour.languages import _
from blindpour.languages.formats import labelled
from blindpour.refusal import Refusal
from blindpour.storage.history.audience import Audience
from blindpour.storage.history.leaderboard.leaderboards import ALL_TIME, Leaderboard, Scope
from blindpour.storage.history.year import club_year, own_year
from blindpour.storage.limits import one_line


async def _scope(ctx: Context, audience: Audience, category: int, year: int) -> Scope:
    if year == ALL_TIME:
        raise Refusal(_("Pick a year to review."))
    return await fitting.scope_of(ctx, audience, category, year)


async def _parts(ctx: Context, poster: Poster) -> list[Part]:
    """The facts as small text, and the picture last, since Discord opens a channel at its end."""
    png = await try_draw(ctx.worker, poster)
    facts = [
        labelled(f"**{one.label}**", f"{plain(one.name, 150)}. {plain(one.detail)}")
        for one in poster.highlights
    ]
    facts.append(" · ".join(" ".join(number) for number in poster.numbers))
    return [
        "### " + labelled(plain(poster.title), f"{poster.year} {plain(poster.subtitle)}"),
        lines(*(f"-# {fact}" if png else fact for fact in facts)),
        Attachment("year.png", png, _("The year in review. The text above says the same.")) if png else None,
    ]


async def _club(ctx: Context, category: int, year: int) -> tuple[Scope, Leaderboard | None]:
    """The club's year from what all in this channel may see, so that it can be shared as shown."""
    await ctx.defer()
    scope = await _scope(ctx, await audiences.public(ctx), category, year)
    return scope, await fitting.board_if_scored(ctx, scope)


async def _club_parts(ctx: Context, scope: Scope, board: Leaderboard | None) -> list[Part]:
    facts = await ctx.db.read_list(club_year.summarise, scope, board)
    return await _parts(ctx, posters.for_club(scope, board, facts))


@routes.YEAR.handler
async def _show(ctx: Context, category: int, year: int) -> None:
    scope, board = await _club(ctx, category, year)
    parts = await _club_parts(ctx, scope, board)
    others = [(other, str(other)) for other in reversed(scope.years) if other != year][:MENU_OPTIONS]
    await ctx.show(
        Screen(
            *parts,
            rows(
                primary(_("Share in this channel"), routes.SHARE_YEAR(category, year)),
                button(_("My year"), routes.OWN_YEAR(category, year)),
            ),
            menus(routes.PICK_REVIEW(category), _("Another year"), others),
        )
    )


@routes.PICK_REVIEW.handler
async def _pick(ctx: Context, category: int) -> None:
    await _show(ctx, category, parse(ctx.choice))


@routes.SHARE_YEAR.handler
async def _share(ctx: Context, category: int, year: int) -> None:
    scope, board = await _club(ctx, category, year)
    async with ctx.client.in_channel_language(ctx.server_id):
        parts = await _club_parts(ctx, scope, board)
        shared = Screen(*parts, rows(button(_("My year"), routes.OWN_YEAR(category, year))))
    await ctx.show(Screen("📣 " + _("The club's {year} is in the channel.", year=year)))
    await ctx.interaction.followup.send(view=shared.view(), files=shared.files())


@routes.OWN_YEAR.handler
async def _show_own(ctx: Context, category: int, year: int) -> None:
    await ctx.defer()
    scope = await _scope(ctx, await audiences.private(ctx), category, year)
    facts = await ctx.db.read_list(own_year.summarise, scope, ctx.member)
    parts = await _parts(ctx, posters.for_member(scope, one_line(ctx.member.name), facts))
    await ctx.show(Screen(*parts, rows(button(_("The club's year"), routes.YEAR(category, year)))))
