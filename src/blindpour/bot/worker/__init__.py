"""The bot's side of the worker subprocess, which fits the models and draws the charts."""

from blindpour.bot.worker.calls import Worker
from blindpour.bot.worker.process import WorkerError

__all__ = ["Worker", "WorkerError"]
