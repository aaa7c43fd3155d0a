"""The panel's page for who made or brought each glass, and whether their own scores count."""

from typing import Any

import discord
from discord import ui

from blindpour.bot import routes
from blindpour.bot.hosting import who_is_who
from blindpour.bot.hosting.columns import hidden, is_hidden, read_back
from blindpour.bot.hosting.naming import tie_lines
from blindpour.bot.hosting.panel import back_to, confirm, rule_saved, with_revision
from blindpour.bot.ui import prefilled
from blindpour.bot.ui.context import Context
from blindpour.bot.ui.numbered import numbered, read_lines
from blindpour.bot.ui.routing import parse
from blindpour.bot.ui.screen import (
    MENU_OPTIONS,
    TEXT_LIMIT,
    Part,
    button,
    choice,
    field,
    form,
    menus,
    rows,
)
from blindpour.bot.ui.text import cut, lines, plain
from blindpour.languages import _
from blindpour.refusal import Unchanged
from blindpour.storage.hosting import entrants, identities, naming, rules
from blindpour.storage.hosting.entrants import Entered, Roster
from blindpour.storage.hosting.tables import HostView
from blindpour.storage.tasting import forms
from blindpour.storage.tasting.bringers import Bringer

PICKED = "@"  # marks a member or a guest, who is more than a name
LINE_ROOM = 72  # so that the glasses of a form fit its box


def _called(team: list[Bringer]) -> list[str]:
    """A team's names, fit for one line in which only the commas part them."""
    marked = (one.name if one.is_only_a_name else PICKED + one.name for one in team)
    return [cut(name.replace(",", ";"), LINE_ROOM // len(team) - 2) for name in marked]


def _line(entered: Entered) -> str:
    return hidden() if entered.entrants is None else ", ".join(_called(entered.entrants))


def _lines(roster: Roster) -> dict[int, str]:
    return {glass: _line(entered) for glass, entered in roster.glasses.items()}


def _own_scores(view: HostView) -> Part:
    flight = view.table.flight
    if flight.anonymous:
        return "-# " + _(
            "An anonymous result names no entrants, and their own scores count. Each gets their feedback."
        )
    text = _("Tasters' scores for their own entries count.")
    if flight.own_scores_out:
        text = _("Nobody's score for their own entry counts. It is left out at the reveal.")
    if view.any_scored or flight.state not in ("planned", "open"):
        return f"-# {text}"
    # TRANSLATORS: "them" is tasters' scores for their own entries
    label = _("Count them") if flight.own_scores_out else _("Leave them out")
    return choice(
        text + " " + _("That cannot change after the first score or ballot."),
        button(label, routes.OWN_SCORES(flight.id, not flight.own_scores_out)),
    )


async def _show(ctx: Context, flight_id: int, notice: str | None = None) -> None:
    roster = await ctx.db.read(entrants.roster, ctx.member, flight_id)
    ends = await ctx.db.read(identities.loose_ends, ctx.member, flight_id)
    ties = await ctx.db.read(naming.ties, ctx.member, flight_id)
    listing = read_back({f"`#{glass}`": [line] for glass, line in _lines(roster).items()}, empty=_("nobody"))
    options = [
        (glass, _("Glass {glass}", glass=glass) + (f" · {one.drink}" if one.drink else ""))
        for glass, one in roster.glasses.items()
    ]
    legend = _("@ is a member or a guest. Those who used `/tasting bring` come with their bottles.")

    def page(view: HostView) -> list[Part]:
        return [
            lines("### " + _("Entrants"), listing, tie_lines(ties), *who_is_who.name_cautions(ends)),
            f"-# {legend}",
            rows(
                button(_("Type names"), routes.ASK_ENTRANTS(flight_id)),
                who_is_who.link(view.table.flight, ends),
            ),
            # TRANSLATORS: a menu of glasses follows
            menus(routes.ASK_ENTRANT(flight_id), _("Pick members, starting at…"), options),
            _own_scores(view),
            back_to(routes.PANEL(flight_id)),
        ]

    await confirm(ctx, flight_id, notice, page)


@routes.ENTRANTS_PAGE.handler
async def _open(ctx: Context, flight_id: int) -> None:
    await _show(ctx, flight_id)


@routes.OWN_SCORES.handler
async def _own(ctx: Context, flight_id: int, left_out: bool) -> None:
    await ctx.db.write(rules.set_own_scores_out, ctx.member, flight_id, left_out)
    await _show(ctx, flight_id, rule_saved())


@routes.ASK_ENTRANTS.handler
async def _ask_names(ctx: Context, flight_id: int) -> None:
    text = numbered(_lines(await ctx.db.read(entrants.roster, ctx.member, flight_id)))
    hint = _(
        "Only you see them until the reveal. Commas part a team. Leave @ and {hidden} to keep them.",
        hidden=hidden(),
    )
    box = field("entrants", _("Who made or brought each glass?"), text, limit=TEXT_LIMIT, hint=hint)
    await ctx.ask(form(routes.NAME_ENTRANTS(flight_id, prefilled.remember(text)), _("Entrants"), box))


@routes.NAME_ENTRANTS.handler
async def _name(ctx: Context, flight_id: int, shown: str) -> None:
    roster = await ctx.db.read(entrants.roster, ctx.member, flight_id)
    stored = _lines(roster)
    changed = {}
    if prefilled.edited(ctx, shown):
        own = await ctx.db.read(forms.own_glasses, ctx.member, flight_id)
        for glass, line in read_lines(ctx.typed("entrants"), list(stored), own=own).items():
            is_secret = roster.glasses[glass].entrants is None
            if line != stored[glass] and not is_hidden(line) and (line or not is_secret):
                changed[glass] = line
    if not changed:
        return await _show(ctx, flight_id, _("Nothing was changed."))
    prefilled.require_current(shown, numbered(stored))
    teams = {glass: _read_team(line, glass, roster.glasses[glass]) for glass, line in changed.items()}
    revised = await ctx.db.write(entrants.name, ctx.member, flight_id, teams)
    await _show(ctx, flight_id, with_revision(_("Entrants saved."), revised))


def _read_team(line: str, glass: int, entered: Entered) -> list[str | int]:
    """A line's entrants: the taster id of each that the form showed, and the name of each that is new."""
    team: list[str | int] = []
    known = entered.entrants or []
    shown = list(zip(_called(known), known, strict=True))
    for called in filter(None, map(str.strip, line.split(","))):
        # Namesakes are taken in the order in which they were shown.
        if same := [one.id for name, one in shown if name == called]:
            team.append(next((one for one in same if one not in team), same[0]))
        elif called.startswith(PICKED):
            raise Unchanged(_("A member cannot be typed: pick them for glass {glass}.", glass=glass))
        else:
            team.append(called)
    return team


async def _ask_members(ctx: Context, flight_id: int, glass: int, notice: str | None = None) -> None:
    """Ask for this glass or the next that exists, so that a host can go straight down the table."""
    roster = await ctx.db.read(entrants.roster, ctx.member, flight_id)
    if not (ahead := [number for number in roster.glasses if number >= glass]):
        return await _show(ctx, flight_id, notice)
    glass, entered = ahead[0], roster.glasses[ahead[0]]
    members = ui.UserSelect[Any](
        custom_id=routes.PICK_ENTRANTS(flight_id, glass),
        placeholder=_("Pick a member, or several"),
        min_values=0,
        max_values=entrants.MOST_MAKERS,
        default_values=[discord.Object(one.user_id) for one in entered.entrants or [] if one.user_id],
    )
    guests = list(roster.guests.items())[: 4 * MENU_OPTIONS]
    parts: list[Part] = [
        lines(
            "### " + _("Whose is glass {glass}?", glass=glass),
            entered.drink and plain(entered.drink),
            "-# " + _("Now: {current}", current=plain(_line(entered)) or _("nobody")),
        ),
        ui.ActionRow(members),
        menus(routes.PICK_GUEST_ENTRANT(flight_id, glass), _("Or a guest"), guests),
        rows(
            button(_("Done"), routes.ENTRANTS_PAGE(flight_id)),
            button(_("Next glass"), routes.ENTRANT_AT(flight_id, ahead[1])) if ahead[1:] else None,
        ),
    ]
    await confirm(ctx, flight_id, notice, parts)


@routes.ASK_ENTRANT.handler
async def _start_at(ctx: Context, flight_id: int) -> None:
    await _ask_members(ctx, flight_id, parse(ctx.choice))


@routes.ENTRANT_AT.handler
async def _go_to(ctx: Context, flight_id: int, glass: int) -> None:
    await _ask_members(ctx, flight_id, glass)


async def _picked(ctx: Context, flight_id: int, glass: int, revised: bool) -> None:
    roster = await ctx.db.read(entrants.roster, ctx.member, flight_id)
    notice = _(
        "Glass {glass}: {names}.", glass=glass, names=plain(_line(roster.glasses[glass])) or _("nobody")
    )
    await _ask_members(ctx, flight_id, glass + 1, with_revision(notice, revised))


@routes.PICK_ENTRANTS.handler
async def _pick(ctx: Context, flight_id: int, glass: int) -> None:
    revised = await ctx.db.write(entrants.pick, ctx.member, flight_id, glass, ctx.members(ctx.chosen))
    await _picked(ctx, flight_id, glass, revised)


@routes.PICK_GUEST_ENTRANT.handler
async def _pick_guest(ctx: Context, flight_id: int, glass: int) -> None:
    revised = await ctx.db.write(entrants.pick_guest, ctx.member, flight_id, glass, parse(ctx.choice))
    await _picked(ctx, flight_id, glass, revised)
