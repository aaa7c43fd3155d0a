"""The panel's page for paper: printing, keying in ballots, and reading them back."""

from functools import partial
from typing import Any

from discord import ui

from blindpour.bot import routes
from blindpour.bot.hosting.panel import back_to, confirm, with_revision
from blindpour.bot.ui import prefilled
from blindpour.bot.ui.context import Context
from blindpour.bot.ui.paging import clamp, page_buttons, paginate
from blindpour.bot.ui.routing import Outdated, parse
from blindpour.bot.ui.screen import (
    TEXT_LIMIT,
    Attachment,
    Button,
    Part,
    Screen,
    button,
    choice,
    danger,
    field,
    form,
    labelled,
    menus,
    primary,
    rows,
)
from blindpour.bot.ui.text import cut, lines, plain, within
from blindpour.bot.worker import WorkerError
from blindpour.inference.pdf.paper import PaperSize, draw
from blindpour.languages import _, ngettext
from blindpour.languages.formats import listed, spans
from blindpour.refusal import Refusal
from blindpour.storage import limits
from blindpour.storage.ballot_lines import form_for
from blindpour.storage.hosting import ballots, printing, rules
from blindpour.storage.hosting.ballots import Ballot, Pile, Receipt
from blindpour.storage.names import name_key
from blindpour.storage.privacy import erasure
from blindpour.storage.tasting.flights import Flight

_SIZES: tuple[PaperSize, ...] = ("A4", "Letter")
_PAGE_ROOM = 2500
_PREFILLED = 1500  # characters, which leaves the box room for the scores


def _awaited(pile: Pile) -> list[Ballot]:
    return [one for one in pile.ballots if not one.is_in and (one.listed or pile.flight.plan != "flights")]


def _whose(ballot: Ballot, room: int) -> str:
    name = plain(ballot.name, room)
    if not ballot.tied_to:
        return name
    if name_key(ballot.tied_to) == name_key(ballot.name):
        return plain(f"@{ballot.name}", room)  # as members and guests are marked among the entrants
    # TRANSLATORS: the name on a paper ballot, and the member whom it stands for
    return _("{name} (tied to {person})", name=name, person=plain(ballot.tied_to, 40))


def _who_is_who(pile: Pile) -> Button | None:
    flight = pile.flight
    if not pile.ballots or flight.anonymous:
        return None
    return button(_("Who is who"), routes.WHO_IS_WHO(flight.id))


def _page(pile: Pile) -> list[Part]:
    flight = pile.flight
    heading = _("Paper: {flight}", flight=plain(flight.name)) if flight.name else _("Paper")
    parts: list[Part] = [f"### {heading}"]
    if flight.state in ("planned", "open"):
        if flight.plan:
            text = _("Each ballot follows its taster's own list, so first say who is on paper.")
            parts.append(choice(text, button(_("Add names"), routes.ASK_PAPER_NAMES(flight.id))))
        parts.append(_("Labels, mats and ballots, with no secret on them:"))
        # TRANSLATORS: Letter is the American paper size
        labels = {"A4": _("Print A4"), "Letter": _("Print Letter")}
        parts.append(rows(*(button(labels[size], routes.PRINT(flight.id, size)) for size in _SIZES)))
    awaited = [_whose(one, 40) for one in sorted(_awaited(pile), key=lambda one: not one.tied_to)]
    so_far = lines(
        ngettext("{count} ballot in.", "{count} ballots in.", sum(one.is_in for one in pile.ballots)),
        _("Still out: {names}.", names=listed(awaited, 10)) if awaited else None,
    )
    if pile.can_leave_out_own_scores:
        text = "⚖️ " + _("Tasters' scores for their own entries count.")
        text += " " + _("That cannot change after the first score or ballot.")
        parts.append(choice(text, button(_("Leave them out"), routes.OWN_SCORES_OUT(flight.id))))
    if ballots.can_key_in(flight):
        seen = "-# " + _("Any co-host can help. The result says who saw ballots before the reveal.")
        parts.append(choice(lines(so_far, seen), primary(_("Key in"), routes.ASK_BALLOTS(flight.id))))
    last = rows(
        button(_("Back"), routes.PEOPLE_PAGE(flight.id)),
        button(_("Read back"), routes.READ_BACK(flight.id, 0))
        if any(one.marks for one in pile.ballots)
        else None,
        button(_("Erase a name"), routes.ASK_ERASE_NAME(flight.id)),
        _who_is_who(pile),
        width=2,
    )
    return [*parts, last]


async def _show(ctx: Context, flight_id: int, notice: str | None = None) -> None:
    await confirm(ctx, flight_id, notice, _page(await ctx.db.read(ballots.pile, ctx.member, flight_id)))


@routes.PAPER_PAGE.handler
async def _open(ctx: Context, flight_id: int) -> None:
    await _show(ctx, flight_id)


@routes.OWN_SCORES_OUT.handler
async def _leave_own_scores_out(ctx: Context, flight_id: int) -> None:
    await ctx.db.write(rules.set_own_scores_out, ctx.member, flight_id, True)
    await _show(ctx, flight_id, _("Nobody's score for their own entry counts. It is left out at the reveal."))


@routes.ASK_PAPER_NAMES.handler
async def _ask_names(ctx: Context, flight_id: int) -> None:
    await ctx.db.read(ballots.hosted, ctx.member, flight_id)
    hint = _("Each gets a ballot with their name and glasses.")
    box = field("people", _("One name a line"), limit=TEXT_LIMIT, hint=hint, required=True)
    await ctx.ask(form(routes.PAPER_NAMES(flight_id), _("Who is on paper?"), box))


@routes.PAPER_NAMES.handler
async def _add_names(ctx: Context, flight_id: int) -> None:
    added = await ctx.db.write(printing.add_people, ctx.member, flight_id, ctx.typed("people"))
    notice = ngettext("{count} name added. Now print.", "{count} names added. Now print.", added)
    await _show(ctx, flight_id, notice)


@routes.PRINT.handler
async def _print(ctx: Context, flight_id: int, size: str) -> None:
    if size not in _SIZES:
        raise Outdated
    job = await ctx.db.write(printing.job, ctx.member, flight_id, size)
    await ctx.defer()
    try:
        pdf = await ctx.client.jobs.run(draw, job)
    except WorkerError:
        raise Refusal(
            _("The PDF could not be made. Please try again; any sheet of paper will do too.")
        ) from None
    advice = _("Print a mat and a ballot for each taster, at actual size.")
    if any(printout.blank_lines for printout in job.flights):
        named = sum(len(printout.ballots) for printout in job.flights)
        advice = ngettext(
            "It has {count} ballot with a name, and a blank one for whoever walks in.",
            "It has {count} ballots with a name, and a blank one for whoever walks in.",
            named,
        )
        advice += " " + _("Key that one in with its glasses: `Sam [7 2 5]: …`.")
    # TRANSLATORS: says which tasting or flights a PDF is for
    covered = _("For {titles}.", titles=listed([plain(printout.title, 150) for printout in job.flights]))
    parts: list[Part] = [Attachment(f"tasting-{size}.pdf", pdf), back_to(routes.PAPER_PAGE(flight_id))]
    await confirm(ctx, flight_id, lines(covered, advice), parts)


@routes.ASK_BALLOTS.handler
async def _ask_ballots(ctx: Context, flight_id: int) -> None:
    pile = await ctx.db.read(ballots.pile, ctx.member, flight_id)
    flight, sheet = pile.flight, pile.flight.scoresheet
    ready = paginate([one.line(flight) for one in _awaited(pile)], _PREFILLED)[0]
    label = _("A ballot a line, glasses as in the brackets")
    if not flight.plan and "[" not in ready:
        label = ngettext(
            "A ballot a line, glass {glasses}",
            "A ballot a line, glasses {glasses}",
            len(pile.glasses),
            glasses=spans(pile.glasses),
        )
    hint = form_for(sheet).example(len(pile.glasses))
    box = field("ballots", label, ready, limit=TEXT_LIMIT, hint=hint)
    await ctx.ask(form(routes.BALLOTS(flight_id, sheet.stamp), _("Key in ballots"), box))


def _read_back(flight: Flight, ballot: Ballot) -> str:
    """Each score beside its glass, and a sheet with its total, to hold against the paper."""
    found = []
    for glass, marks in (ballot.marks or {}).items():
        text = form_for(flight.scoresheet).read_back(marks)
        found.append(f"`#{glass}` {text}".replace(" ", "\u00a0"))
    return cut(f"**{_whose(ballot, 80)}** {' · '.join(found)}", _PAGE_ROOM)


def _corrections(pile: Pile) -> Part:
    options = [(one.name_id, one.name) for one in pile.ballots if one.marks]
    return menus(
        routes.ASK_BALLOT(pile.flight.id),
        _("Correct a ballot"),
        options if ballots.can_key_in(pile.flight) else [],
    )


async def _show_receipt(ctx: Context, flight_id: int, receipt: Receipt, done: str) -> None:
    pile = await ctx.db.read(ballots.pile, ctx.member, flight_id)
    faults = within([f"> {plain(line, 300)}\n{why}" for line, why in receipt.faults], 1800)
    refused = "\n".join(line for line, _why in receipt.faults)
    not_saved = ngettext("{count} line not saved", "{count} lines not saved", len(receipt.faults))
    saved = [_read_back(pile.flight, one) for one in pile.ballots if one.name_id in receipt.saved]
    parts: list[Part] = [
        within(saved, 3500 - len(faults)),
        # A phone shows a long message's end.
        faults and f"⚠️ **{not_saved}**\n{faults}",
        _corrections(pile),
        rows(
            ctx.reopen_button(_("Fix these lines"), ballots=refused) if refused else None,
            (button if refused else primary)(_("Key in more"), routes.ASK_BALLOTS(flight_id)),
            button(_("Read back"), routes.READ_BACK(flight_id, 0)) if saved else None,
            _who_is_who(pile) if any(one.tied_to for one in pile.ballots) else None,
            button(_("Back"), routes.PAPER_PAGE(flight_id)),
            width=2,
        ),
    ]
    if saved or not faults:
        await confirm(ctx, flight_id, with_revision(done, receipt.revised), parts)
    else:
        await ctx.show(Screen(*parts))


@routes.BALLOTS.handler
async def _key_in(ctx: Context, flight_id: int, stamp: str) -> None:
    receipt = await ctx.db.write(ballots.key_in, ctx.member, flight_id, ctx.typed("ballots"), stamp)
    done = ngettext("{count} ballot saved.", "{count} ballots saved.", len(set(receipt.saved)))
    await _show_receipt(ctx, flight_id, receipt, done)


@routes.READ_BACK.handler
async def _read_all(ctx: Context, flight_id: int, page: int) -> None:
    pile = await ctx.db.read(ballots.pile, ctx.member, flight_id)
    pages = paginate([_read_back(pile.flight, one) for one in pile.ballots if one.marks], _PAGE_ROOM)
    page = clamp(page, 1, len(pages))
    turns = page_buttons(
        partial(routes.READ_BACK, flight_id), page, 1, len(pages), (_("Previous"), _("Next"))
    )
    back = button(_("Back"), routes.PAPER_PAGE(flight_id))
    text = pages[page] or _("You have keyed in none.")
    await ctx.show(Screen("### " + _("Ballots"), text, _corrections(pile), rows(*turns, back)))


@routes.ASK_BALLOT.handler
async def _ask_correction(ctx: Context, flight_id: int) -> None:
    flight, ballot = await ctx.db.read(ballots.keyed, ctx.member, flight_id, parse(ctx.choice))
    line = ballot.line(flight)
    hint = _("The brackets say which glasses. Empty the box to take the ballot out.")
    box = field("ballots", _("Name and scores"), line, limit=TEXT_LIMIT, hint=hint)
    route = routes.BALLOT(flight_id, ballot.name_id, flight.scoresheet.stamp, prefilled.remember(line))
    otherwise = _("Otherwise a new name is the same person's, throughout the tasting.")
    anothers = labelled(_("It is someone else's ballot"), otherwise, ui.Checkbox[Any](custom_id="anothers"))
    await ctx.ask(form(route, _("Correct a ballot"), box, anothers))


@routes.BALLOT.handler
async def _correct(ctx: Context, flight_id: int, name_id: int, stamp: str, shown: str) -> None:
    flight, ballot = await ctx.db.read(ballots.keyed, ctx.member, flight_id, name_id)
    typed = ctx.typed("ballots")
    if not prefilled.edited(ctx, shown) or limits.one_line(typed) == ballot.line(flight):
        return await _show_receipt(ctx, flight_id, Receipt([name_id], [], False), _("Nothing was changed."))
    prefilled.require_current(shown, ballot.line(flight))
    is_anothers = bool(ctx.fields.get("anothers"))
    receipt = await ctx.db.write(ballots.correct, ctx.member, flight_id, name_id, typed, stamp, is_anothers)
    done = _("Corrected.") if receipt.saved else _("{name}'s ballot is taken out.", name=plain(ballot.name))
    await _show_receipt(ctx, flight_id, receipt, done)


@routes.ASK_ERASE_NAME.handler
async def _ask_erase(ctx: Context, flight_id: int) -> None:
    """Ask which name to erase and, once that is chosen, for the go-ahead."""
    people = await ctx.db.read(erasure.typed_names, ctx.member, flight_id)
    text = _(
        "For someone on paper, or an entrant who is only a name. Their scores in revealed results stay, "
        "under “Former member”, and the others are deleted. It cannot be undone."
    )
    who = menus(routes.ASK_ERASE_NAME(flight_id), _("Who?"), list(people.items())[:300])
    action: Part = who or "-# " + _("There is none.")
    if ctx.chosen and (name := people.get(taster_id := parse(ctx.choice))):
        action = rows(danger(_("Erase {name}", name=name), routes.ERASE_NAME(flight_id, taster_id)))
    await ctx.show(
        Screen(lines("### " + _("Erase a name"), text), action, back_to(routes.PAPER_PAGE(flight_id)))
    )


@routes.ERASE_NAME.handler
async def _erase(ctx: Context, flight_id: int, taster_id: int) -> None:
    await ctx.db.write(erasure.erase_typed_name, ctx.member, flight_id, taster_id)
    await _show(ctx, flight_id, _("Erased. Messages that are already posted remain as they are."))
