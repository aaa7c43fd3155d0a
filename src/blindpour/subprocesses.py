"""What the worker and the job processes share: how one is started and ended, and how it sets itself up."""

import ctypes
import os
import signal
import subprocess
import sys
import traceback
from contextlib import suppress
from pathlib import Path
from typing import BinaryIO

import psutil

PR_SET_PDEATHSIG = 1


def start(module: str, *arguments: str) -> subprocess.Popen[bytes]:
    """Run a module with pipes to it and without the token. Linux ends it when the calling thread ends."""
    return subprocess.Popen(
        [sys.executable, "-P", "-m", module, *arguments],  # -P keeps the current directory off its path
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        env={name: value for name, value in os.environ.items() if name.upper() != "DISCORD_TOKEN"},
        # A group of its own, on Unix and on Windows, keeps Ctrl-C for the bot to handle.
        process_group=0,
        creationflags=getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0),
    )


def kill(popen: subprocess.Popen[bytes]) -> None:
    """Kill a process and its descendants: it may be a mere launcher, as in a Windows venv."""
    if popen.poll() is None:  # or its id may be another process's by now
        with suppress(psutil.Error):
            for child in psutil.Process(popen.pid).children(recursive=True):
                with suppress(psutil.Error):
                    child.kill()
    popen.kill()


def private_pipes() -> tuple[BinaryIO, BinaryIO]:
    """Move the requests and the replies off standard input and output, which any library may touch."""
    requests, replies = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    # On Windows, importing SciPy hangs for as long as another thread is reading standard input.
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)  # A stray print, even one from C, lands in the log and not among the replies.
    replies.write(b"\n")  # Ends any line that was printed while Python started.
    return requests, replies


def yield_to_the_bot() -> None:
    """Ask Linux to end this process with the bot even if it is frozen, and first when memory runs out."""
    if sys.platform == "linux":
        ctypes.CDLL(None).prctl(PR_SET_PDEATHSIG, signal.SIGKILL)
        with suppress(OSError):
            Path("/proc/self/oom_score_adj").write_text("1000")


def describe(error: BaseException) -> str:
    """What went wrong and where, without the exception's message, which may quote a name or a score."""
    return f"{type(error).__name__} at\n{''.join(traceback.format_tb(error.__traceback__, limit=-5))}"
