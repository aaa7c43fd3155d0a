"""Reminders, and the news that scoring has opened or closed. Each follows its flight once it is sent."""

from blindpour.bot import routes
from blindpour.bot.tasting.board import FINAL_RULE
from blindpour.bot.tasting.messages import Content, Plain
from blindpour.bot.ui.screen import button, primary
from blindpour.bot.ui.text import glass_list, lines, plain
from blindpour.languages.formats import listed
from blindpour.storage.hosting.tables import Table
from blindpour.storage.reveal.posts import Notice

MOST_MENTIONS = 60  # as many as fit in a message's 2,000 characters, beside the longest title


def _day_opens(table: Table) -> str:
    """A calendar's daily post. It names no drink, as some are behind."""
    flight = table.flight
    earlier = [day for day in table.flights if day.id < flight.id]
    still_open = [plain(day.name or "", 40) for day in earlier if day.state == "open"]
    revealed = [plain(day.name or "", 40) for day in earlier if day.state in ("showing", "revealed")]
    facts = [
        f"The reveal is <t:{flight.closes_at}:R>." if flight.closes_at else None,
        f"Still open: {listed(still_open)}." if still_open else None,
        f"{revealed[-1]} has its result above." if revealed else None,
    ]
    small_print = " ".join(filter(None, facts))
    heading = f"📅 **{plain(flight.full_title)}** is open: {glass_list(table.glasses)}."
    return lines(heading, small_print and f"-# {small_print}")


def _wording(kind: Notice, table: Table) -> Plain:
    """A notice has buttons for as long as it is news."""
    flight = table.flight
    scoring = f"Scoring for **{plain(flight.full_title)}**"
    score = primary("Score", routes.OPEN_PAD(flight.id))
    host = button("Host", routes.PANEL(flight.id))
    title = f"**{plain(flight.title)}**"
    match kind, flight.state:
        case "start", "open":
            score = primary("Score", routes.NEXT_PAD(flight.id)) if flight.name else score
            pouring = [button("Pouring list", routes.POURING_LIST(flight.id))] if table.pourer else []
            return Plain(f"🥂 {title} begins, and scoring is open.", [score, *pouring, host])
        case "held_up", "planned":
            return Plain(f"⏳ {title} is due, and opens once the tasting that runs here has ended.", [host])
        case "missed", "planned":
            news = f"📅 {title} was planned for <t:{flight.held_at}:f>, but could not open then."
            move = button("Move the date", routes.ASK_DATE(flight.id))
            return Plain(
                f"{news} Its host can open it or move it.",
                [button("Open it now", routes.OPEN_NOW(flight.id)), move],
            )
        case "held_up" | "missed", _:
            return Plain(f"-# {title} did not open at its planned time.")
        case "opening", "open" if flight.is_calendar:
            return Plain(_day_opens(table), [score, button("All days", routes.DAYS(flight.id))])
        case "opening", "open" if flight.is_final:
            news = f"🏁 {scoring} is open: the leaders again, as {glass_list(table.glasses)}. {FINAL_RULE}."
            return Plain(news, [score, button("Pouring list", routes.POURING_LIST(flight.id))])
        case "opening", "open":
            return Plain(f"🥂 {scoring} is open: {glass_list(table.glasses)}.", [score])
        case "reminder", "open" if flight.closes_at:
            return Plain(f"⏰ {scoring} closes <t:{flight.closes_at}:R>.", [score])
        case "reopening", "open":
            return Plain(f"🔓 {scoring} is open again. What was revealed no longer stands.", [score])
        case "closing", "closed":
            next_step = (
                "The host can `/reveal` it now." if table.any_scored else "There were no scores to reveal."
            )
            return Plain(f"🔒 {scoring} is closed. {next_step}", [host])
        case "revision", _:
            news = (
                f"🔁 Several days of **{plain(flight.title)}** have been revised. Their posts above say why."
            )
            return Plain(news, [button("All days", routes.DAYS(flight.id))])
        case "reminder", "open":
            return Plain(f"-# {scoring} no longer has a closing time.")
        case "closing", "open":
            return Plain(f"-# {scoring} has been reopened.")
        case "withdrawn", _:
            return Plain(f"-# {scoring} was put off.")
        case "reopening", _:
            return Plain(f"-# {scoring} was reopened, and has ended again.")
    return Plain(f"-# {scoring} has ended.")


def _awaited(table: Table) -> list[int]:
    """The users to mention. An anonymous tasting does not even say who is at its table."""
    if table.flight.anonymous:
        return []
    return list(dict.fromkeys(filter(None, (seat.phone_user_id for seat in table.unfinished))))


def notice_content(kind: Notice, table: Table) -> Content:
    """What a notice says now. A reminder also mentions those who are awaited, when it is sent."""
    wording = _wording(kind, table)
    awaited = _awaited(table) if kind == "reminder" else []
    mentions = listed([f"<@{user}>" for user in awaited], MOST_MENTIONS)
    text = lines(wording.text, mentions and f"Not finished yet: {mentions}")
    return Content(
        wording, Plain(text, wording.buttons, awaited[:MOST_MENTIONS]) if wording.buttons else None
    )
