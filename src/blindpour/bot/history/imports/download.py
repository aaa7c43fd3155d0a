"""An uploaded sheet's bytes, fetched in the turn that suits the memory it will take to read them."""

import asyncio
import io
import zipfile
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from blindpour.bot.history.queues import HUGE_FILE_BYTES, file_turn
from blindpour.bot.ui.context import Context
from blindpour.refusal import Refusal
from blindpour.storage.history.imports.uploads import Upload
from blindpour.storage.sheets.limits import UNREADABLE_ARCHIVE
from blindpour.storage.sheets.reader import forget_texts

_FETCH_SECONDS = 30  # other servers' files wait meanwhile
_XML_PER_TEXT = 10  # bytes of a workbook's XML that take as much memory as one of a CSV file


@asynccontextmanager
async def fetched(ctx: Context, upload: Upload, user_id: int | None) -> AsyncIterator[bytes]:
    """Wait for a `file_turn`, and give the file for as long as that lasts."""
    size = upload.settings.file_bytes
    try:
        async with file_turn(ctx, user_id, size):
            data = await _fetch(ctx, upload)
            unpacked = _unpacked_bytes(data) // _XML_PER_TEXT
            if size > HUGE_FILE_BYTES or unpacked <= HUGE_FILE_BYTES:
                yield data
                return
        async with file_turn(ctx, user_id, unpacked):  # a small workbook has turned out to be huge
            yield data
    finally:
        forget_texts()


async def _fetch(ctx: Context, upload: Upload) -> bytes:
    try:
        async with asyncio.timeout(_FETCH_SECONDS):
            data = await ctx.client.download(upload.url)
    except TimeoutError:
        raise Refusal("Discord was too slow to send the file. Please run /import with it again.") from None
    if data is None:
        raise Refusal("Discord no longer has the file. Please run /import with it again.")
    return data


def _unpacked_bytes(data: bytes) -> int:
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            return sum(part.file_size for part in archive.infolist())
    except UNREADABLE_ARCHIVE:  # text, or what the reader will refuse
        return 0
