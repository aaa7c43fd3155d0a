"""Who each typed name is, and what is still unclear about that."""

from typing import Any

from discord import ui

from blindpour.bot import routes
from blindpour.bot.hosting.panel import back_to, confirm, with_revision
from blindpour.bot.ui.context import Context
from blindpour.bot.ui.routing import parse
from blindpour.bot.ui.screen import Button, Part, Screen, button, menus, rows
from blindpour.bot.ui.text import lines, plain, within
from blindpour.languages import N_, _
from blindpour.languages.formats import listed
from blindpour.refusal import Unchanged
from blindpour.storage.hosting import identities
from blindpour.storage.hosting.identities import LooseEnds, WhoIsWho
from blindpour.storage.names import name_key
from blindpour.storage.tasting.flights import Flight
from blindpour.storage.tasting.typed_names import Person, TypedName

_MOST_TO_PICK_FROM = 300


def _names(names: list[str]) -> str:
    return listed([plain(name, 25) for name in names])


def name_cautions(ends: LooseEnds) -> list[str]:
    cautions = [
        ("🔗", N_("These entrants will be taken as the tasters of the same name: {names}."), ends.suggested),
        ("👥", N_("Both on paper and on a phone, and counted as two people: {names}."), ends.doubled),
        ("👥", N_("Several here have these names, so say who is meant: {names}."), ends.ambiguous),
        ("⚠️", N_("If one of these judges under another name, their own score counts: {names}."), ends.absent),
    ]
    return [f"{emoji} " + _(caution, names=_names(names)) for emoji, caution, names in cautions if names]


def link(flight: Flight, ends: LooseEnds) -> Button | None:
    return button(_("Who is who"), routes.WHO_IS_WHO(flight.id)) if ends.has_names else None


def _described(person: Person) -> str:
    if person.is_only_a_name:
        return f"{person.own_name} · " + (_("on paper") if person.judges else _("entrant"))
    return person.name


def _line(table: WhoIsWho, typed: TypedName) -> str:
    person = table.people.get(typed.linked_to or 0)
    # TRANSLATORS: where a name was typed. It follows the name, in brackets
    role = _("ballot") if typed.on_paper else _("entrant")
    name = f"**{plain(typed.name, 40)}** ({role})"
    if person:
        return _("{name} is {person}", name=name, person=plain(person.name, 40))
    return _("{name} is someone of their own", name=name)


def _page(flight_id: int, table: WhoIsWho) -> list[Part]:
    options = [(typed.id, typed.name) for typed in table.names[:_MOST_TO_PICK_FROM]]
    judges = [(judge, table.people[judge].name) for judge in table.stand_ins]
    stand_ins = [name for judge, name in judges if table.stand_ins[judge]]
    left_out = _("These are entrants, whose own scores are left out: {names}.", names=_names(stand_ins))
    tied_first = sorted(table.names, key=lambda typed: not typed.linked_to)
    return [
        lines(
            "### " + _("Who is who"),
            within([_line(table, typed) for typed in tied_first], 2500) or _("No typed names."),
        ),
        "-# " + _("A typed name's bottles and ballots are those of whoever it is."),
        menus(routes.ASK_TIE(flight_id), _("Change one"), options),
        left_out if stand_ins else None,
        menus(routes.ASK_STAND_IN(flight_id), _("An entrant scores as…"), judges[:_MOST_TO_PICK_FROM]),
        back_to(routes.PANEL(flight_id)),
    ]


@routes.WHO_IS_WHO.handler
async def _open(ctx: Context, flight_id: int) -> None:
    await ctx.show(Screen(*_page(flight_id, await ctx.db.read(identities.who_is_who, ctx.member, flight_id))))


@routes.ASK_TIE.handler
async def _ask_tie(ctx: Context, flight_id: int) -> None:
    table, name_id = await ctx.db.read(identities.who_is_who, ctx.member, flight_id), parse(ctx.choice)
    if not (typed := next((one for one in table.names if one.id == name_id), None)):
        raise Unchanged(_("That name is not at this tasting any more."))
    people = [one for one in table.people.values() if one.id != typed.id]
    people.sort(key=lambda one: name_key(one.own_name) != name_key(typed.name))
    member = ui.UserSelect[Any](
        custom_id=routes.TIE_TO_MEMBER(flight_id, name_id), placeholder=_("Or any member")
    )
    await ctx.show(
        Screen(
            lines(
                "### " + _("Who is {name}?", name=plain(typed.name, 80)),
                "-# " + _("Now: {current}", current=_line(table, typed)),
            ),
            menus(
                routes.TIE(flight_id, name_id),
                _("Someone at this tasting"),
                [(one.id, _described(one)) for one in people[:_MOST_TO_PICK_FROM]],
            ),
            ui.ActionRow(member),
            rows(
                button(_("Back"), routes.WHO_IS_WHO(flight_id)),
                button(_("Someone of their own"), routes.UNTIE(flight_id, name_id)),
            ),
        )
    )


async def _confirm(ctx: Context, flight_id: int, is_revised: bool) -> None:
    page = _page(flight_id, await ctx.db.read(identities.who_is_who, ctx.member, flight_id))
    await confirm(ctx, flight_id, with_revision(_("Saved."), is_revised), page)


@routes.TIE.handler
async def _tie(ctx: Context, flight_id: int, name_id: int) -> None:
    person: int = parse(ctx.choice)
    await _confirm(ctx, flight_id, await ctx.db.write(identities.tie, ctx.member, flight_id, name_id, person))


@routes.TIE_TO_MEMBER.handler
async def _tie_to_member(ctx: Context, flight_id: int, name_id: int) -> None:
    (member,) = ctx.members([ctx.choice])
    await _confirm(ctx, flight_id, await ctx.db.write(identities.tie, ctx.member, flight_id, name_id, member))


@routes.UNTIE.handler
async def _untie(ctx: Context, flight_id: int, name_id: int) -> None:
    await _confirm(ctx, flight_id, await ctx.db.write(identities.tie, ctx.member, flight_id, name_id, None))


@routes.ASK_STAND_IN.handler
async def _ask_stand_in(ctx: Context, flight_id: int) -> None:
    table, judge = await ctx.db.read(identities.who_is_who, ctx.member, flight_id), parse(ctx.choice)
    if judge not in table.stand_ins:
        raise Unchanged(_("That person is not at this tasting any more."))
    entrants = [one for one in table.people.values() if one.enters and not table.stand_ins.get(one.id)]
    options = [(one.id, one.name) for one in entrants if one.id != judge]
    question = _("Which entrant scores as {name}?", name=plain(table.people[judge].name, 80))
    effect = _(
        "Their scores for that entrant's entries are then left out. If they have scored a glass under both "
        "names, leave one of the two out under People."
    )
    await ctx.show(
        Screen(
            lines(f"### {question}", effect),
            menus(routes.STAND_IN(flight_id, judge), _("Pick the entrant"), options[:_MOST_TO_PICK_FROM]),
            rows(
                button(_("Back"), routes.WHO_IS_WHO(flight_id)),
                button(_("None of them"), routes.STAND_IN(flight_id, judge) + "#none"),
            ),
        )
    )


@routes.STAND_IN.handler
async def _set_stand_in(ctx: Context, flight_id: int, judge: int) -> None:
    entrant: int | None = parse(ctx.choice) if ctx.chosen else None
    is_revised = await ctx.db.write(identities.set_stand_in, ctx.member, flight_id, judge, entrant)
    await _confirm(ctx, flight_id, is_revised)
