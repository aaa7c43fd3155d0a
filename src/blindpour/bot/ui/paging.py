"""Long lists, a page at a time."""

from collections.abc import Callable, Iterable
from typing import TypeVar

from blindpour.bot.ui.screen import Button, button
from blindpour.bot.ui.text import lines
from blindpour.languages import _
from blindpour.languages.formats import grouped

T = TypeVar("T")


def clamp(start: int, size: int, total: int) -> int:
    """The first place of a page that exists, however the list has changed since its button was made."""
    return max(0, min(start, total - 1) // size * size)


def paginate(texts: Iterable[str], room: int) -> list[str]:
    """The texts, each on a line of its own and never divided, on pages of about `room` characters."""
    pages = [""]
    for text in texts:
        if pages[-1] and len(pages[-1]) + len(text) >= room:
            pages.append("")
        pages[-1] = lines(pages[-1], text)
    return pages


def one_page(sized: Iterable[tuple[T, int]], room: int, page: int) -> tuple[list[T], int, int]:
    """A page of entries, each given with its length: its entries, its number and the number of pages.

    For lists too long to put into words whole. Past the end, it is the last page.
    """
    kept: list[T] = []
    current = used = 0
    for entry, length in sized:
        if used and used + length >= room:
            current, used = current + 1, 0
        if current <= max(0, page):
            kept = [*kept, entry] if used else [entry]
        used += length
    return kept, clamp(page, 1, current + 1), current + 1


def page_buttons(
    route: Callable[[int], str], start: int, size: int, total: int, labels: tuple[str, str]
) -> list[Button | None]:
    """The buttons to the pages before and after."""
    return [
        button(labels[0], route(start - size)) if start else None,
        button(labels[1], route(start + size)) if start + size < total else None,
    ]


def span(start: int, size: int, total: int) -> str:
    first, last = grouped(start + 1), grouped(min(start + size, total))
    # TRANSLATORS: which entries of a long list are on this page
    return _("{first}–{last} of {total}", first=first, last=last, total=grouped(total))
