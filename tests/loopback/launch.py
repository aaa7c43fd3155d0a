"""`python launch.py PORT SETUP ARGUMENTS...` is `blindpour ARGUMENTS...`, talking to 127.0.0.1:PORT alone.

SETUP is Python code that runs first, with which a test can shorten a wait or break a part.
"""

import sys

import discord
import yarl

from blindpour.bot.cli import main

if __name__ == "__main__":
    port, setup, *arguments = sys.argv[1:]
    discord.http.Route.BASE = f"http://127.0.0.1:{int(port)}/api"
    discord.gateway.DiscordWebSocket.DEFAULT_GATEWAY = yarl.URL(f"ws://127.0.0.1:{int(port)}/gateway")
    exec(setup, {})
    main(arguments, prog_name="blindpour")
