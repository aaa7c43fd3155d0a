"""Keeps discord.py from building objects that the bot never reads, which is much of its time and memory."""

from typing import Any

import discord

_KEPT_OF_A_SERVER = ("id", "name", "unavailable")  # an interaction brings its own channel and permissions


def trim_events(client: discord.Client) -> None:
    parsers = client._connection.parsers
    parse_server = parsers["GUILD_CREATE"]

    def server(data: dict[str, Any]) -> None:
        parse_server({key: data[key] for key in _KEPT_OF_A_SERVER if key in data})

    parsers.update(GUILD_CREATE=server)
    # Discord sends the pad with each tap and back with each answer, but the custom id says all about a tap.
    discord.Message._handle_components = _skip_components  # type: ignore[assignment, method-assign]


def _skip_components(message: discord.Message, _: object) -> None:
    message.components = []
