"""The recorded club, put back on the simulator. The recorders use this with the released bots too."""

import json
import re
import sqlite3
from contextlib import closing
from pathlib import Path
from unittest.mock import patch

import discord
from simcord.actors import _component_interaction

from blindpour.bot.demo.simulator import Phone

DUMP = Path(__file__).with_name("club.sql")
SHOWN = Path(__file__).with_name("shown.json")
FLIGHTS_DUMP = Path(__file__).with_name("flights.sql")
FLIGHTS_SHOWN = Path(__file__).with_name("flights.json")
COMPONENTS_V2, EPHEMERAL = 1 << 15, 1 << 6  # message flags


def write_database(path, dump=DUMP):
    with closing(sqlite3.connect(path)) as db:
        db.executescript(dump.read_text("utf-8"))
    return path


def read_shown(shown=SHOWN):
    return json.loads(shown.read_text("utf-8"))


class Club:
    """The server as Discord still has it: the same channels, members and messages under the same ids."""

    def __init__(self, sim, shown):
        self.sim, self.shown = sim, shown
        self.server = sim.env.create_guild("Old club", id=shown["server"])
        self.channels, self.members = {}, {}
        for name, channel_id in shown["channels"].items():
            with self._next_id(channel_id):
                self.channels[name] = self.server.create_text_channel(name)
        for name, user_id in shown["members"].items():
            with self._next_id(user_id):
                user = sim.env.create_user(name)
            self.members[name] = self.server.add_member(user, roles=self._roles(name))
        for message in shown["messages"]:
            with self._next_id(message["id"]):
                self._post(message["channel"], COMPONENTS_V2)
        if upload := shown.get("upload"):
            sim.env.backend.cdn._blobs[upload["url"]] = upload["sheet"].encode()

    def _roles(self, name):
        if name != "Mia":
            return []
        return [self.server.create_role("Managers", permissions=discord.Permissions(manage_guild=True))]

    def _next_id(self, wanted):
        return patch.object(self.sim.env.backend, "snowflake", return_value=wanted)

    def _post(self, channel, flags):
        backend = self.sim.env.backend
        text = [{"type": 10, "content": "From before the upgrade."}]
        return backend.create_message(
            self.channels[channel].id, backend.bot_user.id, components=text, flags=flags, broadcast=False
        )

    async def start_bot(self, db):
        """Start a bot on the club's database, a minute after the released one stopped."""
        await self.sim.env.settle()
        self.sim.bot.db = db
        await self.sim.restart(downtime=self.shown["seconds"] + 60)

    def phone(self, name, channel="lobby"):
        return Phone(self.sim, self.members[name], self.channels[channel])

    async def press(self, button):
        """Use a recorded button or menu, on its public message or a private one. Returns the phone."""
        phone = self.phone(button["by"], button["channel"])
        if button["message"]:
            message = self.sim.env.backend.get_message(phone.channel.id, button["message"])
        else:
            message = self._post(button["channel"], COMPONENTS_V2 | EPHEMERAL)
        phone.screen = self.sim.see(phone.channel.id, message.id)
        data = {"custom_id": button["id"], "component_type": 2}
        if button["values"]:
            data |= {"component_type": 3, "values": button["values"]}
        phone._look(await _component_interaction(phone.actor, message, data))
        return phone


async def open_past(phone, title):
    await phone.command("history", search=title)
    return await phone.tap("Open")


def findings(result):
    """A result's places with their names, its bringers, awards and left-out scores."""
    places = re.findall(r"^(?:[🥇🥈🥉]|=?\d+\\\.) .*?\*\*(.+)\*\*", result.text, re.MULTILINE)
    awards = r"(?:Brought the winner|Best value|Left out): .*|Best of show: \S+\*\*|^-# \S+: .*"
    return places + re.findall(awards, result.text, re.MULTILINE)


def leads_on(phone):
    """Whether the last answer left something to fill in, tap or pick."""
    return bool(phone.form or phone.screen.buttons or phone.screen.menus)
