"""The private pages on which whoever brought or named a bottle gives it a photo."""

from functools import partial

from discord import ui

from blindpour.bot import routes
from blindpour.bot.privacy.retention import Retention
from blindpour.bot.reveal.publisher import Publisher
from blindpour.bot.ui import photos
from blindpour.bot.ui.context import Context
from blindpour.bot.ui.routing import Outdated, parse
from blindpour.bot.ui.screen import Screen, button, danger, form, labelled, menus, primary, rows
from blindpour.bot.ui.text import lines, plain
from blindpour.bot.worker import WorkerError
from blindpour.languages import _, pgettext
from blindpour.refusal import Refusal
from blindpour.storage import limits
from blindpour.storage.photos import albums
from blindpour.storage.photos.albums import Pictured
from blindpour.storage.photos.shrinking import shrink


def _label(bottle: Pictured) -> str:
    where = _("Glass {glass}", glass=bottle.glass) + " · " if bottle.glass else ""
    return f"{'📷 ' if bottle.photo else ''}{where}{bottle.name}"


def _secrecy() -> str:
    return "-# " + _("A photo is as secret as its bottle's name. It is shrunk, and loses its place and date.")


async def _show(ctx: Context, flight_id: int, handle: int | None, notice: str | None = None) -> None:
    """Show one bottle with its photo, above a menu of the others."""
    album = await ctx.db.read(albums.load, ctx.member, flight_id)
    if not album:
        raise Refusal(_("A photo is for a bottle that you have brought or named. Name it first."))
    if handle not in album:
        handle = next(iter(album)) if len(album) == 1 else None
    others = [(key, _label(other)) for key, other in album.items() if key != handle]
    pick = menus(
        routes.PHOTO_OF(flight_id), _("Another bottle") if handle else _("Which bottle?"), others[:200]
    )
    if handle is None:
        return await ctx.show(Screen(lines("### " + _("Photos"), _secrecy()), pick))
    bottle, ask = album[handle], routes.ASK_PHOTO(flight_id, handle)
    buttons = [primary(_("Add a photo"), ask)]
    if bottle.photo:
        remove = danger(pgettext("a photo", "Remove it"), routes.REMOVE_PHOTO(flight_id, handle))
        buttons = [button(pgettext("a photo", "Replace it"), ask), remove]
    heading = lines(notice and f"✅ {notice}", f"### {plain(bottle.name, 80)}", _secrecy())
    picture = await photos.attachment(ctx.db, bottle.photo, bottle.name)
    await ctx.show(Screen(heading, picture, rows(*buttons), pick))


@routes.PHOTOS.handler
async def _open(ctx: Context, flight_id: int) -> None:
    """Go straight to the form if there is only one bottle, and it has no photo."""
    match list((await ctx.db.read(albums.load, ctx.member, flight_id)).values()):
        case [only] if not only.photo:
            await _ask(ctx, flight_id, only.handle)
        case _:
            await _show(ctx, flight_id, None)


@routes.PHOTO_OF.handler
async def _pick(ctx: Context, flight_id: int) -> None:
    await _show(ctx, flight_id, parse(ctx.choice))


@routes.ASK_PHOTO.handler
async def _ask(ctx: Context, flight_id: int, handle: int) -> None:
    await ctx.db.read(albums.require_room, ctx.member, flight_id, handle)
    hint = _("Up to {megabytes} MB.", megabytes=limits.PHOTO_MEGABYTES)
    box = labelled(_("A photo of the bottle"), hint, ui.FileUpload(custom_id="photo", required=True))
    await ctx.ask(
        form(routes.ADD_PHOTO(flight_id, handle), _("Add a photo"), box, ui.TextDisplay(_secrecy()))
    )


async def _changed(ctx: Context, flight_id: int, handle: int, notice: str) -> None:
    ctx.service(Retention).drop_photos()
    await _show(ctx, flight_id, handle, notice)
    await ctx.service(Publisher).publish(ctx.server_id, flight_id)


@routes.ADD_PHOTO.handler
async def _add(ctx: Context, flight_id: int, handle: int) -> None:
    if not (upload := next(iter(ctx.data.get("resolved", {}).get("attachments", {}).values()), None)):
        raise Outdated
    if upload["size"] > limits.PHOTO_MEGABYTES * 10**6:
        raise Refusal(
            _(
                "That file has over {megabytes} MB. Send a smaller one, or a screenshot.",
                megabytes=limits.PHOTO_MEGABYTES,
            )
        )
    await ctx.db.read(albums.require_room, ctx.member, flight_id, handle)
    await ctx.defer()
    fetch = partial(ctx.client.download, upload["url"])
    try:
        jpeg = await ctx.client.jobs.run_on_file(fetch, shrink, user_id=ctx.member.user_id)
    except WorkerError:
        raise Refusal(_("That photo could not be read. Please try another, or a screenshot of it.")) from None
    await ctx.db.write(albums.set_photo, ctx.member, flight_id, handle, jpeg)
    await _changed(ctx, flight_id, handle, _("Photo saved."))


@routes.REMOVE_PHOTO.handler
async def _remove(ctx: Context, flight_id: int, handle: int) -> None:
    await ctx.db.write(albums.remove_photo, ctx.member, flight_id, handle)
    await _changed(ctx, flight_id, handle, _("Photo removed."))
