"""What the worker can be asked to do."""

from typing import Literal

from msgspec import Raw, Struct

from blindpour.inference.dataset import Dataset, Traits
from blindpour.inference.result import Model, Result
from blindpour.languages import ENGLISH, Language


class Warm(Struct, frozen=True, tag=True):
    """Get ready for a table of about this size."""

    tasters: int
    items: int
    model: Model


class Fit(Struct, frozen=True, tag=True):
    dataset: Dataset
    model: Model = "robust"
    basis: Literal["adjusted", "mean"] = "adjusted"
    seed: int = 0
    may_compile_tiles: bool = True  # or else the answer is None where that would be needed


class FitClub(Struct, frozen=True, tag=True):
    """One joint fit over tastings that share ids, on any mix of scales."""

    datasets: list[Dataset]
    traits: dict[int, Traits] = {}
    model: Model = "robust"
    seed: int = 0
    may_compile_tiles: bool = True


class Labels(Struct, frozen=True):
    title: str
    items: dict[int, str]
    tasters: dict[int, str]


Chart = Literal["ranking", "scores", "tasters", "parts", "card", "leaderboard", "effects", "palate"]


class Draw(Struct, frozen=True, tag=True):
    chart: Chart
    result: Result
    labels: Labels
    dataset: Dataset | None = None  # for "scores" and "card"
    taster: int | None = None  # whose "card" or "palate"
    leading: int | None = None  # a "ranking" of so many places only, and bare: a message has the rest


class Highlight(Struct, frozen=True):
    label: str
    name: str
    detail: str  # a line for each paragraph


class Poster(Struct, frozen=True, tag=True):
    """A PNG of a year in review."""

    year: int
    title: str
    subtitle: str
    highlights: list[Highlight]
    numbers: list[tuple[str, str]]  # each figure, and what it counts


class ResultPoster(Struct, frozen=True, tag=True):
    """A PNG of one result that needs no message around it."""

    title: str
    subtitles: list[str]
    outcome: Highlight
    numbers: list[tuple[str, str]]
    ranking: Draw | None = None


Drawing = Draw | Poster | ResultPoster
Job = Warm | Fit | FitClub | Drawing


class Request(Struct, frozen=True):
    """One line to the worker. The job is decoded apart, so that a bad one can still be answered."""

    id: int
    job: Raw
    language: Language = ENGLISH  # of its charts


class Reply(Struct, frozen=True):
    """One line back: first "taken", then "done" with the answer or "failed" with the reason."""

    id: int
    status: Literal["taken", "done", "failed"]
    body: Raw
