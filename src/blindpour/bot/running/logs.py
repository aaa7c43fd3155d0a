"""The running bot's log, which holds no token, score, note or sample name."""

import logging
import re
import traceback
from collections.abc import Iterator
from contextlib import contextmanager
from logging.handlers import QueueHandler, QueueListener
from queue import SimpleQueue

import discord

from blindpour.bot.outages import describe, is_outage, is_too_late

_TOKEN_IN_URL = re.compile(r"(/(?:interactions|webhooks)/\d+/)[\w.-]+")


def _trace(error: BaseException) -> str:
    """Where it was raised and by what it was caused, without the exceptions' own messages."""
    if is_outage(error) or is_too_late(error):
        return describe(error)
    cause = f"{_trace(error.__cause__)}\n" if error.__cause__ else ""
    frames = "".join(traceback.format_tb(error.__traceback__))
    return f"{cause}Traceback (most recent call last):\n{frames}{describe(error)}"


class _Discreet(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        if record.exc_info and (error := record.exc_info[1]):
            record.exc_text = _trace(error)
            # asyncio goes on to quote the task that failed, and its exception with it.
            record.msg, record.args = record.getMessage().partition("\n")[0], None
        return _TOKEN_IN_URL.sub(r"\1…", super().format(record))


@contextmanager
def logging_to_stderr() -> Iterator[None]:
    """Log from a thread: a Windows console takes no output while text in it is selected, such as a link."""
    records: SimpleQueue[logging.LogRecord] = SimpleQueue()
    writer = QueueListener(records, logging.StreamHandler())
    formatter = _Discreet("%(asctime)s %(levelname)s %(message)s", "%Y-%m-%d %H:%M:%S")
    discord.utils.setup_logging(handler=QueueHandler(records), formatter=formatter, level=logging.WARNING)
    logging.getLogger("blindpour").setLevel(logging.INFO)
    writer.start()
    try:
        yield
    finally:
        writer.stop()
