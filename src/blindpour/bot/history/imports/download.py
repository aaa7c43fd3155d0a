"""Fetching an uploaded sheet from Discord."""

import asyncio

from blindpour.bot.ui.context import Context
from blindpour.refusal import Refusal
from blindpour.storage.history.imports.uploads import Upload

_FETCH_SECONDS = 30  # other servers' files wait meanwhile


async def download(ctx: Context, upload: Upload) -> bytes:
    try:
        async with asyncio.timeout(_FETCH_SECONDS):
            data = await ctx.client.download(upload.url)
    except TimeoutError:
        raise Refusal("Discord was too slow to send the file. Please run /import with it again.") from None
    if data is None:
        raise Refusal("Discord no longer has the file. Please run /import with it again.")
    return data
