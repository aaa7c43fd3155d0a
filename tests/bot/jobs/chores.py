"""Functions for a job process, which has to import them."""

import os
import time

from blindpour.storage.sheets import Ambiguous, Answer


def hold(megabytes, seconds=0.3):
    held = b"x" * (megabytes * 10**6)
    time.sleep(seconds)
    return len(held)


def hang(pid_file):
    pid_file.with_suffix(".new").write_text(str(os.getpid()))
    pid_file.with_suffix(".new").rename(pid_file)
    time.sleep(600)


def ask():
    raise Ambiguous("Who tasted?", [Answer("tasters", ["rows"], "The rows")])
