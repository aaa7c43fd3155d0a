"""The scoresheets that a command or a menu suggests, and reading the one that was picked or typed."""

from contextlib import suppress

from discord import app_commands

from blindpour.bot.access import audiences
from blindpour.bot.ui.context import Context, Interaction
from blindpour.bot.ui.screen import MENU_OPTIONS, Item, field
from blindpour.bot.ui.text import cut
from blindpour.inference.scale import PRESETS
from blindpour.inference.scoresheet import LONGEST, PART_PRESETS, UNSCORED, Scoresheet, by_name
from blindpour.languages import _
from blindpour.refusal import Refusal
from blindpour.storage.history import archive

_LABEL = 100  # the most that Discord takes


def _label(scoresheet: Scoresheet) -> str:
    return cut(scoresheet.label(), _LABEL)


async def on_offer(ctx: Context) -> dict[str, Scoresheet]:
    """The scoresheets to suggest, by label.

    The board shows the one chosen, so earlier ones come only from what the channel may see.
    """
    offers = {_label(sheet): sheet for sheet in map(Scoresheet.parse, (*PRESETS, *UNSCORED))}
    for name in PART_PRESETS:
        preset = Scoresheet.parse(name)
        offers[cut(_(name) + " · " + preset.label(), _LABEL)] = preset
    for sheet in await ctx.db.read(archive.recent_parts, await audiences.public(ctx, wait=False)):
        if sheet not in offers.values() and len(offers) < MENU_OPTIONS:
            offers.setdefault(_label(sheet), sheet)
    return offers


async def read(ctx: Context, text: str) -> Scoresheet:
    """Read a typed or picked scoresheet. A suggestion comes back as its label, which may be cut short."""
    if "·" in text or text.endswith("…"):
        if offered := (await on_offer(ctx)).get(text):
            return offered
        text = text.partition("·")[0]
    return Scoresheet.read(text)


async def suggest(interaction: Interaction, typed: str) -> list[app_commands.Choice[str]]:
    wanted = typed.strip().casefold()
    labels = []
    for label, sheet in (await on_offer(Context(interaction))).items():
        is_numeric = not any(map(str.isalpha, wanted))
        if any(
            wanted in text for text in ((str(sheet), sheet.typed()) if is_numeric else [label.casefold()])
        ):
            labels.append(label)
    with suppress(Refusal):
        own = _label(Scoresheet.read(typed))
        # What they typed must not lose to a longer sheet that starts the same way.
        if not by_name(typed) and not own.endswith("…"):
            labels = list(dict.fromkeys([own, *labels]))
    if (named := by_name(typed)) and not labels:  # in English, or without its accents
        labels = [_label(named)]
    return [app_commands.Choice(name=label, value=label) for label in labels[:MENU_OPTIONS]]


def box(current: Scoresheet) -> Item:
    """A form's box in which to type one."""
    hint = _("A scale such as 1-10/1, or parts such as Aroma 12, Look 3, Flavour 20")
    return field("scoresheet", _("Scoresheet"), current.typed(), limit=LONGEST, hint=hint, required=True)
