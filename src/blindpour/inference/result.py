"""What a fit found: figures and opaque ids, from which all text and charts are drawn.

Results are stored as JSON for years, so a released field is never renamed, and a new one has a default.
"""

from typing import Literal

from msgspec import Struct

from blindpour.inference import scoresheet
from blindpour.inference.scale import Scale

VERSION = 3  # of the statistics: raised whenever the same scores would give other figures
CLEAR_LEAD = 0.8  # the least chance of beating the runner-up that a clear winner has
FEWEST_IN_A_GROUP = 3  # fewer tasters would be singled out
MOST_GROUPS = 30  # that are compared

Model = Literal["robust", "classic"]
Basis = Literal["adjusted", "mean", "dirichlet", "places", "picks"]
Interval = tuple[float, float]  # holds 80% of the posterior


class ItemResult(Struct, frozen=True, kw_only=True):
    """Figures are None for an item that nobody scored, and the model's are None when it did not run."""

    id: int
    n: int
    rank: int | None = None  # tied items share one: 1, 1, 3
    mean: float | None = None
    dirichlet: float | None = None
    adjusted: float | None = None
    interval: Interval | None = None
    p_best: float | None = None
    quality: float | None = None
    firsts: int = 0  # in a ranking, where `mean` is the mean place


class TasterResult(Struct, frozen=True, kw_only=True):
    id: int
    n: int
    harshness: float | None = None  # points below the table
    harshness_interval: Interval | None = None
    discrimination: float | None = None  # ratio to the table's
    discrimination_interval: Interval | None = None
    agreement: float | None = None  # correlation with the rest of the table
    repeat_gap: float | None = None  # mean distance between their scores for a drink poured twice
    twins: list[int] = []  # the few tasters whose scores clearly move with theirs, closest first


class Camp(Struct, frozen=True):
    """One side of a split table."""

    tasters: int  # how many
    liked: list[int]  # the items that it liked and the other side did not, widest gap first


class Note(Struct, frozen=True):
    """Something that limits the result, and the items it concerns."""

    kind: Literal["fallback", "one_taster", "one_score", "unscored", "disconnected", "split", "unconverged"]
    items: list[int] = []
    camps: list[Camp] = []  # of a split, the larger first


class Rival(Struct, frozen=True):
    """An item that holds its own against the leader, by a show of hands among those who scored both."""

    item: int
    scored_both: int
    for_rival: int
    for_leader: int


class Awards(Struct, frozen=True, kw_only=True):
    """Each is set only when the data support it."""

    divisive_item: int | None = None
    toughest_taster: int | None = None
    generous_taster: int | None = None
    closest_taster: int | None = None


class Effect(Struct, frozen=True, kw_only=True):
    """What a style or origin adds to an item's score, or what a doubling of its price does."""

    trait: Literal["style", "origin", "price"]
    level: str | None  # None for price
    items: int
    points: float
    interval: Interval
    finding: Literal["better", "worse", "unclear", "too_few"]


class Harshness(Struct, frozen=True):
    """How many points a group scores below the average taster of the groups that are compared."""

    points: float | None = None
    interval: Interval | None = None
    finding: Literal["tougher", "more_generous", "unclear", "too_few"] = "too_few"


class Group(Struct, frozen=True):
    name: str
    tasters: int
    favourites: list[int]  # several if they tie, and none for too small a group
    harshness: Harshness


class Comparison(Struct, frozen=True):
    """Groups of tasters, side by side. Their tastes are not tested unless two are large enough."""

    groups: list[Group]
    tastes_differ: bool | None = None
    taste_p_value: float | None = None
    converged: bool = True


class Gain(Struct, frozen=True):
    """An item's points in one part, less the average item's."""

    item: int
    points: float
    clear: bool  # more than luck would give


class PartResult(Struct, frozen=True):
    name: str
    gains: list[Gain]
    best: int | None  # set only when the data support it


class Triangle(Struct, frozen=True, kw_only=True):
    right: int
    needed: int  # to show a difference
    p_value: float
    share: float  # of such tasters who can really tell
    interval: Interval  # of that share, at 90%
    preferences: dict[int, int]  # by item
    preference_is_clear: bool


class Diagnostics(Struct, frozen=True):
    rhat: float
    ess: float
    divergences: int
    seconds: float


class Result(Struct, frozen=True, kw_only=True):
    model: Model | None  # None when the model could not run, and for places and picks
    version: int
    seed: int
    scale: Scale
    basis: Basis  # the figure that decides the ranking
    verdict: Literal["clear", "close", "tie", "single"]
    p_lead: float | None = None  # the leader's chance of beating the runner-up
    rival: Rival | None = None  # with one, the lead is never clear
    items: list[ItemResult]  # best first, unscored last
    tasters: list[TasterResult]
    notes: list[Note] = []
    awards: Awards = Awards()
    effects: list[Effect] = []
    parts: list[PartResult] = []
    triangle: Triangle | None = None
    diagnostics: Diagnostics | None = None
    tastings: int = 1  # how many were fitted together

    @property
    def part_labels(self) -> list[str]:
        return scoresheet.part_labels([part.name for part in self.parts])

    @property
    def has_scores(self) -> bool:
        return self.basis not in ("places", "picks")

    @property
    def fell_back(self) -> bool:
        return self.model is None and self.has_scores and bool(self.tasters)

    def score(self, item: ItemResult) -> float | None:
        """The figure that this item is ranked by."""
        return {"adjusted": item.adjusted, "dirichlet": item.dirichlet}.get(self.basis, item.mean)
