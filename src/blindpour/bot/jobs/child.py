"""A job process: it reads one pickled call, and writes its process id and then the pickled outcome."""

import os
import pickle
import threading
from collections.abc import Callable
from pathlib import Path
from typing import BinaryIO, TypeVar

from blindpour.languages import Language, speaking
from blindpour.refusal import Refusal
from blindpour.storage.db import schema
from blindpour.subprocesses import describe, private_pipes, yield_to_the_bot

T = TypeVar("T")


def read_database(database: Path, operation: Callable[..., T], *arguments: object) -> T:
    with schema.snapshot(database) as db:
        return operation(db, *arguments)


def speak(language: Language, call: Callable[[], T]) -> T:
    with speaking(language):
        return call()


def _end_with_the_bot(requests: BinaryIO) -> None:
    requests.read()  # returns when the bot is gone, however it went
    os._exit(0)


def main() -> None:
    requests, replies = private_pipes()
    yield_to_the_bot()
    replies.write(b"pid %d\n" % os.getpid())
    replies.flush()
    try:
        call = pickle.load(requests)
        threading.Thread(target=_end_with_the_bot, args=[requests], daemon=True).start()
        outcome = "done", call()
    except Refusal as refusal:
        outcome = "refused", refusal
    except BaseException as error:  # a panic in a Rust library is no `Exception`
        outcome = "failed", describe(error)
    pickle.dump(outcome, replies)
    replies.flush()
    os._exit(0)


if __name__ == "__main__":
    main()
