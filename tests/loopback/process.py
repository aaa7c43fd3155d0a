"""The real `blindpour` command as a process of its own, pointed at the stand-in."""

import os
import signal
import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path

from tests.loopback.world import TOKEN, until

LAUNCHER = Path(__file__).with_name("launch.py")


class BotProcess:
    def __init__(self, discord, folder, setup="", **settings):
        """`setup` is code for the launcher; `settings` are environment variables."""
        self.discord, self.folder, self.setup = discord, Path(folder), setup
        self.db = self.folder / "club.db"
        self.settings = {"DISCORD_TOKEN": TOKEN, "BLINDPOUR_DB": str(self.db), **settings}
        self._log = self.folder / f"{id(self)}.log"
        self._popen = None

    async def __aenter__(self):
        return self

    async def __aexit__(self, *_):
        if self._popen:
            await self.kill()

    @property
    def pid(self):
        return self._popen.pid

    @property
    def running(self):
        return self._popen.poll() is None

    @property
    def log(self):
        """All that it has printed, over all its runs."""
        return self._log.read_text("utf-8")

    def launch(self, *arguments, **streams):
        command = [sys.executable, "-P", LAUNCHER, str(self.discord.port), self.setup, *arguments]
        env = os.environ | self.settings
        with self._log.open("ab") as log:
            streams = {"stdin": subprocess.DEVNULL, "stdout": log, "stderr": log} | streams
            self._popen = subprocess.Popen(command, cwd=self.folder, env=env, **streams)

    async def start(self):
        """`blindpour run`, until it is connected."""
        logins = self.discord.gateway.logins
        self.launch("run")
        await until(lambda: self.discord.gateway.logins > logins or not self.running)
        assert self.running, self.log

    async def run(self, *arguments):
        """A command that ends by itself. Returns its exit code."""
        self.launch(*arguments)
        return await self.ended()

    async def ended(self):
        await until(lambda: not self.running)
        return self._popen.returncode

    async def stop(self, signal_number=signal.SIGTERM):
        if os.name == "nt":
            (self.folder / "ctrl-c").touch()  # for the launcher
        else:
            self._popen.send_signal(signal_number)
        return await self.ended()

    def send_kill(self):
        self._popen.kill()

    async def kill(self):
        self.send_kill()
        await self.ended()

    async def crash_and_restart(self):
        await self.kill()
        await self.start()

    def query(self, sql, *parameters):
        with closing(sqlite3.connect(self.db, timeout=30)) as db, db:
            return db.execute(sql, parameters).fetchall()
