"""The public board: who has scored how many glasses, and never what."""

from collections import Counter
from dataclasses import replace

from discord import ui

from blindpour.bot import routes
from blindpour.bot.ui.guesses import points_line, question_names
from blindpour.bot.ui.screen import Button, Screen, button, primary, rows
from blindpour.bot.ui.text import count, cut, glass_list, lines, plain, within
from blindpour.languages.formats import listed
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
FINAL_RULE = "The final's scores alone decide the winner"

_STATUS = {
    "planned": "The host opens the next flight.",
    "closed": "🔒 Scoring is closed. The reveal is next.",
    "showing": "🥁 The reveal is under way.",
    "revealed": "🏆 Revealed.",
    "cancelled": "This tasting was cancelled. Its host can bring it back.",
}
_STATES = {
    "planned": "to come",
    "open": "open",
    "closed": "closed",
    "showing": "being revealed",
    "revealed": "revealed",
    "cancelled": "cancelled",
}


def board_screen(board: Board) -> Screen:
    table = board.table
    flight = table.flight
    about = [f"Hosted by {plain(table.host, 70)}" if table.host else "", plain(flight.category or "")]
    heading = lines(
        f"## {plain(flight.title)}", f"-# {' · '.join(filter(None, about))}" if any(about) else None
    )
    glasses = f"**{glass_list(table.glasses).capitalize()}**"
    if table.voided:
        glasses += f" ({glass_list(table.voided)} voided)"
    if flight.name:
        glasses = _programme(board)
    facts = lines(glasses, plain(flight.scoresheet.describe(), 600), *_house_rules(table))
    return Screen(
        heading,
        facts,
        ui.Separator(),
        lines(_progress(board), _status(table), _guessers(board)),
        rows(*(replace(one, custom_id=one.custom_id + ON_A_BOARD) for one in _buttons(board) if one)),
    )


def _programme(board: Board) -> str:
    """A line for each flight. Of many, only those under way are listed, and the others counted."""
    at_hand = board.table
    under_way = {flight.id for flight in board.under_way}
    listing = []
    others: Counter[str] = Counter()
    for flight in at_hand.flights:
        words = _STATES[flight.state]
        if flight.id in under_way or len(at_hand.flights) <= LISTED_IN_FULL:
            glasses = cut(glass_list(board.glasses[flight.id]), 30)
            listing.append(f"{ICONS[flight.state]} **{plain(flight.name or '', 45)}** · {glasses} · {words}")
        else:
            others[words] += 1
    counted = " · ".join(f"{number} {words}" for words, number in others.items())
    return lines(within(listing, 700), counted and f"-# Other {at_hand.flight.noun}s: {counted}")


def _guessers(board: Board) -> str | None:
    tallies = board.guessers.tallies
    return f"🔮 **Guessing points so far**\n{points_line(tallies, 300)}" if tallies else None


def _status(table: Table) -> str | None:
    if table.flight.is_upcoming and table.flight.state == "planned":
        return f"📅 **<t:{table.flight.held_at}:F>**, <t:{table.flight.held_at}:R>."
    if table.flight.is_calendar and table.flight.state == "planned":
        opens_at = table.flight.opens_at
        return f"📅 Opens <t:{opens_at}:f>, <t:{opens_at}:R>." if opens_at else "📅 The host sets the dates."
    if table.flight.name and table.flight.state in ("closed", "showing"):
        return None  # its line says so
    return _STATUS.get(table.flight.state)


def describe_plan(flight: Flight, glasses: int) -> str | None:
    if flight.plan == "flights":
        return "Everyone tastes the flights that the host gives them"
    if flight.share and flight.share < glasses:
        return f"Everyone tastes their own {flight.share} glasses{' of a flight' if flight.name else ''}"
    return "Everyone tastes in their own order" if flight.plan else None


def _house_rules(table: Table) -> list[str]:
    flight = table.flight
    rules = []
    if flight.basis == "mean" and flight.allows(Option.PLAIN_MEAN):
        rules.append("⚖️ Ranked by the plain mean")
    if flight.is_final and flight.state != "cancelled":
        rules.append(f"🏁 {FINAL_RULE}")
    if flight.own_scores_out:
        rules.append("🙈 Score your own entry like any other: that score is left out at the reveal")
    if flight.anonymous:
        rules.append("🎭 Tasters stay anonymous")
    if flight.state not in ("planned", "open"):
        return rules
    if flight.can_reveal_to_me:
        rules.append("🔓 Lock your score, and you see the glass and the others' scores")
    if plan := describe_plan(flight, len(table.glasses)):
        rules.append(f"📋 {plan}")
    if flight.role_id:
        rules.append(f"🎟️ Scoring is for <@&{flight.role_id}>")
    if flight.closes_at:
        then = ", and the reveal follows" if flight.auto_reveal else ""
        rules.append(f"⏰ Closes <t:{flight.closes_at}:f>, <t:{flight.closes_at}:R>{then}")
    if table.waiting_bottles and flight.is_gathering:
        bringers = [plain(name, 40) for name in table.bringers]
        bottles = count(table.waiting_bottles, "bottle")
        rules.append(f"🍾 {bottles} from {listed(bringers)}. Add yours with `/tasting bring`.")
    if table.pourer:
        bagging = f"{plain(table.bagger, 70)} bags the bottles, then " if table.bagger else ""
        rules.append(f"🍾 {bagging}{plain(table.pourer, 70)} pours.")
    if flight.open_game:
        rules.append(f"🔮 Guess on your pad: {question_names(flight.open_game)}")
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
        invitation = f"Tap **Score** to begin.{secrecy}"
        return invitation if flight.state == "open" else "No scores."
    finished = sum(person.done >= person.total for person in tasters)
    summary = f"**{finished} of {count(len(tasters), 'taster')} finished**"
    if flight.anonymous:  # who left gaps could be matched to the gaps in the result
        return summary
    if len(tasters) > MOST_TASTERS:
        tasters = [person for person in tasters if person.done < person.total]
        if len(tasters) > MOST_AWAITED:
            return summary
    people = []
    for person in tasters:
        icon = "✅" if person.done >= person.total else "⏳"
        left_out = " · left out" if person.excluded else ""
        people.append(f"{icon} {plain(person.name, 70)} · {person.done}/{person.total}{left_out}")
    return lines(summary, within(people, 800))


def _buttons(board: Board) -> list[Button | None]:
    table = board.table
    flight = table.flight
    is_open = any(other.state == "open" for other in table.flights)
    may_pour = table.pourer and any(other.state in ("planned", "open") for other in table.flights)
    pad = routes.NEXT_PAD if flight.name else routes.OPEN_PAD
    is_next = flight.state == "planned" and not flight.is_calendar and not flight.is_upcoming
    is_ahead = flight.state == "planned" and flight.is_upcoming
    return [
        primary("Score", pad(flight.id)) if is_open else None,
        primary(f"Open {cut(flight.name or 'it', 20)}", routes.OPEN_FLIGHT(flight.id)) if is_next else None,
        primary("Bring a bottle", routes.ASK_BOTTLES(flight.id))
        if is_ahead and flight.allows(Option.BOTTLES)
        else None,
        button("Pouring list", routes.POURING_LIST(flight.id)) if may_pour else None,
        button("Pouring list", routes.ASK_CUPS(flight.id))
        if is_open and flight.scoresheet.deals_cups
        else None,
        button("Who gets what", routes.ALL_LISTS(flight.id, 0)) if is_open and flight.plan else None,
        primary("My card", routes.CARD(flight.id, OWNER)) if flight.state == "revealed" else None,
        button("Overall", routes.OVERALL(flight.id, 0)) if overall.is_finished(table.flights) else None,
        button("All days", routes.DAYS(flight.id)) if flight.opens_at else None,
        button("Host", routes.PANEL(flight.id)),
    ]
