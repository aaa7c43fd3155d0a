"""Wording that the sheet reader's remarks and the bot's messages share."""

from collections.abc import Sequence


def and_list(parts: Sequence[str]) -> str:
    """A, B and C."""
    return " and ".join(filter(None, [", ".join(parts[:-1]), *parts[-1:]]))
