"""Telling Discord the slash commands, with their descriptions and choices in each language."""

import asyncio
import hashlib
from typing import Any

import discord
import msgspec
from discord import app_commands
from discord.app_commands import TranslationContextLocation as Location

from blindpour import languages
from blindpour.bot.ui.client import Client
from blindpour.bot.ui.text import cut
from blindpour.storage.db import rows

_NAMES = (Location.command_name, Location.group_name, Location.parameter_name)
_LONGEST = 100  # Discord refuses all of the commands over one description that is longer


class _Translator(app_commands.Translator):
    """Commands and options keep their names, so that a friend in any language can say what to type."""

    async def translate(
        self, string: app_commands.locale_str, locale: discord.Locale, context: Any
    ) -> str | None:
        language = languages.find(locale.value)
        if not language or language == languages.ENGLISH or context.location in _NAMES:
            return None
        return cut(languages.translations(language).gettext(string.message), _LONGEST)


async def sync(client: Client, tree: app_commands.CommandTree[Any]) -> None:
    """Send the commands, unless Discord has these already: it rations syncs."""
    # The catalogues stand in for the translations, so that a start need not load every language.
    catalogues = await asyncio.to_thread(languages.fingerprint)
    commands = [command.to_dict(tree) for command in tree.get_commands()]
    digest = hashlib.sha256(msgspec.json.encode([client.application_id, commands, catalogues])).hexdigest()
    if await client.db.read(rows.get_meta, "commands") != digest:
        await tree.set_translator(_Translator())
        await tree.sync()
        await client.db.write(rows.put_meta, "commands", digest)
