"""The scores that a result is computed from. Ids are opaque: names never reach the statistics."""

from msgspec import Struct

from blindpour.inference.scale import Scale
from blindpour.inference.scoresheet import Kind, Part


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
    unscored: Kind | None = None  # then the ratings are no scores: see `places` and `triangle`
    preferences: tuple[int, ...] = ()  # the item that each who found a triangle's odd one prefers


class Traits(Struct, frozen=True):
    """What is known about an item besides its scores."""

    style: str | None = None
    origin: str | None = None
    price: float | None = None
