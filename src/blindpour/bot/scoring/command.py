"""`/score`, for those who would rather type. Its options are text, which phones handle best."""

import re
from sqlite3 import Connection

from discord import app_commands

from blindpour.bot import routes
from blindpour.bot.scoring.catching_up import score_late
from blindpour.bot.scoring.kinds import layout
from blindpour.bot.scoring.kinds.scored import glass_label
from blindpour.bot.scoring.taps import move_on
from blindpour.bot.ui.context import Context, Interaction, now
from blindpour.bot.ui.screen import MENU_OPTIONS, Screen, button, rows
from blindpour.bot.ui.text import lines, plain
from blindpour.languages import N_, _
from blindpour.refusal import Refusal, Unchanged
from blindpour.storage import limits
from blindpour.storage.scoring import pads
from blindpour.storage.scoring.pads import OWNER, Pad
from blindpour.storage.scoring.scores import Turn
from blindpour.storage.tasting import samples
from blindpour.storage.tasting.flights import Flight
from blindpour.storage.tasting.tasters import Member

_GLASS = re.compile(r"(?:glass|sample|#)? ?[0-9]{1,4}", re.IGNORECASE)


def _read_glass(typed: str) -> int | None:
    """The number that was typed. A phone may send a suggestion's whole label, in the member's language."""
    text = typed.partition("·")[0].strip()
    if not (digits := re.search("[0-9]{1,4}", text)):
        return None
    is_label = text.casefold() == _("Glass {glass}", glass=digits[0]).casefold()
    return int(digits[0]) if is_label or _GLASS.fullmatch(text) else None


@app_commands.command(name="score", description=N_("Score a glass by typing. Only you see the answer"))
@app_commands.describe(
    sample=N_("The number on the glass"),
    score=N_("Such as 3.5, or one for each part: 10 2 15"),
    note=N_("May be shown at the reveal"),
)
async def score_command(
    interaction: Interaction,
    sample: str,
    score: str,
    note: app_commands.Range[str, 1, limits.NOTE] | None = None,
) -> None:
    ctx = Context(interaction)
    if (glass := _read_glass(sample)) is None:
        raise Unchanged(_("For `sample`, give the number on the glass."))
    homes = await ctx.db.read(samples.homes, ctx.server_id, ctx.channel_id, glass, now())
    if len(homes) > 1:
        return await ctx.show(_which_tasting(homes, glass, note))
    flight = homes[0]
    if flight.state == "revealed" and flight.takes_late_scores:
        if note or flight.scoresheet.parts:
            raise Refusal(
                _("That glass is revealed. **Catch up**, on its result, takes one late score and no note.")
            )
        return await score_late(ctx, flight.id, glass, flight.scale.parse_score(score))
    flight.require("open")
    turn = Turn(flight.id, OWNER, glass)
    await move_on(ctx, await ctx.db.write(_save, ctx.member, turn, score, note), turn)


def _save(db: Connection, member: Member, turn: Turn, typed: str, note: str | None) -> Pad:
    return layout(pads.load(db, member, turn.flight_id)).save_typed(db, member, turn, typed, note)


def _which_tasting(homes: list[Flight], glass: int, note: str | None) -> Screen:
    """Ask which tasting a glass number means.

    A calendar shares its channel, and a wrong guess would score another drink.
    """
    pads = []
    for home in homes:
        route = routes.GLASS(home.id, OWNER, glass)
        if home.state == "revealed":
            route = routes.CATCH_UP(home.id, glass, False)
        pads.append(button(home.full_title, route))
    question = lines(
        "### " + _("Glass {glass} of which tasting?", glass=glass),
        _("Nothing is saved yet: pick one, and score it there."),
    )
    return Screen(
        lines(question, note and "📝 " + _("Your note, to copy: {note}", note=plain(note, 2500))),
        rows(*pads, width=1),
    )


async def _pads(interaction: Interaction) -> list[Pad]:
    """The member's pad for each open flight of the channel's tasting."""
    ctx = Context(interaction)
    try:
        return await ctx.db.read(pads.of_open_flights, ctx.member, (await ctx.latest_flight()).id)
    except Refusal:
        return []  # the command itself will say why


@score_command.autocomplete("sample")
async def _suggest_glasses(interaction: Interaction, typed: str) -> list[app_commands.Choice[str]]:
    digits = "".join(filter(str.isdigit, typed.partition("·")[0]))
    entries = []
    for pad in await _pads(interaction):
        for entry in pad.person(OWNER).entries.values():
            if str(entry.glass).startswith(digits):
                entries.append((pad, entry))
    entries.sort(key=lambda found: (str(found[1].glass) != digits, found[1].done))
    return [
        app_commands.Choice(name=glass_label(pad, entry), value=str(entry.glass))
        for pad, entry in entries[:MENU_OPTIONS]
    ]


@score_command.autocomplete("score")
async def _suggest_scores(interaction: Interaction, typed: str) -> list[app_commands.Choice[str]]:
    if not (open_pads := await _pads(interaction)):
        return []
    glass = _read_glass(str(interaction.namespace.sample or ""))
    pad = next((pad for pad in open_pads if glass in pad.glasses), open_pads[0])
    return [app_commands.Choice(name=one, value=one) for one in layout(pad).suggest(typed)[:MENU_OPTIONS]]
