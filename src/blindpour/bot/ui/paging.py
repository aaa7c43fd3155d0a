"""Long lists, a page at a time."""

from collections.abc import Callable

from blindpour.bot.ui.screen import Button, button


def clamp(start: int, size: int, total: int) -> int:
    """The first place of a page that exists, however the list has changed since its button was made."""
    return max(0, min(start, total - 1) // size * size)


def page_buttons(
    route: Callable[[int], str], start: int, size: int, total: int, labels: tuple[str, str]
) -> list[Button | None]:
    """The buttons to the pages before and after."""
    return [
        button(labels[0], route(start - size)) if start else None,
        button(labels[1], route(start + size)) if start + size < total else None,
    ]


def span(start: int, size: int, total: int) -> str:
    return f"{start + 1:,}–{min(start + size, total):,} of {total:,}"
