"""Reminders, and the news that scoring has opened or closed. Each follows its tasting once it is sent.

They are plain messages, because the push notification for a `Screen` is blank.
"""

import hashlib
import logging
from dataclasses import dataclass
from typing import Any

import discord
from discord import ui

from blindpour.bot import routes
from blindpour.bot.outages import describe, is_outage
from blindpour.bot.tasting.board import FINAL_RULE
from blindpour.bot.ui.client import Client
from blindpour.bot.ui.screen import Button, button, primary, waking_thread
from blindpour.bot.ui.text import glass_list, lines, listed, plain
from blindpour.storage.hosting import tables
from blindpour.storage.hosting.tables import Table
from blindpour.storage.reveal import notices
from blindpour.storage.reveal.notices import Kind, Notice
from blindpour.storage.tasting.flights import Flight

log = logging.getLogger(__name__)

MOST_MENTIONS = 60  # as many as fit in a message's 2,000 characters, beside the longest title


@dataclass(frozen=True)
class Wording:
    """A notice has a button for as long as it is news."""

    text: str
    button: Button | None = None
    second_button: Button | None = None

    @property
    def digest(self) -> str:
        return hashlib.sha256(self.text.encode()).hexdigest()

    def view(self) -> ui.View:
        view = ui.View(timeout=None)
        for action in filter(None, (self.button, self.second_button)):
            view.add_item(ui.Button[Any](label=action.label, custom_id=action.custom_id, style=action.style))
        view.stop()  # keeps it out of discord.py's view store: see routing
        return view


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


def _wording(kind: Kind, table: Table) -> Wording:
    flight = table.flight
    scoring = f"Scoring for **{plain(flight.full_title)}**"
    score = primary("Score", routes.OPEN_PAD(flight.id))
    match kind, flight.state:
        case "opening", "open" if flight.is_calendar:
            return Wording(_day_opens(table), score, button("All days", routes.DAYS(flight.id)))
        case "opening", "open" if flight.is_final:
            news = f"🏁 {scoring} is open: the leaders again, as {glass_list(table.glasses)}. {FINAL_RULE}."
            return Wording(news, score, button("Pouring list", routes.POURING_LIST(flight.id)))
        case "opening", "open":
            return Wording(f"🥂 {scoring} is open: {glass_list(table.glasses)}.", score)
        case "reminder", "open" if flight.closes_at:
            return Wording(f"⏰ {scoring} closes <t:{flight.closes_at}:R>.", score)
        case "reopening", "open":
            return Wording(f"🔓 {scoring} is open again. What was revealed no longer stands.", score)
        case "closing", "closed":
            next_step = (
                "The host can `/reveal` it now." if table.any_scored else "There were no scores to reveal."
            )
            return Wording(f"🔒 {scoring} is closed. {next_step}", button("Host", routes.PANEL(flight.id)))
        case "reminder", "open":
            return Wording(f"-# {scoring} no longer has a closing time.")
        case "closing", "open":
            return Wording(f"-# {scoring} has been reopened.")
        case "withdrawn", _:
            return Wording(f"-# {scoring} was put off.")
        case "reopening", _:
            return Wording(f"-# {scoring} was reopened, and has ended again.")
    return Wording(f"-# {scoring} has ended.")


def _awaited(table: Table) -> list[int]:
    """The users to mention. An anonymous tasting does not even say who is at its table."""
    if table.flight.anonymous:
        return []
    return list(dict.fromkeys(filter(None, (seat.phone_user_id for seat in table.unfinished))))


class Notices:
    def __init__(self, client: Client) -> None:
        self._client = client
        self._db = client.db
        # Message ids and digests by nonce, or a full disk would repeat a notice at every attempt.
        self._unrecorded: dict[int, tuple[int, str]] = {}

    async def catch_up(self, flight: Flight) -> None:
        """Send what is new and edit what is out of date. An outage is raised, to be tried again."""
        if not (stored := await self._db.read(notices.of, flight)):
            return
        table = await self._db.read(tables.load, flight.server_id, flight.id)
        for notice in stored:
            wording = _wording(notice.kind, table)
            try:
                if notice.message_id is None:
                    await self._send(table, notice, wording)
                elif notice.digest != wording.digest:
                    await self._edit(flight, notice.message_id, wording)
                    await self._db.write(notices.record, notice, notice.message_id, wording.digest)
            except discord.HTTPException as error:
                if is_outage(error):
                    raise
                log.warning("Discord refuses a notice for tasting %d (%s).", flight.id, describe(error))
                if notice.message_id is None or isinstance(error, discord.NotFound):
                    await self._db.write(notices.drop, notice)

    async def _send(self, table: Table, notice: Notice, wording: Wording) -> None:
        flight = table.flight
        if notice.nonce not in self._unrecorded:
            if not wording.button:  # overtaken before it could be sent
                return await self._db.write(notices.drop, notice)
            awaited = _awaited(table) if notice.kind == "reminder" else []
            mentions = listed([f"<@{user}>" for user in awaited], MOST_MENTIONS)
            pinged = [discord.Object(user) for user in awaited[:MOST_MENTIONS]]
            message = await self._channel(flight).send(
                lines(wording.text, mentions and f"Not finished yet: {mentions}"),
                view=wording.view(),
                allowed_mentions=discord.AllowedMentions(users=pinged),
                nonce=notice.nonce,
            )
            self._unrecorded[notice.nonce] = message.id, wording.digest
        message_id, digest = self._unrecorded[notice.nonce]
        if digest != wording.digest:
            await self._edit(flight, message_id, wording)
        await self._db.write(notices.record, notice, message_id, wording.digest)
        del self._unrecorded[notice.nonce]

    async def _edit(self, flight: Flight, message_id: int, wording: Wording) -> None:
        message = self._channel(flight).get_partial_message(message_id)
        nobody = discord.AllowedMentions.none()
        await waking_thread(
            message, lambda: message.edit(content=wording.text, view=wording.view(), allowed_mentions=nobody)
        )

    def _channel(self, flight: Flight) -> discord.PartialMessageable:
        assert flight.channel_id
        return self._client.get_partial_messageable(flight.channel_id)
