"""The public board: who has scored how many glasses, and never what."""

from discord import ui

from blindpour.bot import routes
from blindpour.bot.ui.screen import Button, Screen, button, primary, rows
from blindpour.bot.ui.text import count, glass_list, lines, listed, plain, within
from blindpour.storage.hosting.tables import Table
from blindpour.storage.scoring.pads import OWNER

_STATUS = {
    "closed": "🔒 Scoring is closed. The reveal is next.",
    "showing": "🥁 The reveal is under way.",
    "revealed": "🏆 Revealed.",
    "cancelled": "This tasting was cancelled. Its host can bring it back.",
}
_GAMES = {"lineup": "Guess which glass is which", "price": "Guess the prices"}


def board_screen(table: Table) -> Screen:
    flight = table.flight
    about = [f"Hosted by {plain(table.host, 70)}" if table.host else "", plain(flight.category or "")]
    heading = lines(
        f"## {plain(flight.title)}", f"-# {' · '.join(filter(None, about))}" if any(about) else None
    )
    glasses = f"**{glass_list(table.glasses).capitalize()}**"
    if table.voided:
        glasses += f" ({glass_list(table.voided)} voided)"
    facts = lines(glasses, plain(flight.scoresheet.describe(), 600), *_house_rules(table))
    return Screen(
        heading,
        facts,
        ui.Separator(),
        lines(_progress(table), _STATUS.get(flight.state)),
        rows(*_buttons(table)),
    )


def _house_rules(table: Table) -> list[str]:
    flight = table.flight
    rules = []
    if flight.basis == "mean":
        rules.append("⚖️ Ranked by the plain mean")
    if flight.anonymous:
        rules.append("🎭 Tasters stay anonymous")
    if flight.state != "open":
        return rules
    if flight.role_id:
        rules.append(f"🎟️ Scoring is for <@&{flight.role_id}>")
    if flight.closes_at:
        then = ", and the reveal follows" if flight.auto_reveal else ""
        rules.append(f"⏰ Closes <t:{flight.closes_at}:f>, <t:{flight.closes_at}:R>{then}")
    if table.waiting_bottles:
        bringers = [plain(seat.name, 40) for seat in table.seats if seat.bottles]
        bottles = count(table.waiting_bottles, "bottle")
        rules.append(f"🍾 {bottles} from {listed(bringers)}. Add yours with `/tasting bring`.")
    if table.pourer:
        bagging = f"{plain(table.bagger, 70)} bags the bottles, then " if table.bagger else ""
        rules.append(f"🍾 {bagging}{plain(table.pourer, 70)} pours.")
    if flight.open_game:
        rules.append(f"🔮 {_GAMES[flight.open_game]}, on your pad")
    if table.lineup:
        room = 1700 // len(table.lineup) - len("- \n")
        rules += [f"- {plain(name, room)}" for name in table.lineup]
    return rules


def _progress(table: Table) -> str:
    total = len(table.glasses)
    if not table.tasters:
        invitation = "Tap **Score** to begin. Nobody sees your scores until the reveal."
        return invitation if table.flight.state == "open" else "No scores."
    finished = sum(seat.done >= total for seat in table.tasters)
    summary = f"**{finished} of {count(len(table.tasters), 'taster')} finished**"
    if table.flight.anonymous:  # who left gaps could be matched to the gaps in the result
        return summary
    # At a large table the list is cut short, so those who are awaited come first.
    seats = sorted(table.tasters, key=lambda seat: len(table.tasters) > 20 and seat.done >= total)
    people = (
        f"{'✅' if seat.done >= total else '⏳'} {plain(seat.name, 70)} · {seat.done}/{total}"
        + (" · left out" if seat.excluded else "")
        for seat in seats
    )
    return lines(summary, within(people, 800))


def _buttons(table: Table) -> list[Button | None]:
    flight = table.flight
    is_open = flight.state == "open"
    return [
        primary("Score", routes.OPEN_PAD(flight.id)) if is_open else None,
        button("Pouring list", routes.POURING_LIST(flight.id)) if is_open and table.pourer else None,
        primary("My card", routes.CARD(flight.id, OWNER)) if flight.state == "revealed" else None,
        button("Host", routes.PANEL(flight.id)),
    ]
