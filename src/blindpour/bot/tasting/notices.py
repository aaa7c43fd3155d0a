"""Reminders, and the news that scoring has opened or closed. Each follows its flight once it is sent."""

from blindpour.bot import routes
from blindpour.bot.tasting.messages import Content, Plain
from blindpour.bot.ui.screen import button, primary
from blindpour.bot.ui.text import lines, plain
from blindpour.languages import _, ngettext, pgettext
from blindpour.languages.formats import listed, spans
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
        # TRANSLATORS: as in "The reveal is in 2 days."
        _("The reveal is {from_now}.", from_now=f"<t:{flight.closes_at}:R>") if flight.closes_at else None,
        _("Still open: {days}.", days=listed(still_open)) if still_open else None,
        _("{day} has its result above.", day=revealed[-1]) if revealed else None,
    ]
    small_print = " ".join(filter(None, facts))
    return lines(f"📅 {_opens(table)}", small_print and f"-# {small_print}")


def _opens(table: Table) -> str:
    title, number, glasses = plain(table.flight.full_title), len(table.glasses), spans(table.glasses)
    if table.flight.is_calendar:
        return ngettext(
            "**{title}** is open: glass {glasses}.",
            "**{title}** is open: glasses {glasses}.",
            number,
            title=title,
            glasses=glasses,
        )
    if table.flight.is_final:
        return _(
            "Scoring for **{title}** is open: the leaders again, as glasses {glasses}. "
            "The final's scores alone decide the winner.",
            title=title,
            glasses=glasses,
        )
    return ngettext(
        "Scoring for **{title}** is open: glass {glasses}.",
        "Scoring for **{title}** is open: glasses {glasses}.",
        number,
        title=title,
        glasses=glasses,
    )


def _wording(kind: Notice, table: Table) -> Plain:
    """A notice has buttons for as long as it is news."""
    flight = table.flight
    tasting, title = plain(flight.title), plain(flight.full_title)
    pad = routes.NEXT_PAD if kind == "start" and flight.name else routes.OPEN_PAD
    score = primary(pgettext("verb", "Score"), pad(flight.id))
    host = button(_("Host"), routes.PANEL(flight.id))
    pouring = button(_("Pouring list"), routes.POURING_LIST(flight.id))
    days = button(_("All days"), routes.DAYS(flight.id))
    match kind, flight.state:
        case "start", "open":
            news = _("**{title}** begins, and scoring is open.", title=tasting)
            return Plain(f"🥂 {news}", [score, pouring, host] if table.pourer else [score, host])
        case "held_up", "planned":
            news = _(
                "**{title}** is due, and opens once the tasting that runs here has ended.", title=tasting
            )
            return Plain(f"⏳ {news}", [host])
        case "missed", "planned":
            news = _(
                "**{title}** was planned for {time}, but could not open then. "
                "Its host can open it or move it.",
                title=tasting,
                time=f"<t:{flight.held_at}:f>",
            )
            move = button(_("Move the date"), routes.ASK_DATE(flight.id))
            return Plain(f"📅 {news}", [button(_("Open it now"), routes.OPEN_NOW(flight.id)), move])
        case "held_up" | "missed", _:
            return Plain("-# " + _("**{title}** did not open at its planned time.", title=tasting))
        case "opening", "open" if flight.is_calendar:
            return Plain(_day_opens(table), [score, days])
        case "opening", "open" if flight.is_final:
            return Plain(f"🏁 {_opens(table)}", [score, pouring])
        case "opening", "open":
            return Plain(f"🥂 {_opens(table)}", [score])
        case "reminder", "open" if flight.closes_at:
            from_now = f"<t:{flight.closes_at}:R>"
            # TRANSLATORS: as in "closes in 10 minutes"
            news = _("Scoring for **{title}** closes {from_now}.", title=title, from_now=from_now)
            return Plain(f"⏰ {news}", [score])
        case "reopening", "open":
            news = _(
                "Scoring for **{title}** is open again. What was revealed no longer stands.", title=title
            )
            return Plain(f"🔓 {news}", [score])
        case "closing", "closed":
            news = _("Scoring for **{title}** is closed.", title=title)
            if table.any_scored:
                return Plain(f"🔒 {news} " + _("The host can `/reveal` it now."), [host])
            return Plain(f"🔒 {news} " + _("There were no scores to reveal."), [host])
        case "revision", _:
            news = _(
                "Several days of **{title}** have been revised. Their posts above say why.", title=tasting
            )
            return Plain(f"🔁 {news}", [days])
        case "reminder", "open":
            return Plain("-# " + _("Scoring for **{title}** no longer has a closing time.", title=title))
        case "closing", "open":
            return Plain("-# " + _("Scoring for **{title}** has been reopened.", title=title))
        case "withdrawn", _:
            return Plain("-# " + _("Scoring for **{title}** was put off.", title=title))
        case "reopening", _:
            return Plain("-# " + _("Scoring for **{title}** was reopened, and has ended again.", title=title))
    return Plain("-# " + _("Scoring for **{title}** has ended.", title=title))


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
    text = lines(wording.text, mentions and _("Not finished yet: {names}", names=mentions))
    return Content(
        wording, Plain(text, wording.buttons, awaited[:MOST_MENTIONS]) if wording.buttons else None
    )
