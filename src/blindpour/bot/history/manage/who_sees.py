"""A manager opens a tasting to the whole server, or takes that back."""

from blindpour.bot.access import audiences
from blindpour.bot.history import routes
from blindpour.bot.ui.context import Context
from blindpour.bot.ui.screen import Screen, button, rows
from blindpour.bot.ui.text import lines, plain
from blindpour.refusal import Refusal
from blindpour.storage.history import archive
from blindpour.storage.tasting.tasters import require_manager

_OPEN = "**Everyone in this server** sees its drinks, names, scores and notes, and it counts everywhere."
_LATER = "-# Others see none of it until its last flight is revealed."
_CLOSED = (
    "Those who took part, and those who can view {channel}. If that is deleted, server managers see it.\n"
    "-# Opening it shows its drinks, names, scores and notes to everyone in this server."
)


@routes.WHO_SEES.handler
async def _who_sees(ctx: Context, flight_id: int) -> None:
    require_manager(ctx.member)
    neighbours = await ctx.db.read_list(archive.of_same_channel, await audiences.private(ctx), flight_id)
    past = next(one for one in neighbours if one.id == flight_id)
    if not past.channel_id:
        raise Refusal("Everyone in this server sees an imported tasting.")
    to_all = not past.open_to_all
    alike = len(archive.by_tasting([one for one in neighbours if one.open_to_all == past.open_to_all]))
    this_one = "Open to everyone" if to_all else "Keep to its channel"
    all_of_them = f"{'Open' if to_all else 'Keep'} all {alike} of that channel"
    await ctx.show(
        Screen(
            lines(
                f"### Who sees {plain(past.title)}?",
                _CLOSED.format(channel=f"<#{past.channel_id}>") if to_all else _OPEN,
                _LATER if await ctx.db.read(archive.is_running, past) else None,
            ),
            rows(
                button(this_one, routes.SET_OPEN(past.id, to_all, False)),
                button(all_of_them, routes.SET_OPEN(past.id, to_all, True)) if alike > 1 else None,
                button("Back", routes.WHOLE(past.id)),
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
    which = "That channel's past tastings are" if len(ids) > 1 else "The tasting is"
    now = (
        "open to everyone in this server"
        if to_all
        else "only for those who took part or can view the channel"
    )
    undo = button("Undo", routes.SET_OPEN(flight_id, False, False)) if to_all and len(ids) == 1 else None
    await ctx.show(Screen(f"✅ {which} {now}.", rows(undo, button("History", routes.HISTORY("", 0)))))
