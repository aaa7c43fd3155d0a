"""What a kind of scoresheet must provide for its result and its cards."""

from abc import ABC, abstractmethod
from dataclasses import dataclass
from typing import NamedTuple

from blindpour.bot.sentences import Name
from blindpour.bot.ui.figures import medal
from blindpour.bot.ui.text import cut, lines, plain, without_markup
from blindpour.inference.jobs import Chart, Highlight
from blindpour.inference.result import ItemResult, Result, TasterResult
from blindpour.languages import _, ngettext
from blindpour.languages.formats import listed
from blindpour.storage.reveal.reveals import Reveal


class Given(NamedTuple):
    """One taster's mark for one drink."""

    taster: int
    item: int
    words: str
    merit: float  # higher is better
    parts: tuple[float, ...] = ()


@dataclass
class Figures(ABC):
    """The words for a ranking's figures."""

    result: Result

    @abstractmethod
    def main(self, value: float | None) -> str:
        """The figure that an item is ranked by, or that it has none."""

    @abstractmethod
    def standing_alone(self, value: float) -> str:
        """That figure as a sentence, for a reader who does not know the scale."""

    @abstractmethod
    def others(self, item: ItemResult) -> str:
        """The small print under a ranked item."""

    @abstractmethod
    def for_entrant(self, item: ItemResult, field: list[float]) -> str:
        """What follows an entry's place in its feedback. `field` has every entry's main figure."""

    @abstractmethod
    def glossary(self) -> str:
        """The legend, and what each figure means."""

    def legend(self) -> str:
        return f"-# {self.ranked_by()}"

    def ranked_by(self) -> str:
        tasters = len(self.result.tasters)
        match self.result.basis:
            case "adjusted":
                return ngettext(
                    "Ranked by adjusted score, from {count} taster.",
                    "Ranked by adjusted score, from {count} tasters.",
                    tasters,
                )
            case "mean":
                return ngettext(
                    "Ranked by plain mean, from {count} taster.",
                    "Ranked by plain mean, from {count} tasters.",
                    tasters,
                )
            case "dirichlet":
                return ngettext(
                    "Ranked by Dirichlet average, from {count} taster.",
                    "Ranked by Dirichlet average, from {count} tasters.",
                    tasters,
                )
            case _:
                return ngettext(
                    "Ranked by mean place, from {count} taster.",
                    "Ranked by mean place, from {count} tasters.",
                    tasters,
                )

    def place(self, item: ItemResult, named: str) -> str:
        """A line of a ranking: the medal or rank, the drink as it is `named`, and its main figure."""
        line = f"{named} · {self.main(self.result.score(item))}"
        return f"{medal(self.result, item)} {line}" if item.rank else line

    def winner(self, name: Name, headline: str) -> Highlight:
        """Whatever came first, above the headline that says how sure that is."""
        result = self.result
        first = [name(item.id) for item in result.items if item.rank == 1]
        detail = lines(self.standing_alone(result.score(result.items[0]) or 0), without_markup(headline))
        if len(first) > 1:
            return Highlight(_("Joint first place"), listed([cut(one, 30) for one in first], 3), detail)
        return Highlight(_("Winner") if result.verdict == "clear" else _("First place"), first[0], detail)


@dataclass
class Telling(ABC):
    reveal: Reveal

    has_ranking = True  # or else the headline says all

    @property
    @abstractmethod
    def figures(self) -> Figures:
        """For the ranking, a show and feedback."""

    @abstractmethod
    def headline(self) -> str:
        """What came out, and how sure that is."""

    @abstractmethod
    def portrait(self, taster: TasterResult) -> str:
        """The lines under a card's heading."""

    @abstractmethod
    def given(self, taster: int | None = None, item: int | None = None) -> list[Given]:
        """The marks to list on a taster's card or under an item's place."""

    @abstractmethod
    def charts(self) -> set[Chart]:
        """Those that have something to show."""

    def outcome(self) -> Highlight:
        """The headline as a card, for a picture or a report."""
        return self.figures.winner(self.reveal.name, self.headline())

    def name(self, item: int) -> str:
        return f"**{plain(self.reveal.name(item), 80)}**"
