"""`python launch.py PORT SETUP ARGUMENTS...` is `blindpour ARGUMENTS...`, talking to 127.0.0.1:PORT alone.

SETUP is Python code that runs first, with which a test can shorten a wait or break a part.
"""

import os
import signal
import sys
import threading
import time
from pathlib import Path

import discord
import yarl

from blindpour.bot.cli import main


def press_ctrl_c_when_asked():
    """On Windows a test can send Ctrl+C only to a whole console, if it has one, and so leaves a file."""
    while not Path("ctrl-c").exists():
        time.sleep(0.02)
    Path("ctrl-c").unlink()
    signal.raise_signal(signal.SIGINT)


if __name__ == "__main__":
    if os.name == "nt":
        threading.Thread(target=press_ctrl_c_when_asked, daemon=True).start()
    port, setup, *arguments = sys.argv[1:]
    discord.http.Route.BASE = f"http://127.0.0.1:{int(port)}/api"
    discord.gateway.DiscordWebSocket.DEFAULT_GATEWAY = yarl.URL(f"ws://127.0.0.1:{int(port)}/gateway")
    exec(setup, {})
    main(arguments, prog_name="blindpour")
