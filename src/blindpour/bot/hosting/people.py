"""The panel's page for who counts, who hosts and who may score."""

from typing import Any

import discord
from discord import ui

from blindpour.bot import routes
from blindpour.bot.hosting.panel import back_to, confirm, show_page
from blindpour.bot.ui.context import Context
from blindpour.bot.ui.routing import parse
from blindpour.bot.ui.screen import Part, button, choice, menus, rows
from blindpour.bot.ui.text import lines, plain
from blindpour.languages import _, ngettext
from blindpour.storage.hosting import ballots, repairs, rules
from blindpour.storage.hosting.tables import HostView
from blindpour.storage.tasting import tastings
from blindpour.storage.tasting.flights import REPAIRABLE
from blindpour.storage.tasting.options import Option

MOST_COHOSTS = 10
TASTERS_A_PAGE = 100


def _page(view: HostView) -> list[Part]:
    table, flight = view.table, view.table.flight
    parts: list[Part] = ["### " + _("People")]
    reaches_others = view.any_scored and not flight.anonymous and flight.state in REPAIRABLE
    if reaches_others or repairs.excludable(flight, table.seats):
        excluded = sum(seat.excluded for seat in table.seats)
        text = _("Set one person's scores aside.")
        if excluded:
            text += " " + ngettext("{count} taster left out now.", "{count} tasters left out now.", excluded)
        parts.append(choice(text, button(_("Leave out"), routes.ASK_EXCLUDE(flight.id, 0))))
    elif revealed := [other for other in table.flights if other.revision and other != flight]:
        action = button(_("Leave out"), routes.ASK_EXCLUDE(revealed[-1].id, 0))
        text = _("Set aside one person who scored {flight}.", flight=plain(revealed[-1].name or ""))
        parts.append(choice(text, action))
    elif flight.anonymous:
        parts.append("-# " + _("You can leave a taster out after the reveal, by their pseudonym."))
    if (
        flight.state in ("planned", "open")
        and (flight.name or len(table.glasses) > 1)
        and (flight.plan or flight.allows(Option.PLAN))
    ):
        text = _("Give each taster their own order, or a share of the glasses.")
        parts.append(choice(text, button(_("Who tastes what"), routes.PLAN_PAGE(flight.id))))
    if flight.channel_id and flight.allows(Option.ENTRANTS):
        text = _("Who made or brought each glass?")
        parts.append(choice(text, button(_("Entrants"), routes.ENTRANTS_PAGE(flight.id))))
    if ballots.is_offered(flight):
        text = _("Print labels, mats and ballots, and key ballots in.")
        parts.append(choice(text, button(_("Paper"), routes.PAPER_PAGE(flight.id))))
    if view.is_host or view.is_manager:
        cohosts = [discord.Object(user_id) for user_id in view.cohosts]
        menu = ui.UserSelect[Any](
            custom_id=routes.COHOSTS(flight.id),
            placeholder=_("No co-hosts"),
            min_values=0,
            max_values=MOST_COHOSTS,
            default_values=cohosts[:MOST_COHOSTS],
        )
        parts += [
            ui.Separator(),
            _("**Co-hosts** can do what you can, but see no names that you typed."),
            ui.ActionRow(menu),
        ]
    if flight.state in ("planned", "open", "closed"):
        role = [discord.Object(flight.role_id)] if flight.role_id else []
        roles = ui.RoleSelect[Any](
            custom_id=routes.ROLE(flight.id),
            placeholder=_("Everyone here"),
            min_values=0,
            default_values=role,
        )
        parts += ["**" + _("Who may score") + "**", ui.ActionRow(roles)]
    return [*parts, back_to(routes.PANEL(flight.id))]


@routes.PEOPLE_PAGE.handler
async def _open(ctx: Context, flight_id: int) -> None:
    await show_page(ctx, flight_id, _page)


@routes.COHOSTS.handler
async def _set_cohosts(ctx: Context, flight_id: int) -> None:
    cohosts = ctx.members(ctx.chosen)
    await ctx.db.write(tastings.set_cohosts, ctx.member, flight_id, cohosts)
    notice = ngettext("This tasting has {count} co-host.", "This tasting has {count} co-hosts.", len(cohosts))
    await confirm(ctx, flight_id, notice, _page)


@routes.ROLE.handler
async def _set_role(ctx: Context, flight_id: int) -> None:
    role_id = abs(parse(ctx.choice)) if ctx.chosen else None
    await ctx.db.write(rules.set_role, ctx.member, flight_id, role_id)
    notice = (
        _("Only {role} can score now.", role=f"<@&{role_id}>") if role_id else _("Everyone here can score.")
    )
    await confirm(ctx, flight_id, notice, _page)


@routes.ASK_EXCLUDE.handler
async def _ask_exclude(ctx: Context, flight_id: int, start: int) -> None:
    candidates = await ctx.db.read_list(repairs.to_exclude, ctx.member, flight_id)

    def page(view: HostView) -> list[Part]:
        flight = view.table.flight
        candidates.sort(key=lambda seat: (not seat.excluded, seat.public_name(flight).casefold()))
        options = []
        for seat in candidates[start : start + TASTERS_A_PAGE]:
            taster = (seat.alias or 0) if flight.anonymous else seat.taster_id
            name = seat.public_name(flight)
            if seat.excluded:
                options.append((-taster, _("Count {name} again", name=name)))
            else:
                options.append((taster, _("Leave out {name}", name=name)))
        more = start + TASTERS_A_PAGE
        reach = _("This is for this flight only.") if flight.anonymous else _("This is for all flights.")
        return [
            lines(
                "### " + _("Leave out a taster"),
                _("Their scores are kept, so you can count them again."),
                flight.name and reach,
            ),
            menus(routes.EXCLUDE(flight_id), _("Who?"), options),
            rows(
                button(_("Back"), routes.PEOPLE_PAGE(flight_id)),
                button(_("More tasters"), routes.ASK_EXCLUDE(flight_id, more)) if candidates[more:] else None,
            ),
        ]

    await show_page(ctx, flight_id, page)


@routes.EXCLUDE.handler
async def _exclude(ctx: Context, flight_id: int) -> None:
    taster: int = parse(ctx.choice)
    await ctx.db.write(repairs.exclude, ctx.member, flight_id, abs(taster), excluded=taster > 0)
    notice = _("Their scores are set aside.") if taster > 0 else _("Their scores count again.")
    await confirm(ctx, flight_id, notice, _page)
