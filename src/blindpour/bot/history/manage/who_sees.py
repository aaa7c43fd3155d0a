"""A manager opens a tasting to the whole server, or takes that back."""

from blindpour.bot.access import audiences
from blindpour.bot.history import routes
from blindpour.bot.ui.context import Context
from blindpour.bot.ui.screen import Screen, button, rows
from blindpour.bot.ui.text import lines, plain
from blindpour.languages import _, ngettext
from blindpour.refusal import Refusal
from blindpour.storage.history import archive
from blindpour.storage.history.archive import PastFlight
from blindpour.storage.tasting.tasters import require_manager


def _who(past: PastFlight) -> str:
    if past.open_to_all:
        return _(
            "**Everyone in this server** sees its drinks, names, scores and notes, and it counts everywhere."
        )
    return lines(
        _(
            "Those who took part, and those who can view {channel}. If that is deleted, server "
            "managers see it.",
            channel=f"<#{past.channel_id}>",
        ),
        "-# " + _("Opening it shows its drinks, names, scores and notes to everyone in this server."),
    )


def _receipt(to_all: bool, tastings: int) -> str:
    if to_all:
        return ngettext(
            "The tasting is open to everyone in this server.",
            "That channel's past tastings are open to everyone in this server.",
            tastings,
        )
    return ngettext(
        "The tasting is only for those who took part or can view the channel.",
        "That channel's past tastings are only for those who took part or can view the channel.",
        tastings,
    )


@routes.WHO_SEES.handler
async def _who_sees(ctx: Context, flight_id: int) -> None:
    require_manager(ctx.member)
    neighbours = await ctx.db.read_list(archive.of_same_channel, await audiences.private(ctx), flight_id)
    past = next(one for one in neighbours if one.id == flight_id)
    if not past.channel_id:
        raise Refusal(_("Everyone in this server sees an imported tasting."))
    to_all = not past.open_to_all
    alike = len(archive.by_tasting([one for one in neighbours if one.open_to_all == past.open_to_all]))
    if to_all:
        this_one, all_of_them = _("Open to everyone"), _("Open all {number} of that channel", number=alike)
    else:
        this_one, all_of_them = _("Keep to its channel"), _("Keep all {number} of that channel", number=alike)
    is_running = await ctx.db.read(archive.is_running, past)
    await ctx.show(
        Screen(
            lines(
                "### " + _("Who sees {title}?", title=plain(past.title)),
                _who(past),
                "-# " + _("Others see none of it until its last flight is revealed.") if is_running else None,
            ),
            rows(
                button(this_one, routes.SET_OPEN(past.id, to_all, False)),
                button(all_of_them, routes.SET_OPEN(past.id, to_all, True)) if alike > 1 else None,
                button(_("Back"), routes.WHOLE(past.id)),
                width=1,
            ),
        )
    )


@routes.SET_OPEN.handler
async def _set_open(ctx: Context, flight_id: int, to_all: bool, whole_channel: bool) -> None:
    audience, ids = await audiences.private(ctx), [flight_id]
    if whole_channel:
        neighbours = await ctx.db.read_list(archive.of_same_channel, audience, flight_id)
        ids = [flights[0].id for flights in archive.by_tasting(neighbours)]
    await ctx.db.write(archive.set_open, ctx.member, audience, ids, to_all)
    receipt = "✅ " + _receipt(to_all, len(ids))
    undo = button(_("Undo"), routes.SET_OPEN(flight_id, False, False)) if to_all and len(ids) == 1 else None
    await ctx.show(Screen(receipt, rows(undo, button(_("History"), routes.HISTORY("", 0)))))
