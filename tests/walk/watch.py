"""Holds the bot to its promises after every move, and keeps what it finds."""

import logging
import sqlite3
import traceback
from contextlib import closing
from dataclasses import dataclass

from tests.payloads import check_request
from tests.walk import anchors
from tests.walk.secrecy import Secrecy, everything_in
from tests.walk.standing import Standing

PROMISES = (
    "payloads are valid",
    "nothing goes wrong",
    "an unchanged form changes nothing",
    "one result stands",
    "revisions are announced",
    "nothing leaks",
    "exports come back",
    "no English slips through",
)


@dataclass
class Fault:
    promise: str
    detail: str
    moves: list[str]

    def __str__(self):
        return "\n".join([f"Broken: {self.promise}. After:", *self.moves, "", self.detail, ""])


class Watch(logging.Handler):
    def __init__(self, club, slips):
        super().__init__(logging.ERROR)
        self._club = club
        self._slips = slips
        self._requests_checked = 0
        self.standing = Standing(club)
        self.secrecy = Secrecy(club)
        self.flights = []
        self.moves = []
        self.faults = {}  # the first for each promise, as one fault can show at every later move

    def report(self, faults):
        for promise, detail in faults:
            assert promise in PROMISES
            self.faults.setdefault(promise, Fault(promise, detail, self.moves[-12:]))

    def emit(self, record):
        cause = traceback.format_exception(record.exc_info[1], limit=-4) if record.exc_info else []
        self.report([("nothing goes wrong", "".join([record.getMessage(), "\n", *cause]))])

    def entered(self):
        """Every row that is stored, but for the bot's own bookkeeping."""
        rows = set()
        with closing(sqlite3.connect(self._club.sim.bot.db.path)) as db:
            for (table,) in db.execute("SELECT name FROM sqlite_schema WHERE type = 'table'").fetchall():
                if table not in anchors.BOOKKEEPING:
                    names = db.execute("SELECT name FROM pragma_table_info(?)", (table,))
                    columns = ", ".join(f'"{name}"' for (name,) in names if name not in anchors.BOOKKEEPING)
                    rows.update((table, *row) for row in db.execute(f"SELECT {columns} FROM {table}"))
        return rows

    def check_unchanged(self, before):
        if (after := self.entered()) != before:
            self.report(
                [("an unchanged form changes nothing", f"{before - after}\nbecame\n{after - before}")]
            )

    async def check(self, move):
        self.moves.append(f"{len(self.moves) + 1}. {move}")
        club = self._club
        self.check_payloads()
        self.flights = await club.sim.bot.db.read(anchors.flights)
        self.flights = [flight for flight in self.flights if flight.channel_id in club.channels]
        self.secrecy.update(self.flights)
        for seen in club.look():
            if anchors.FAILURE in seen.text:
                self.report([("nothing goes wrong", seen.text)])
            self.report(self.secrecy.faults(club.viewers(seen), everything_in(seen)))
            self.report(self.secrecy.mention_faults(seen, self.flights))
        if self._slips:
            self.report(("no English slips through", slip) for slip in self._slips.take())
        self.report(await self.standing.faults(self.flights))

    def check_payloads(self):
        requests = self._club.sim.env.http_requests
        for request in requests[self._requests_checked :]:
            try:
                check_request(request.method, request.path, request.json)
            except AssertionError as error:
                self.report([("payloads are valid", f"{error}\n{request.json}")])
        self._requests_checked = len(requests)
