"""Keeps discord.py from building objects that the bot never reads, which is much of its time and memory."""

from typing import Any

import discord

_KEPT_OF_A_SERVER = ("id", "name", "unavailable")  # an interaction brings its own channel and permissions


def trim_events(client: discord.Client) -> None:
    parsers = client._connection.parsers
    parse_server, parse_interaction = parsers["GUILD_CREATE"], parsers["INTERACTION_CREATE"]

    def server(data: dict[str, Any]) -> None:
        parse_server({key: data[key] for key in _KEPT_OF_A_SERVER if key in data})

    def interaction(data: dict[str, Any]) -> None:
        if "message" in data:  # the custom id says all about the button that was tapped
            data = data | {"message": data["message"] | {"components": []}}
        parse_interaction(data)

    parsers.update(GUILD_CREATE=server, INTERACTION_CREATE=interaction)
