"""One bot a database. Two on the same token would both answer every tap."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from filelock import FileLock, Timeout

from blindpour.refusal import Refusal


class InUse(Refusal):
    """A bot is running on the database."""


@contextmanager
def exclusive(path: Path) -> Iterator[None]:
    """Hold the database's lock, or refuse. The system frees it when the process ends, however it ends."""
    lock = FileLock(f"{path.resolve()}.lock", mode=0o600)
    try:
        path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        lock.acquire(blocking=False)
    except Timeout:
        raise InUse(f"Another blindpour is running on {path}. Stop that one first.") from None
    except OSError as error:
        raise Refusal(f"{path} cannot be used: {error.strerror}. Check BLINDPOUR_DB.") from None
    try:
        yield
    finally:
        lock.release()
