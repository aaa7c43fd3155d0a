"""`blindpour doctor --channel`: posts, edits and deletes each kind of message that the bot puts in a channel.

The messages are as large as the bot lets them get, so Discord's answers test the limits that it assumes.
"""

import io
from collections.abc import AsyncIterator, Awaitable, Callable
from functools import partial
from typing import Any

import discord
from discord import ui
from PIL import Image

from blindpour.bot.outages import CALL_FAILED, is_outage, unreachable
from blindpour.bot.ui import screen
from blindpour.bot.ui.screen import Attachment, Screen
from blindpour.storage.sheets.limits import MAX_BYTES

Post = Callable[[discord.PartialMessageable], Awaitable[discord.Message]]
Edit = Callable[[discord.Message], Awaitable[object]]

NOTICE_LIMIT = 2000
MOST_FILES = 10
_LABEL = "A test by blindpour doctor, deleted in a moment. "
_UNKNOWN_CHANNEL, _MISSING_ACCESS, _MISSING_PERMISSIONS = 10003, 50001, 50013
_CURES = {
    _UNKNOWN_CHANNEL: "Check the id: with Developer Mode on, a channel's menu has Copy Channel ID.",
    _MISSING_ACCESS: "Invite the bot and let it view the channel. Mention it in a private thread, and allow "
    "it Connect in a voice channel.",
    _MISSING_PERMISSIONS: "Allow it Send Messages (in Threads too), Embed Links and Attach Files there.",
}


def _text(length: int, filler: str = "x") -> str:
    return _LABEL.ljust(length, filler)


def _custom_id(number: int) -> str:
    """A custom id of the greatest length. No route has this name, so a tap does nothing."""
    return f"doctor:{number}:".ljust(100, "0")


def _keypad() -> Screen:
    """Forty components: a text, six full rows and a short one."""
    buttons = [screen.button(_text(80), _custom_id(number)) for number in range(32)]
    return Screen(_LABEL, screen.rows(*buttons))


def _menus() -> Screen:
    options = [(_custom_id(number), _text(100)) for number in range(screen.MENU_OPTIONS)]
    return Screen(
        screen.menus("doctor", _LABEL, options),
        ui.ActionRow(ui.UserSelect[Any](custom_id=_custom_id(0))),
        ui.ActionRow(ui.RoleSelect[Any](custom_id=_custom_id(1))),
        screen.choice(_LABEL, screen.danger("Test", _custom_id(2))),
    )


def _charts() -> Screen:
    png = io.BytesIO()
    Image.linear_gradient("L").resize((1000, 1400)).save(png, "PNG")
    charts = [Attachment(f"chart{number}.png", png.getvalue(), _text(256)) for number in range(MOST_FILES)]
    return Screen(_LABEL, *charts)


def _kinds() -> dict[str, tuple[Post, Edit]]:
    screens = {
        f"{screen.TEXT_LIMIT:,} characters of text": Screen(_text(screen.TEXT_LIMIT)),
        "As many characters, in emoji": Screen(_text(screen.TEXT_LIMIT, "🍺")),
        "40 components, with the longest labels and ids": _keypad(),
        "Menus of texts, members and roles": _menus(),
        f"{MOST_FILES} charts with their descriptions": _charts(),
        f"A file of {MAX_BYTES // 2**20} MiB": Screen(_LABEL, Attachment("test.csv", b"0" * MAX_BYTES)),
    }
    kinds: dict[str, tuple[Post, Edit]] = {
        "A placeholder": (partial(_post, Screen(_LABEL)), partial(_edit, Screen(_text(100))))
    }
    for kind, full in screens.items():
        kinds[kind] = partial(_post, full), partial(_edit, full)
    kinds[f"A reminder of {NOTICE_LIMIT:,} characters"] = _post_notice, _edit_notice
    kinds["A calendar's daily post, turned into its result"] = _post_notice, partial(_edit, Screen(_LABEL))
    return kinds


async def _post(full: Screen, channel: discord.PartialMessageable) -> discord.Message:
    return await channel.send(view=full.view(), files=full.files(), silent=True)


async def _edit(full: Screen, message: discord.Message) -> None:
    await message.edit(content=None, view=full.view(), attachments=full.files())


async def _post_notice(channel: discord.PartialMessageable) -> discord.Message:
    view = ui.View(timeout=None).add_item(ui.Button(label="Test", custom_id=_custom_id(0)))
    view.stop()
    return await channel.send(_text(NOTICE_LIMIT), view=view, silent=True)


async def _edit_notice(message: discord.Message) -> None:
    await message.edit(content=_LABEL, view=None)


def _explain(error: Exception) -> str:
    """Say why a step failed, and how to cure it.

    Discord's own words name the field that it refused, and can quote only the test's text.
    """
    if not isinstance(error, discord.HTTPException) or is_outage(error):
        return unreachable(error)
    return f"{error.text} (HTTP {error.status}, code {error.code}). {_CURES.get(error.code, '')}".strip()


async def _try(channel: discord.PartialMessageable, post: Post, edit: Edit) -> dict[str, Exception]:
    """Post, edit and delete a message, and return the errors by step.

    It is deleted even if the edit fails.
    """
    try:
        message = await post(channel)
    except CALL_FAILED as error:
        return {"posted": error}
    errors: dict[str, Exception] = {}
    try:
        await edit(message)
    except CALL_FAILED as error:
        errors["edited"] = error
    finally:
        try:
            await message.delete()
        except CALL_FAILED as error:
            errors["deleted"] = error
    return errors


async def rehearse(channel: discord.PartialMessageable) -> AsyncIterator[tuple[bool, str]]:
    """Try each kind of message, and yield whether Discord took every step, with the report."""
    for position, (kind, (post, edit)) in enumerate(_kinds().items()):
        errors = await _try(channel, post, edit)
        for step, error in errors.items():
            yield False, f"{kind} could not be {step}: {_explain(error)}"
        if not errors:
            yield True, f"{kind}: posted, edited and deleted."
        elif position == 0:
            return  # the others would fail in the same way, or be left behind too
