"""A ranked flight's result in words. It speaks of places, and of no score or harshness."""

from collections import Counter
from dataclasses import dataclass

from blindpour.bot.reveal.kinds.base import Figures, Given, Telling
from blindpour.bot.ui.text import count, lines
from blindpour.inference.dataset import Places
from blindpour.inference.jobs import Chart
from blindpour.inference.places import head_to_head
from blindpour.inference.result import ItemResult, TasterResult
from blindpour.languages.formats import listed, ordinal

_MEANING = (
    "-# **Mean place**: lower is better. Glasses left after a taster's top few share their remaining places. "
    "A ranking of only some glasses is stretched over all."
)


class PlaceFigures(Figures):
    def main(self, value: float | None) -> str:
        return "not ranked" if value is None else f"mean place {self.result.scale.format_average(value)}"

    def standing_alone(self, value: float) -> str:
        return f"A mean place of {self.result.scale.format_average(value)}."

    def others(self, item: ItemResult) -> str:
        return f"-# {count(item.firsts, 'first')} · ranked by {item.n} of {len(self.result.tasters)}"

    def for_entrant(self, item: ItemResult, field: list[float]) -> str:
        return f"{self.main(item.mean)} from {count(item.n, 'ranking')}."

    def glossary(self) -> str:
        return lines(self.legend(), _MEANING)


@dataclass
class PlacesTelling(Telling):
    dataset: Places

    @property
    def figures(self) -> Figures:
        return PlaceFigures(self.reveal.result)

    def headline(self) -> str:
        result, name = self.reveal.result, self.name
        if result.verdict == "single":
            return f"Only {name(result.items[0].id)} was ranked, so there is nothing to compare it with."
        if result.verdict == "tie":
            tied = [name(item.id) for item in result.items if item.rank == 1]
            return f"It's a tie: {listed(tied, 4)} share first place."
        first, second = result.items[:2]
        leader, runner_up = name(first.id), name(second.id)
        above, below = head_to_head(self.dataset, first.id, second.id)
        firsts = f"{count(first.firsts, 'taster')} put it first"
        if above > below:
            hands = f"{firsts}, and it beat {runner_up} by {above} to {below}."
        elif below:
            hands = f"Head to head with {runner_up}, it went {above} to {below}."
        else:
            hands = f"{firsts}, and nobody compared it with {runner_up}."
        if result.verdict == "clear":
            return f"{leader} is the clear winner. {hands}"
        return f"{leader} leads, but that could be luck. {hands}"

    def portrait(self, taster: TasterResult) -> str:
        return "Your place for each, in the table's order."

    def given(self, taster: int | None = None, item: int | None = None) -> list[Given]:
        """Each place as its taster gave it: =4th for one of several below their top three."""
        sharing = Counter((one.taster, one.place) for one in self.dataset.ratings)
        found = []
        for one in self.dataset.ratings:
            if taster in (None, one.taster) and item in (None, one.item):
                equals = sharing[one.taster, one.place]
                words = f"{'=' if equals > 1 else ''}{ordinal(round(one.place - (equals - 1) / 2))}"
                found.append(Given(one.taster, one.item, words, -one.place))
        return found

    def charts(self) -> set[Chart]:
        return set()
