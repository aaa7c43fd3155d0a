"""Plays tastings with bottles, entrants and paper through the second release, whose faults they keep.

It writes `flights.sql` and `flights.json` beside this file. Run it from a checkout of commit 5c3d4f8, so that
the bot and the `tests` imported here are that commit's:

    PYTHONPATH=src:. python /path/to/tests/released/record_flights.py
"""

import asyncio
import json
import sqlite3
import tempfile
from contextlib import closing
from pathlib import Path

from replay import FLIGHTS_DUMP, FLIGHTS_SHOWN, findings, open_past

from blindpour.bot.demo.simulator import Phone, simulate
from blindpour.storage.db import schema
from blindpour.storage.db.database import Database
from tests.bot.history.club import exported
from tests.evening import board, manage, name_samples, reveal, start
from tests.walk.walk import BrokenWorker

MEMBERS = ["Host", "Mia", "Ann", "Ben", "Cleo", "Olga"]
REVEALED = ["Twins", "Paper", "Lost", "Dinner", "Masks"]
RUNNING = ["Dealt", "Gathering", "Heats", "Mistake"]
MARKS = {"Ann": [5, 4, 3, 1], "Ben": [2, 5, 3, 1], "Cleo": [2, 3, 4, 1]}


class Recorder:
    def __init__(self, sim):
        self.sim = sim
        sim.env.backend.clock.advance(3600)  # so that no id is one that a new simulator gives out
        self.channels = {"lobby": sim.add_server("Old club")}
        self.server = self.channels["lobby"].guild
        self.channels |= {name: self.server.create_text_channel(name.lower()) for name in REVEALED + RUNNING}
        lobby = self.channels["lobby"]
        self.members = {name: sim.join(name, manager=name == "Mia", channel=lobby).actor for name in MEMBERS}

    def phone(self, name):
        return Phone(self.sim, self.members[name], self.channel)

    async def start(self, title, samples, names=(), **options):
        self.channel = self.channels[title]
        host = await start(self.sim, samples, title, host=self.phone("Host"), **options)
        if names:
            await name_samples(host, names)
        return host

    async def bring(self, **bottles):
        for name, bottle in bottles.items():
            await (phone := self.phone(name)).command("tasting bring")
            await phone.submit(name=bottle)

    async def judge(self, glasses, marks=MARKS):
        for name, own in marks.items():
            for glass, mark in zip(glasses, own, strict=False):
                await self.phone(name).command("score", sample=str(glass), score=str(mark))

    async def enter(self, host, typed):
        await manage(host, "People", "Entrants", "Type names")
        await host.submit(entrants=typed)

    async def pick(self, host, glass, name):
        await manage(host, "People", "Entrants")
        await host.pick(next(label for label in host.screen.options if label.startswith(f"Glass {glass}")))
        await host.pick_from(host.screen.menus[0], [self.members[name]])

    async def key_in(self, host, ballots):
        await manage(host, "People", "Paper", "Key in")
        await host.submit(ballots=ballots)

    async def deal(self, host):
        await manage(host, "Choose who pours")
        await host.submit(pourer=[host.actor])
        return (await host.tap("Pouring list", on=board(self.sim, self.channel))).text

    async def play_revealed(self):
        host = await self.start("Twins", 4, ["IPA", "ipa", "Stout", "Mild"], format="competition")
        await self.enter(host, "Ann\nBen\nRobert")
        await manage(host, "Glasses", "Details")
        await host.submit(price="4\n6\n3\n2")
        await self.judge([1, 2, 3, 4])
        await manage(host, "A final", "Pour the final")
        await self.judge([5, 6, 7])
        await reveal(host)

        host = await self.start("Paper", 3, ["Alt", "Bock", "Cider"], format="competition")
        await self.enter(host, "2: Ann, Ben")
        await self.pick(host, 1, "Olga")
        await self.key_in(host, "Olga [1 2 3]: 5 1 2\nSam [1 2 3]: 4 2 -")
        await self.judge([1, 2, 3])
        await reveal(host)

        host = await self.start("Lost", 3)
        await self.bring(Ann="Altbier", Ben="Bock")
        await name_samples(host, ["Düsseldorf Alt", "bock", "Cider"])
        await self.judge([1, 2, 3])
        await reveal(host)

        host = await self.start("Dinner", 4, format="flights")
        await self.bring(Ann="Pils", Ben="Pils", Cleo="Gose\nPorter")
        await name_samples(host, ["Pils", "Gose", "Pils", "Porter"])
        await manage(host, "Open Flight 2")
        await self.judge([1, 2, 3, 4])
        await reveal(host)
        await reveal(host)

        host = await self.start("Masks", 3, ["Kölsch", "Sour", "KOLSCH"])
        await manage(host, "Options", "Anonymous")
        await self.judge([1, 2, 3])
        await reveal(host)

    async def play_running(self):
        host = await self.start("Dealt", 3)
        await self.bring(Ann="IPA", Ben="IPA", Cleo="Stout")
        dealt = await self.deal(host)
        await self.judge([1, 2, 3])

        await self.start("Gathering", 4)
        await self.bring(Ann="Pils\nPils", Ben="Sour")

        host = await self.start("Heats", 4, ["IPA", "IPA", "Stout", "Mild"], format="competition")
        await self.enter(host, "Ann\nBen\nSam")
        await self.key_in(host, "Sam [1 2 3 4]: 1 3 5 1")
        await self.judge([1, 2, 3, 4])

        host = await self.start("Mistake", 2, ["Alt", "Bock"])
        await self.pick(host, 1, "Olga")
        await self.pick(host, 1, "Ann")
        return dealt

    async def look_around(self):
        self.channel = self.channels["lobby"]
        mia = self.phone("Mia")
        messages = [
            {"id": message.id, "channel": name}
            for name, channel in self.channels.items()
            for message in self.sim.messages(channel)
        ]
        return {
            "server": self.server.id,
            "channels": {name: channel.id for name, channel in self.channels.items()},
            "members": {name: member.id for name, member in self.members.items()},
            "messages": messages,
            "seconds": 3600,
            "export": await exported(mia),
            "findings": {title: findings(await open_past(mia, title)) for title in REVEALED},
        }


async def main():
    assert len(schema.MIGRATIONS) == 2, "This is not the second release."
    with tempfile.TemporaryDirectory() as folder:
        async with Database(Path(folder) / "club.db") as db, simulate(db, BrokenWorker()) as sim:
            recorder = Recorder(sim)
            await sim.env.settle()
            await recorder.play_revealed()
            shown = {"dealt": await recorder.play_running()} | await recorder.look_around()
        with closing(sqlite3.connect(db.path)) as stored:
            stamp = f"PRAGMA application_id = {schema.APPLICATION_ID};\nPRAGMA user_version = 2;\n"
            dump = "-- Written by record_flights.py.\n" + stamp + "\n".join(stored.iterdump()) + "\n"
    FLIGHTS_DUMP.write_text(dump, "utf-8")
    shown["export"] = [",".join(shown["export"][0]), *(list(row.values()) for row in shown["export"])]
    entries = (f'"{key}": {json.dumps(value, ensure_ascii=False)}' for key, value in shown.items())
    FLIGHTS_SHOWN.write_text("{\n" + ",\n".join(entries) + "\n}\n", "utf-8")


if __name__ == "__main__":
    asyncio.run(main())
