"""Asking Discord about a token and its application, without starting the bot."""

import asyncio
import logging
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

import discord

from blindpour.bot.outages import CALL_FAILED, unreachable
from blindpour.bot.settings import RejectedToken
from blindpour.refusal import Refusal

DISCORD_SECONDS = 15
PERMISSIONS = discord.Permissions(
    view_channel=True, send_messages=True, send_messages_in_threads=True, embed_links=True, attach_files=True
)

# Or every start warns that voice, which the bot never uses, will not work.
logging.getLogger("discord.client").addFilter(lambda record: "voice will NOT" not in record.getMessage())


def invite_link(application_id: int) -> str:
    """The link that adds the bot to a server."""
    return discord.utils.oauth_url(application_id, permissions=PERMISSIONS)


@asynccontextmanager
async def logged_in(token: str) -> AsyncIterator[discord.Client]:
    """Log in over REST alone: a second gateway connection would answer the running bot's commands."""
    nobody = discord.AllowedMentions.none()
    async with discord.Client(intents=discord.Intents(guilds=True), allowed_mentions=nobody) as client:
        try:
            await asyncio.wait_for(client.login(token), DISCORD_SECONDS)
        except discord.LoginFailure:
            raise RejectedToken from None
        except CALL_FAILED as error:
            raise Refusal(unreachable(error)) from None
        yield client


async def usable_application(token: str) -> discord.AppInfo:
    """The token's application. Refuses one that is set up so that the bot cannot work."""
    async with logged_in(token) as client:
        application = client.application
    assert application
    if application.interactions_endpoint_url:
        raise Refusal("Commands are sent elsewhere: clear Interactions Endpoint URL in the developer portal.")
    if application.bot_require_code_grant:
        raise Refusal("Invitations will fail: turn off Requires OAuth2 Code Grant in the developer portal.")
    return application
