"""The host's page for a final: how its winner will be decided, and the tap that pours it."""

from contextlib import suppress
from typing import Any

from discord import ui

from blindpour.bot import routes
from blindpour.bot.hosting.panel import confirm
from blindpour.bot.hosting.readiness import check_screen
from blindpour.bot.ui.context import Context
from blindpour.bot.ui.screen import primary
from blindpour.bot.ui.text import lines, plain
from blindpour.inference.jobs import Fit
from blindpour.inference.result import Result
from blindpour.languages import _
from blindpour.languages.formats import spans
from blindpour.storage.hosting import finals, readiness, tables
from blindpour.storage.hosting.finals import Prospect, ScoresChanged
from blindpour.storage.hosting.qualifying import Field

_ATTEMPTS = 3  # at choosing the finalists, as a score that comes in meanwhile has to count


def _who_goes_through(final: Prospect) -> str:
    if final.heats[0].basis == "mean":
        who = [_("The best {size} by plain mean are poured again under new numbers.", size=final.size)]
    else:
        who = [_("The best {size} by adjusted score are poured again under new numbers.", size=final.size)]
    if final.by_flight:
        who.append(_("Each flight's winner is among them."))
    if final.qualified > final.size:
        who.append(
            _("With ties there would be {number}, so lots settle the last places.", number=final.qualified)
        )
    else:
        who.append(
            _("That includes any that tied.") if final.is_announced else _("Lots settle a secret tie.")
        )
    return " ".join(who)


def _terms(final: Prospect) -> str:
    tastes = _("Everyone tastes all of them.")
    if final.share:
        tastes = _("Everyone tastes {number} of them.", number=final.share)
    rule = _("The final's scores alone decide the winner, by adjusted score. A tie is shared.")
    if final.heats[0].basis == "mean":
        rule = _("The final's scores alone decide the winner, by plain mean. A tie is shared.")
    pours = _("You pour, so you will know the order.")
    if final.pourer:
        pours = _("{pourer} pours, and alone learns which is which.", pourer=plain(final.pourer, 70))
    is_open = any(heat.state == "open" for heat in final.heats)
    return lines(
        _who_goes_through(final),
        tastes,
        f"🏁 {rule}",
        None if final.is_announced else "🥂 " + _("Revealing the final reveals the earlier results too."),
        "🔒 " + _("This closes the scoring so far.") if is_open else None,
        f"🍾 {pours}",
    )


@routes.FINAL_PAGE.handler
async def _open(ctx: Context, flight_id: int) -> None:
    final = await ctx.db.read(finals.prospect, ctx.member, flight_id)
    missing = await ctx.db.read(readiness.before, ctx.member, flight_id, "final")
    pour = routes.POUR_FINAL(flight_id)
    other = ui.ActionRow(ui.UserSelect[Any](custom_id=f"{pour}#by", placeholder=_("Or pick who pours")))
    heading = lines("### " + _("A final"), _terms(final))
    await ctx.show(check_screen(missing, heading, primary(_("Pour the final"), pour), other))


async def _fit(ctx: Context, field: Field) -> Result | None:
    """Rank the field, unless that has been announced: a second fit could part close places anew."""
    if field.announced:
        return None
    job = Fit(field.dataset, ctx.model, field.heats[0].basis)
    return await ctx.worker.fit_or_fall_back(job, field.heats[0].tasting_id)


@routes.POUR_FINAL.handler
async def _pour(ctx: Context, flight_id: int) -> None:
    pourer = next(iter(ctx.members(ctx.chosen)), None)
    await ctx.defer()
    for _attempt in range(_ATTEMPTS):
        field = await ctx.db.read(finals.read_field, ctx.member, flight_id)
        fit = await _fit(ctx, field)
        with suppress(ScoresChanged):
            final = await ctx.db.write(finals.pour, ctx.member, flight_id, field.dataset, fit, pourer)
            break
    else:
        raise ScoresChanged
    table = await ctx.db.read(tables.load, ctx.server_id, final.id)
    pourer_name, glasses = plain(table.pourer or ""), spans(table.glasses)
    notice = _("{pourer} pours the leaders into glasses {glasses}.", pourer=pourer_name, glasses=glasses)
    if fit and not fit.model:
        notice += " " + _("The model could not run, so their averages chose them.")
    if table.tasters:
        notice += " " + _("Those on paper have new lists: print them under People, **Paper**.")
    await confirm(ctx, final.id, notice)
