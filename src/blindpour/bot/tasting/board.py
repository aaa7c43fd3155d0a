"""The public board: who has scored how many glasses, and never what."""

from collections import Counter
from dataclasses import replace

from discord import ui

from blindpour.bot import routes
from blindpour.bot.ui.drinks import glass_label
from blindpour.bot.ui.guesses import points_line, question_names
from blindpour.bot.ui.screen import Button, Screen, button, primary, rows
from blindpour.bot.ui.text import cut, lines, plain, within
from blindpour.languages import _, ngettext, pgettext
from blindpour.languages.formats import listed, spans
from blindpour.storage.hosting.tables import Board, Table
from blindpour.storage.reveal import overall
from blindpour.storage.scoring.pads import OWNER
from blindpour.storage.tasting.flights import Flight
from blindpour.storage.tasting.options import Option

ON_A_BOARD = "#board"  # ends the ids of its buttons, so that a tap tells which message is the board
ICONS = {"planned": "⏸️", "open": "🥂", "closed": "🔒", "showing": "🥁", "revealed": "🏆", "cancelled": "🚫"}
LISTED_IN_FULL = 8  # flights
MOST_TASTERS = 20  # to list by name
MOST_AWAITED = 10  # a larger table lists only those who have not finished, once they are this few


def state_label(state: str) -> str:
    match state:
        case "planned":
            return pgettext("state of a flight or a day", "to come")
        case "open":
            return pgettext("state of a flight or a day", "open")
        case "closed":
            return pgettext("state of a flight or a day", "closed")
        case "showing":
            return pgettext("state of a flight or a day", "being revealed")
        case "revealed":
            return pgettext("state of a flight or a day", "revealed")
    return pgettext("state of a flight or a day", "cancelled")


def board_screen(board: Board) -> Screen:
    table = board.table
    flight = table.flight
    about = [
        _("Hosted by {host}", host=plain(table.host, 70)) if table.host else "",
        plain(flight.category or ""),
    ]
    heading = lines(
        f"## {plain(flight.title)}", f"-# {' · '.join(filter(None, about))}" if any(about) else None
    )
    glasses = _programme(board) if flight.name else _glasses(table)
    facts = lines(glasses, plain(flight.scoresheet.describe(), 600), *_house_rules(table))
    return Screen(
        heading,
        facts,
        ui.Separator(),
        lines(_progress(board), _status(table), _guessers(board)),
        rows(*(replace(one, custom_id=one.custom_id + ON_A_BOARD) for one in _buttons(board) if one)),
    )


def _glasses(table: Table) -> str:
    poured = glass_label(table.glasses)
    if not table.voided:
        return f"**{poured}**"
    voided = ngettext(
        "glass {glasses} voided", "glasses {glasses} voided", len(table.voided), glasses=spans(table.voided)
    )
    return f"**{poured}** ({voided})"


def _programme(board: Board) -> str:
    """A line for each flight. Of many, only those under way are listed, and the others counted."""
    at_hand = board.table
    under_way = {flight.id for flight in board.under_way}
    listing = []
    others: Counter[str] = Counter()
    for flight in at_hand.flights:
        if flight.id in under_way or len(at_hand.flights) <= LISTED_IN_FULL:
            numbers = board.glasses[flight.id]
            glasses = ngettext(
                "glass {glasses}", "glasses {glasses}", len(numbers), glasses=cut(spans(numbers), 22)
            )
            name, state = plain(flight.name or "", 45), state_label(flight.state)
            listing.append(f"{ICONS[flight.state]} **{name}** · {glasses} · {state}")
        else:
            others[flight.state] += 1
    if not others:
        return within(listing, 700)
    counted = " · ".join(f"{state_label(state)} ({number})" for state, number in others.items())
    if at_hand.flight.is_calendar:
        rest = _("Other days: {states}", states=counted)
    else:
        # TRANSLATORS: as in "Other flights: revealed (3) · to come (20)"
        rest = _("Other flights: {states}", states=counted)
    return lines(within(listing, 700), f"-# {rest}")


def _guessers(board: Board) -> str | None:
    tallies = board.guessers.tallies
    return lines("🔮 " + _("**Guessing points so far**"), points_line(tallies, 300)) if tallies else None


def _status(table: Table) -> str | None:
    flight = table.flight
    match flight.state:
        case "planned" if flight.is_upcoming:
            return f"📅 **<t:{flight.held_at}:F>**, <t:{flight.held_at}:R>."
        case "planned" if flight.is_calendar and flight.opens_at:
            # TRANSLATORS: as in "Opens 4 May 2027 19:00, in 2 days."
            return "📅 " + _(
                "Opens {time}, {from_now}.",
                time=f"<t:{flight.opens_at}:f>",
                from_now=f"<t:{flight.opens_at}:R>",
            )
        case "planned" if flight.is_calendar:
            return "📅 " + _("The host sets the dates.")
        case "planned":
            return _("The host opens the next flight.")
        case "closed" | "showing" if flight.name:
            return None  # its line says so
        case "closed":
            return "🔒 " + _("Scoring is closed. The reveal is next.")
        case "showing":
            return "🥁 " + _("The reveal is under way.")
        case "revealed":
            return "🏆 " + _("Revealed.")
        case "cancelled":
            return _("This tasting was cancelled. Its host can bring it back.")
    return None


def describe_plan(flight: Flight, glasses: int) -> str | None:
    if flight.plan == "flights":
        return _("Everyone tastes the flights that the host gives them")
    if flight.share and flight.share < glasses:
        if flight.name:
            return ngettext(
                "Everyone tastes their own {count} glass of a flight",
                "Everyone tastes their own {count} glasses of a flight",
                flight.share,
            )
        return ngettext(
            "Everyone tastes their own {count} glass",
            "Everyone tastes their own {count} glasses",
            flight.share,
        )
    return _("Everyone tastes in their own order") if flight.plan else None


def _closing(table: Table) -> str:
    flight = table.flight
    time, from_now = f"<t:{flight.closes_at}:f>", f"<t:{flight.closes_at}:R>"
    if table.reveals_itself:
        return _("Closes {time}, {from_now}, and the reveal follows", time=time, from_now=from_now)
    # TRANSLATORS: as in "Closes 4 May 2027 19:00, in 2 days"
    return _("Closes {time}, {from_now}", time=time, from_now=from_now)


def _pouring(pourer: str, bagger: str | None) -> str:
    if bagger:
        return _(
            "{bagger} bags the bottles, then {pourer} pours.",
            bagger=plain(bagger, 70),
            pourer=plain(pourer, 70),
        )
    return _("{pourer} pours.", pourer=plain(pourer, 70))


def _house_rules(table: Table) -> list[str]:
    flight = table.flight
    rules = []
    if flight.basis == "mean" and flight.allows(Option.PLAIN_MEAN):
        rules.append("⚖️ " + _("Ranked by the plain mean"))
    if flight.is_final and flight.state != "cancelled":
        rules.append("🏁 " + _("The final's scores alone decide the winner"))
    if flight.own_scores_out:
        rules.append("🙈 " + _("Score your own entry like any other: that score is left out at the reveal"))
    if flight.anonymous:
        rules.append("🎭 " + _("Tasters stay anonymous"))
    if flight.state not in ("planned", "open"):
        return rules
    if flight.can_reveal_to_me:
        rules.append("🔓 " + _("Lock your score, and you see the glass and the others' scores"))
    if plan := describe_plan(flight, len(table.glasses)):
        rules.append(f"📋 {plan}")
    if flight.role_id:
        rules.append("🎟️ " + _("Scoring is for {role}", role=f"<@&{flight.role_id}>"))
    if flight.closes_at:
        rules.append(f"⏰ {_closing(table)}")
    if table.waiting_bottles and flight.is_gathering:
        brought = ngettext(
            "{count} bottle from {names}. Add yours with `/tasting bring`.",
            "{count} bottles from {names}. Add yours with `/tasting bring`.",
            table.waiting_bottles,
            names=listed([plain(name, 40) for name in table.bringers]),
        )
        rules.append(f"🍾 {brought}")
    if table.pourer:
        rules.append(f"🍾 {_pouring(table.pourer, table.bagger)}")
    if flight.open_game:
        rules.append("🔮 " + _("Guess on your pad: {questions}", questions=question_names(flight.open_game)))
    if table.lineup and flight.open_game:
        room = (900 if flight.name else 1700) // len(table.lineup) - len("- \n")
        rules += [f"- {plain(name, room)}" for name in table.lineup]
    return rules


def _progress(board: Board) -> str | None:
    flight = board.table.flight
    if flight.state == "planned":
        return None
    if not (tasters := board.tasters):
        secrecy = "" if flight.can_reveal_to_me else f" {flight.scoresheet.secrecy}"
        invitation = _("Tap **Score** to begin.") + secrecy
        return invitation if flight.state == "open" else _("No scores.")
    finished = sum(person.done >= person.total for person in tasters)
    summary = ngettext(
        "**{finished} of {count} taster finished**",
        "**{finished} of {count} tasters finished**",
        len(tasters),
        finished=finished,
    )
    if flight.anonymous:  # who left gaps could be matched to the gaps in the result
        return summary
    if len(tasters) > MOST_TASTERS:
        tasters = [person for person in tasters if person.done < person.total]
        if len(tasters) > MOST_AWAITED:
            return summary
    people = []
    for person in tasters:
        icon = "✅" if person.done >= person.total else "⏳"
        people.append(f"{icon} {plain(person.name, 70)} · {person.done}/{person.total}")
        if person.excluded:
            people[-1] += " · " + pgettext("a taster whose scores do not count", "left out")
    return lines(summary, within(people, 800))


def _buttons(board: Board) -> list[Button | None]:
    table = board.table
    flight = table.flight
    is_open = any(other.state == "open" for other in table.flights)
    may_pour = table.pourer and any(other.state in ("planned", "open") for other in table.flights)
    pad = routes.NEXT_PAD if flight.name else routes.OPEN_PAD
    is_next = flight.state == "planned" and not flight.is_calendar and not flight.is_upcoming
    is_ahead = flight.state == "planned" and flight.is_upcoming
    opening = _("Open {flight}", flight=cut(flight.name, 20)) if flight.name else _("Open it now")
    return [
        primary(pgettext("verb", "Score"), pad(flight.id)) if is_open else None,
        primary(opening, routes.OPEN_FLIGHT(flight.id)) if is_next else None,
        primary(_("Bring a bottle"), routes.ASK_BOTTLES(flight.id))
        if is_ahead and flight.allows(Option.BOTTLES)
        else None,
        button(_("Pouring list"), routes.POURING_LIST(flight.id)) if may_pour else None,
        button(_("Pouring list"), routes.ASK_CUPS(flight.id))
        if is_open and flight.scoresheet.deals_cups
        else None,
        button(_("Who gets what"), routes.ALL_LISTS(flight.id, 0)) if is_open and flight.plan else None,
        primary(_("My card"), routes.CARD(flight.id, OWNER)) if flight.state == "revealed" else None,
        # TRANSLATORS: the ranking over all flights
        button(_("Overall"), routes.OVERALL(flight.id, 0)) if overall.is_finished(table.flights) else None,
        button(_("All days"), routes.DAYS(flight.id)) if flight.opens_at else None,
        # TRANSLATORS: the person. As a button, it opens their panel.
        button(_("Host"), routes.PANEL(flight.id)),
    ]
