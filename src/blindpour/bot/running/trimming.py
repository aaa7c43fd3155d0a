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
    # Discord sends the whole pad with each tap, but the custom id says all about a tap.
    discord.interactions.Message = _TappedMessage  # type: ignore[attr-defined, assignment]
    discord.Message._handle_components = _skip_components  # type: ignore[assignment, method-assign]


class _TappedMessage:
    """What is read of the message that an interaction came from."""

    def __init__(self, *, data: dict[str, Any], **_: object) -> None:
        self.id = int(data["id"])
        self.flags = discord.MessageFlags._from_value(data.get("flags", 0))
        self.guild = None  # discord.py fills it in


def _skip_components(message: discord.Message, _: object) -> None:
    message.components = []
