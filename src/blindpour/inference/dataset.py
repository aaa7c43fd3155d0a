"""The marks that a result is computed from. Ids are opaque: names never reach the statistics."""

from msgspec import Struct

from blindpour.inference.scale import Scale
from blindpour.inference.scoresheet import Part


class Rating(Struct, frozen=True, array_like=True):
    taster: int
    item: int
    score: float
    parts: tuple[float, ...] = ()  # that add up to the score, in the order of the dataset's


class Dataset(Struct, frozen=True, omit_defaults=True):
    """One tasting in long form. A drink poured twice is one item that a taster rates twice."""

    scale: Scale
    items: list[int]  # in pouring order, those that nobody scored included
    ratings: list[Rating]
    parts: tuple[Part, ...] = ()


class Place(Struct, frozen=True, array_like=True):
    taster: int
    item: int
    place: float  # among the glasses that its taster ranked. Tied glasses share the middle one.


class Places(Struct, frozen=True):
    items: list[int]
    ratings: list[Place]


class Pick(Struct, frozen=True, array_like=True):
    taster: int
    item: int  # that was in their odd cup
    found: float  # 1 if they picked that cup, and else 0


class Picks(Struct, frozen=True):
    items: list[int]
    ratings: list[Pick]
    preferences: tuple[int, ...] = ()  # the item that each who found the odd one prefers


AnyDataset = Dataset | Places | Picks


class Traits(Struct, frozen=True):
    """What is known about an item besides its scores."""

    style: str | None = None
    origin: str | None = None
    price: float | None = None
