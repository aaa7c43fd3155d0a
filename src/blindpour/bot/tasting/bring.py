"""Bring your own: entering bottles, choosing who pours, and their private lists."""

from typing import Any

from discord import ui

from blindpour.bot import routes
from blindpour.bot.tasting.flight import BOX_KEYS, read_column
from blindpour.bot.tasting.panel import confirm
from blindpour.bot.ui.context import Context
from blindpour.bot.ui.numbered import as_typed
from blindpour.bot.ui.screen import TEXT_LIMIT, Screen, field, form
from blindpour.bot.ui.text import count, lines, plain
from blindpour.refusal import Refusal
from blindpour.storage import bottles, limits, pouring, tastings
from blindpour.storage.bottles import Bottle
from blindpour.storage.samples import Field, Hidden

_BOXES: dict[Field, tuple[str, str | None]] = {
    "name": (
        "Your bottles, one a line",
        "Secret until the reveal, but for the pouring list and a guessing line-up.",
    ),
    "style": ("Styles", "Optional, in the same order."),
    "origin": ("Origins", None),
    "price": ("Prices", None),
}


def _list(entries: dict[str, str]) -> str:
    room = 3500 // max(len(entries), 1) - len("**Glass 50** · \n")
    return "\n".join(f"**{place}** · {plain(content, room)}" for place, content in entries.items())


async def ask_bottles(ctx: Context, tasting_id: int) -> None:
    entered = await ctx.db.read(bottles.editable, ctx.member, tasting_id)
    boxes = []
    for key, (label, hint) in _BOXES.items():
        text = "\n".join(as_typed(getattr(bottle, key)) for bottle in entered).rstrip()
        required = key == "name" and not entered
        boxes.append(field(BOX_KEYS[key], label, text, limit=TEXT_LIMIT, hint=hint, required=required))
    await ctx.ask(form(routes.BRING(tasting_id), "What did you bring?", *boxes))


def _typed_bottles(ctx: Context) -> list[Bottle]:
    names = read_column(ctx, "name", range(1, limits.GLASSES + 1))
    named = {line: name for line, name in names.items() if isinstance(name, str)}
    if not named:
        return []
    details = [read_column(ctx, key, list(named)) for key in ("style", "origin", "price")]
    known: list[Any] = [
        {line: value for line, value in column.items() if value != Hidden()} for column in details
    ]
    return [Bottle(name, *(column.get(line) for column in known)) for line, name in named.items()]


@routes.BRING.handler
async def _bring(ctx: Context, tasting_id: int) -> None:
    brought = _typed_bottles(ctx)
    late = await ctx.db.write(bottles.bring, ctx.member, tasting_id, brought)
    ctx.bot.boards.refresh(ctx.server_id, tasting_id)
    if late:
        text = "✅ The tasting is under way, so yours join at the end. Pour them as:"
        await ctx.reply(Screen(lines(text, _list({f"Glass {glass}": name for glass, name in late.items()}))))
    else:
        text = f"✅ {count(len(brought), 'bottle')} entered. `/tasting bring` changes your list."
        await ctx.reply(Screen(text))


@routes.ASK_POURERS.handler
async def _ask_pourers(ctx: Context, tasting_id: int) -> None:
    await ctx.db.read(tastings.hosted, ctx.member, tasting_id, "open")
    pourer = ui.Label[Any](
        text="Who pours?",
        description="On their own, they will know what is in each glass.",
        component=ui.UserSelect(custom_id="pourer", required=True),
    )
    bagger = ui.Label[Any](
        text="Who bags the bottles? (optional)",
        description="They hide each bottle in a lettered bag first, and then nobody knows.",
        component=ui.UserSelect(custom_id="bagger", min_values=0, required=False),
    )
    await ctx.ask(form(routes.POURERS(tasting_id), "Pouring", pourer, bagger))


@routes.POURERS.handler
async def _appoint(ctx: Context, tasting_id: int) -> None:
    pourers, baggers = (ctx.members(ctx.fields.get(key) or []) for key in ("pourer", "bagger"))
    if not pourers:
        raise Refusal("Pick someone to pour.")
    await ctx.db.write(pouring.appoint, ctx.member, tasting_id, pourers[0], baggers[0] if baggers else None)
    await confirm(
        ctx, tasting_id, "The bottles are shuffled. Whoever you chose taps **Pouring list** on the board."
    )


@routes.POURING_LIST.handler
async def _pouring_list(ctx: Context, tasting_id: int) -> None:
    secret = await ctx.db.write(pouring.instructions, ctx.member, tasting_id)
    if secret.bags:
        heading = (
            "### Bag the bottles\nOut of sight, put each in a bag with its letter. Don't watch the pouring."
        )
        entries = {f"Bag {bag}": name for bag, name in secret.bags.items()}
    else:
        heading = "### Pour the glasses\nOut of sight, and keep this list to yourself."
        entries = {f"Glass {glass}": content for glass, content in secret.pours.items()}
    await ctx.reply(Screen(heading, _list(entries)))
