"""What a flight is called: a name that someone typed, or one such as "Day 3" that each language words."""

import re
from collections.abc import Collection
from typing import Literal, get_args

from msgspec import Struct

from blindpour.languages import ENGLISH, _, speaking
from blindpour.storage.names import name_key

StockKind = Literal["day", "flight", "heats", "final"]


class Stock(Struct, frozen=True):
    """A name that the bot gave. Its `str` is in the current language."""

    kind: StockKind
    number: int | None = None

    def __str__(self) -> str:
        match self.kind:
            case "day":
                return _("Day {number}", number=self.number)
            case "flight":
                return _("Flight {number}", number=self.number)
            case "heats":
                # TRANSLATORS: the name of the flight whose leaders are poured again in a final
                return _("Heats")
            case "final":
                return _("Final {number}", number=self.number) if self.number else _("Final")


Name = str | Stock


def numbered(kind: StockKind, flights: int) -> list[Name]:
    return [Stock(kind, number) for number in range(1, flights + 1)]


def columns(name: Name | None) -> dict[str, object]:
    """The columns of `flights` that hold a name."""
    if isinstance(name, Stock):
        return {"typed_name": None, "stock_name": name.kind, "stock_number": name.number}
    return {"typed_name": name, "stock_name": None, "stock_number": None}


def stored(typed_name: str | None, stock_name: StockKind | None, stock_number: int | None) -> Name | None:
    return Stock(stock_name, stock_number) if stock_name else typed_name


def worded(typed_name: str | None, stock_name: StockKind | None, stock_number: int | None) -> str | None:
    return str(Stock(stock_name, stock_number)) if stock_name else typed_name


def _spelt(text: str, kinds: Collection[StockKind]) -> Stock | None:
    """The stock name of one of these kinds that the current language words like this."""
    digits = re.search("[1-9][0-9]{0,3}", text)
    number = int(digits[0]) if digits else None
    possible = (Stock(kind, number) for kind in kinds if number or kind in ("heats", "final"))
    return next((name for name in possible if str(name) == text), None)


def read(text: str, shown: Collection[Name]) -> Name:
    """What a form's line means, given the names that it opened with. "Flight 3" goes on from "Flight 2"."""
    for name in shown:
        if str(name) == text:
            return name
    return _spelt(text, {name.kind for name in shown if isinstance(name, Stock)}) or text


def imported(text: str) -> Name:
    """What a file's name for a flight means. Exports have the stock names in English."""
    with speaking(ENGLISH):
        return _spelt(text, get_args(StockKind)) or text


def are_distinct(names: Collection[Name]) -> bool:
    """Whether they differ both as they are shown now and as an export has them."""
    shown = {name_key(str(name)) for name in names}
    with speaking(ENGLISH):
        return len(shown) == len({name_key(str(name)) for name in names}) == len(names)
