"""The form that splits a tasting into flights, and the host's taps that open one or move between them."""

import re
from sqlite3 import Connection

from blindpour.bot import routes
from blindpour.bot.hosting.panel import confirm, open_panel
from blindpour.bot.ui import prefilled
from blindpour.bot.ui.context import Context
from blindpour.bot.ui.routing import parse
from blindpour.bot.ui.screen import TEXT_LIMIT, field, form
from blindpour.bot.ui.text import lines, plain, within
from blindpour.languages import _, ngettext
from blindpour.languages.formats import spans
from blindpour.refusal import Refusal, Unchanged
from blindpour.storage import limits
from blindpour.storage.hosting import opening, splitting
from blindpour.storage.hosting.splitting import Share
from blindpour.storage.tasting import flights, samples
from blindpour.storage.tasting.tasters import Member

# A word may stand beside the figures, such as "glasses" in any language.
_COUNTED = re.compile(r"(.*?) ?: ?([0-9]{1,4})(?: [^\W\d]+)?")
_RANGE = re.compile(r"(.*?) ?: ?(?:[^\W\d]+ )?([0-9]{1,4}) ?[-–] ?([0-9]{1,4})")


def _as_typed(shares: list[Share]) -> str:
    return "\n".join(f"{share.name}: {share.glasses}" for share in shares) if len(shares) > 1 else ""


def _read_shares(text: str, glasses: int) -> list[Share]:
    """Read lines such as "Whites: 4" or "Whites: 1-4". Names alone share the glasses evenly."""
    typed = list(filter(None, map(limits.one_line, text.splitlines())))
    if typed and not any(":" in line for line in typed):
        return splitting.evenly(glasses, typed)
    shares: list[Share] = []
    for line in typed:
        following = sum(share.glasses for share in shares) + 1
        if counted := _COUNTED.fullmatch(line):
            shares.append(Share(counted[1], int(counted[2])))
        elif (span := _RANGE.fullmatch(line)) and int(span[2]) == following:
            shares.append(Share(span[1], int(span[3]) - following + 1))
        else:
            raise Unchanged(
                _(
                    "“{line}” needs the number of its glasses, as in `Whites: 4`. The flights take the "
                    "glasses in order.",
                    line=plain(line, 60),
                )
            )
    return shares


@routes.ASK_FLIGHTS.handler
async def _ask_flights(ctx: Context, flight_id: int) -> None:
    shares = await ctx.db.read(splitting.shares, ctx.member, flight_id)
    glasses = sum(share.glasses for share in shares)
    label = ngettext(
        "One flight a line, for {count} glass", "One flight a line, for {count} glasses", glasses
    )
    hint = _("Its name and how many glasses, as in “Whites: 4”. Names alone share them evenly.")
    text = _as_typed(shares)
    box = field("flights", label, text, limit=TEXT_LIMIT, hint=hint, required=True)
    await ctx.ask(form(routes.SPLIT(flight_id, prefilled.remember(text)), _("Flights"), box))


def _split(db: Connection, host: Member, flight_id: int, text: str, shown: str) -> str:
    """Split the tasting as typed, and return a receipt of what each flight holds now."""
    if flights.hosted(db, host, flight_id).is_calendar:
        raise Unchanged(_("This is a calendar now: **Calendar** sets its days."))
    before = splitting.shares(db, host, flight_id)
    wanted = _read_shares(text, sum(share.glasses for share in before))
    if _as_typed(wanted) != _as_typed(before) and prefilled.remember(_as_typed(before)) != shown:
        raise Refusal(
            _("The flights have changed since you opened the form. Open it again: nothing was saved.")
        )
    receipt = []
    for flight in splitting.split(db, host, flight_id, wanted):
        held = list(samples.by_glass(db, flight))
        glasses = ngettext("glass {glasses}", "glasses {glasses}", len(held), glasses=spans(held))
        name = plain(flight.name or _("One flight"), 50)
        receipt.append(f"**{name}** · {glasses}")
    return within(receipt, 2000)


@routes.SPLIT.handler
async def _save_flights(ctx: Context, flight_id: int, shown: str) -> None:
    tasting_id = (await ctx.db.read(flights.hosted, ctx.member, flight_id)).tasting_id
    notice = _("Nothing was changed.")
    if prefilled.edited(ctx, shown):
        notice = lines(
            _("Saved."), await ctx.db.write(_split, ctx.member, flight_id, ctx.typed("flights"), shown)
        )
    await confirm(ctx, (await ctx.db.read(flights.at_hand, tasting_id)).id, notice)


@routes.GO_TO_FLIGHT.handler
async def _go_to_flight(ctx: Context, flight_id: int) -> None:
    other = await ctx.db.read(flights.sibling, ctx.server_id, flight_id, parse(ctx.choice))
    await open_panel(ctx, other.id)


@routes.OPEN_FLIGHT.handler
async def _open_flight(ctx: Context, flight_id: int) -> None:
    flight = await ctx.db.write(opening.open_one, ctx.member, flight_id)
    notice = _("**{flight}** is open for scores.", flight=plain(flight.name or flight.title))
    await confirm(ctx, flight_id, notice)


@routes.OPEN_ALL.handler
async def _open_all(ctx: Context, flight_id: int) -> None:
    await ctx.db.write(opening.open_all, ctx.member, flight_id)
    await confirm(ctx, flight_id, _("The remaining flights are open for scores."))
