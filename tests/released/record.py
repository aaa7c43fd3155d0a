"""Plays a club's life through the released bot, and writes `club.sql` and `shown.json` beside this file.

Run it from a checkout of commit 9eaab9b, with that checkout's Python, so that the bot and the `tests`
imported here are that commit's:

    PYTHONPATH=. .venv/bin/python /path/to/tests/released/record.py
"""

import asyncio
import json
import re
import sqlite3
import tempfile
from contextlib import closing
from pathlib import Path
from unittest.mock import patch

from blindpour.storage.club import uploads
from blindpour.storage.database import Database
from replay import DUMP, SHOWN, Club, leads_on, write_database

from blindpour.bot.demo.simulator import Phone, simulate
from blindpour.bot.worker import Worker
from blindpour.storage import schema
from tests.bot.history.club import HEADER, TWO_NIGHTS, bring_in, exported, link, night, tap_nth, upload
from tests.conftest import CACHE
from tests.evening import SCORES, board, manage, name_samples, open_pad, results, reveal, score, start

MEMBERS = ["Host", "Mia", "Zelda", *SCORES]
UNFINISHED = ["open", "closed", "cancelled", "showing", "reopened", "bring"]
STAGED = HEADER + night("June", "2025-06-06", {"Gueuze": 4, "Faro": 2})
ENDINGS = ["close", "cancel", "reveal!", "unupload", "unimport!", "delete!", "erase!"]  # pressed last


def ranking(seen):
    """Each place's name, leading figure and mean."""
    places = re.findall(r"^\*\*=?\d+\\\. (?:🥇 )?(.+) · ([\d.]+)\*\*.*\n(.*)", seen.text, re.MULTILINE)
    assert places, seen.text
    found = []
    for name, figure, small_print in places:
        mean = re.search(r"mean\s([\d.]+)", small_print)
        found.append({"name": name, "figure": figure, "mean": mean[1] if mean else figure})
    return found


def result(seen):
    awards = re.findall(r"(guesser|Brought)[\w ]*: (\w+)", seen.text)
    return {"ranking": ranking(seen), "awards": dict(awards)}


def dump(path):
    with closing(sqlite3.connect(path)) as db:
        stamp = f"PRAGMA application_id = {schema.APPLICATION_ID};\nPRAGMA user_version = 1;\n"
        return "-- Written by record.py.\n" + stamp + "\n".join(db.iterdump()) + "\n"


class Recorder:
    def __init__(self, sim):
        self.sim = sim
        sim.env.backend.clock.advance(3600)  # so that no id is one that a new simulator gives out
        self.channels = {"lobby": sim.add_server("Old club")}
        self.server = self.channels["lobby"].guild
        for name in UNFINISHED:
            self.channels[name] = self.server.create_text_channel(name)
        self.members = {
            name: sim.join(name, manager=name == "Mia", channel=self.channels["lobby"]).actor
            for name in MEMBERS
        }
        self.private_buttons = {}

    def phone(self, name, channel="lobby"):
        phone = Phone(self.sim, self.members[name], self.channels[channel])
        look = phone._look

        def look_and_note(answer):
            seen = look(answer)
            if seen.private:
                for button in self.buttons(seen, name, channel):
                    self.private_buttons[button["id"].split(":")[0]] = button  # the latest of each kind
            return seen

        phone._look = look_and_note
        return phone

    def buttons(self, seen, by, channel):
        for part in seen.components:
            if part["type"] in (2, 3) and not part.get("disabled"):
                yield {
                    "id": part["custom_id"],
                    "label": part.get("label"),
                    "values": [option["value"] for option in part.get("options", [])[:1]],
                    "by": by,
                    "channel": channel,
                    "message": None if seen.private else seen.id,
                }

    async def tasting(self, title, names, channel="lobby", options=(), scores=SCORES):
        host = await start(self.sim, title=title, host=self.phone("Host", channel))
        await name_samples(host, names)
        for option in options:
            await manage(host, "Options")
            await (host.pick(option) if option.startswith("Guess") else host.tap(option))
        phones = {name: self.phone(name, channel) for name in scores}
        for name, phone in phones.items():
            await score(phone, scores[name])
        return host, phones

    async def add_guest(self, name, channel, guest, scores):
        phone = self.phone(name, channel)
        await open_pad(phone)
        await phone.tap("More", "Add a guest")
        await phone.submit(name=guest)
        await phone.tap(*scores)

    async def guess_names(self, phones, names):
        for taster, guesses in {"Ann": names[::-1], "Cleo": names}.items():
            await open_pad(phones[taster])
            await phones[taster].tap("Guess")
            for name in guesses:
                await phones[taster].pick(name)

    async def guess_prices(self, host, phones):
        for name, prices in {"Ann": "2\n4\n16", "Ben": "2.2\n4.4\n8.8", "Cleo": "2"}.items():
            await phones[name].tap("Guess")
            await phones[name].submit(prices=prices)
        await manage(host, "Glasses", "Details")
        await host.submit(price="2\n4\n8", styles="all: Ale", origin="Kent")

    async def bring_your_own(self, title, bottles, channel="lobby"):
        """The bagger has read his list, and the pourer has yet to read hers."""
        host = await start(self.sim, title=title, host=self.phone("Host", channel))
        phones = {name: self.phone(name, channel) for name in SCORES}
        for name, bottle in zip(["Ann", "Ben", "Cleo"], bottles, strict=True):
            await phones[name].command("tasting bring")
            await phones[name].submit(name=bottle)
        await manage(host, "Choose who pours")
        await host.submit(pourer=[phones["Ann"].actor], bagger=[phones["Ben"].actor])
        await phones["Ben"].tap("Pouring list", on=board(self.sim, host.channel))
        for name, phone in phones.items():
            await score(phone, SCORES[name])
        return host

    async def play_history(self):
        await reveal(await self.bring_your_own("Potluck", ["Kriek", "Lambic", "Witbier"]))

        names = ["Jever", "Amber Ale", "Midnight Stout"]
        scores = SCORES | {"Zelda": [1, 2, 3.5]}
        host, phones = await self.tasting("Spring", names, options=["Guess the glasses"], scores=scores)
        await self.guess_names(phones, names)
        await phones["Ann"].command("score", sample="3", score="5", note="like a bonfire, “Brûlée”")
        await phones["Zelda"].command("score", sample="1", score="1", note="burnt marzipan")
        await self.add_guest("Ann", "lobby", "Sam", ["2", "3", "4"])
        await phones["Ann"].tap("My card", on=await reveal(host))
        await manage(host, "People", "Leave out")
        await host.pick("Leave out Dev")
        await manage(host, "Glasses", "Void a glass")
        await host.pick("Void glass 2")

        host, phones = await self.tasting(
            "Summer", ["Mild", "Bitter", "Porter"], options=["Guess the prices"]
        )
        await self.guess_prices(host, phones)
        await reveal(host)
        await manage(host, "Reopen scoring")
        await phones["Dev"].command("score", sample="1", score="3")
        await reveal(host)

        host, _ = await self.tasting("Masked", ["Cava", "Sekt", "Asti"], options=["Anonymous", "Plain mean"])
        await reveal(host)

        mia = self.phone("Mia")
        may = night("May", "2025-05-02", {"Westmale Tripel": 3, "Rochefort": 4}, {"Ann": 0, "Zed": 0.5})
        await bring_in(mia, TWO_NIGHTS + may, category="beer")
        await link(mia, "Ann", phones["Ann"])
        await link(mia, "Zed", zelda := self.phone("Zelda"))
        await mia.command("history")
        await mia.tap("Near matches")
        await tap_nth(mia, "Keep this name")
        await zelda.command("privacy")
        await zelda.tap("Erase me…", "Erase me")

    async def play_unfinished(self):
        host, _ = await self.tasting("Reopened", ["Helles", "Dunkel", "Bock"], "reopened")
        await reveal(host)
        await manage(host, "Reopen scoring")

        host, phones = await self.tasting("Showing", ["Mead", "Cider", "Perry"], "showing")
        await manage(host, "Reveal one by one")
        await host.tap("Next place", on=self.sim.messages(host.channel)[-1])

        host, _ = await self.tasting("Cancelled", ["Fino", "Oloroso", "Moscatel"], "cancelled")
        await manage(host, "Cancel tasting")

        options = ["Anonymous", "Guess the prices"]
        host, phones = await self.tasting("Closed", ["Soave", "Rioja", "Barolo"], "closed", options)
        await self.guess_prices(host, phones)
        await manage(host, "Close scoring")

        await self.bring_your_own("Bring", ["Gose", "Saison", "Dubbel"], "bring")

        names, scores = ["Assam", "Sencha", "Oolong"], SCORES | {"Ben": [1.5, 3]}
        host, phones = await self.tasting("Open", names, "open", ["Guess the glasses"], scores)
        await self.guess_names(phones, names)
        await self.add_guest("Dev", "open", "Kit", ["1", "2", "5"])
        await manage(host, "People")
        await host.pick_from(host.screen.menus[0], [phones["Cleo"].actor])
        await manage(host, "Options", "Closing time")
        await host.submit(when="10 min", reveal=True)
        pad = await open_pad(phones["Ben"])
        return next(key for key in self.buttons(pad, "Ben", "open") if key["label"] == "4.5")

    async def look_around(self):
        mia, ann, history = self.phone("Mia"), self.phone("Ann"), {}
        for title in ("Potluck", "March", "Masked", "Summer", "Spring"):
            await mia.command("history", search=title)
            revisions = [result(await mia.tap("Open"))]
            for label in reversed([label for label in mia.screen.buttons if label.startswith("Revision")]):
                await mia.command("history", search=title)
                revisions.insert(0, result(await mia.tap("Open", label)))
            history[title] = revisions
        await mia.command("history", search="Masked")
        await mia.tap("Open", "Delete")
        await mia.command("history", search="westmalle")
        await mia.pick(mia.screen.options[0])
        await mia.command("import")
        await mia.tap("Undo")
        await mia.command("leaderboard")
        palate = re.search(r"\d+ scores at \d+ tastings", (await ann.command("palate")).text)[0]
        await ann.command("privacy")
        await ann.tap("Erase me…")
        return {"history": history, "palate": palate, "export": await exported(mia)}

    def discord_side(self):
        messages, buttons = [], []
        for name, channel in self.channels.items():
            for seen in self.sim.messages(channel):
                messages.append({"id": seen.id, "channel": name})
                buttons += self.buttons(seen, "Host", name)
        buttons += self.private_buttons.values()
        buttons.sort(key=lambda button: ["", *ENDINGS].index(ending(button)))
        return {
            "server": self.server.id,
            "seconds": self.sim.env.backend.clock.elapsed,
            "channels": {name: channel.id for name, channel in self.channels.items()},
            "members": {name: actor.id for name, actor in self.members.items()},
            "messages": messages,
            "buttons": buttons,
        }

    async def stop_mid_import(self):
        """Dump the database as a crash would leave it: a sheet staged, and not yet in the history."""
        mia, finish = self.phone("Mia"), uploads.finish
        preview = await upload(mia, STAGED, "june.csv")
        shown = self.discord_side()
        url = next(url for url in self.sim.env.backend.cdn._blobs if url.endswith("june.csv"))
        button = next(key for key in self.buttons(preview, "Mia", "lobby") if key["label"] == "Import")

        def dump_and_finish(*arguments):
            DUMP.write_text(dump(self.sim.bot.db.path), "utf-8")
            finish(*arguments)

        with patch.object(uploads, "finish", dump_and_finish):
            await mia.tap("Import")
        return shown | {"upload": {"url": url, "sheet": STAGED, "button": button}}

    async def finish_all(self):
        """What the released bot makes of the unfinished tastings, had it gone on."""
        lists = {}
        for name in ("Ann", "Ben"):
            on = board(self.sim, self.channels["bring"])
            seen = await self.phone(name, "bring").tap("Pouring list", on=on)
            lists[name] = re.findall(r"\*\*(.+)\*\* · (.+)", seen.text)
        await self.phone("Ben", "open").command("score", sample="3", score="4.5")
        await manage(self.phone("Host", "cancelled"), "Reopen scoring")
        await manage(self.phone("Host", "showing"), "Show the rest")
        for channel in ("closed", "cancelled", "reopened", "bring"):
            await reveal(self.phone("Host", channel))
        await self.sim.env.advance_time(660)
        endings = {name: result(results(self.sim, self.channels[name])[-1]) for name in UNFINISHED}
        return {"lists": lists, "endings": endings, "last_export": await exported(self.phone("Mia"))}


def ending(button):
    kind = button["id"].split(":")[0]
    return kind if kind in ENDINGS else ""


def compact(shown):
    """JSON with a line for each entry of a list, and exports as rows under one heading."""
    for key in ("export", "last_export"):
        shown[key] = [list(shown[key][0]), *(list(row.values()) for row in shown[key])]
    parts = []
    for key, value in shown.items():
        text = json.dumps(value, ensure_ascii=False)
        if isinstance(value, list):
            text = "[\n" + ",\n".join(json.dumps(entry, ensure_ascii=False) for entry in value) + "\n]"
        parts.append(f'"{key}": {text}')
    return "{\n" + ",\n".join(parts) + "\n}\n"


async def record(folder, worker):
    async with Database(folder / "club.db") as db, simulate(db, worker) as sim:
        recorder = Recorder(sim)
        await sim.env.settle()
        await recorder.play_history()
        shown = {"pad": await recorder.play_unfinished()}
        shown |= await recorder.look_around()
        shown |= await recorder.stop_mid_import()
        shown |= await recorder.finish_all()
    async with (
        Database(write_database(folder / "again.db")) as again,
        Database(folder / "empty.db") as empty,
        simulate(empty, worker) as sim,
    ):
        club = Club(sim, shown)
        await club.start_bot(again)
        for button in shown["buttons"]:
            button["led_on"] = leads_on(await club.press(button))
    SHOWN.write_text(compact(shown), "utf-8")


async def main():
    assert len(schema.MIGRATIONS) == 1, "This is not the released bot."
    worker = Worker(CACHE)
    try:
        with tempfile.TemporaryDirectory() as folder:
            await record(Path(folder), worker)
    finally:
        await worker.close()


if __name__ == "__main__":
    asyncio.run(main())
