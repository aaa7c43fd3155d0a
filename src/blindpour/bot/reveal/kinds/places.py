"""A ranked flight's result in words. It speaks of places, and of no score or harshness."""

from collections import Counter
from dataclasses import dataclass

from blindpour.bot.reveal.kinds.base import Figures, Given, Telling
from blindpour.bot.ui.text import lines
from blindpour.inference.dataset import Places
from blindpour.inference.jobs import Chart
from blindpour.inference.places import head_to_head
from blindpour.inference.result import ItemResult, TasterResult
from blindpour.languages import _, ngettext
from blindpour.languages.formats import listed, ordinal


class PlaceFigures(Figures):
    def main(self, value: float | None) -> str:
        if value is None:
            return _("not ranked")
        return _("mean place {place}", place=self.result.scale.format_average(value))

    def standing_alone(self, value: float) -> str:
        return _("A mean place of {place}.", place=self.result.scale.format_average(value))

    def others(self, item: ItemResult) -> str:
        # TRANSLATORS: how many tasters put a drink in first place
        firsts = ngettext("{count} first", "{count} firsts", item.firsts)
        # TRANSLATORS: so many of all tasters gave it a place
        ranked = _("ranked by {some} of {total}", some=item.n, total=len(self.result.tasters))
        return f"-# {firsts} · {ranked}"

    def for_entrant(self, item: ItemResult, field: list[float]) -> str:
        place = self.result.scale.format_average(item.mean or 0)
        return ngettext(
            "mean place {place} from {count} ranking.",
            "mean place {place} from {count} rankings.",
            item.n,
            place=place,
        )

    def glossary(self) -> str:
        meaning = _(
            "**Mean place**: lower is better. Glasses left after a taster's top few share their "
            "remaining places. A ranking of only some glasses is stretched over all."
        )
        return lines(self.legend(), f"-# {meaning}")


@dataclass
class PlacesTelling(Telling):
    dataset: Places

    @property
    def figures(self) -> Figures:
        return PlaceFigures(self.reveal.result)

    def headline(self) -> str:
        result, name = self.reveal.result, self.name
        if result.verdict == "single":
            return _(
                "Only {leader} was ranked, so there is nothing to compare it with.",
                leader=name(result.items[0].id),
            )
        if result.verdict == "tie":
            tied = [name(item.id) for item in result.items if item.rank == 1]
            return _("It's a tie: {names} share first place.", names=listed(tied, 4))
        first, second = result.items[:2]
        leader, runner_up = name(first.id), name(second.id)
        above, below = head_to_head(self.dataset, first.id, second.id)
        if above > below:
            hands = ngettext(
                "{count} taster put it first, and it beat {runner_up} by {above} to {below}.",
                "{count} tasters put it first, and it beat {runner_up} by {above} to {below}.",
                first.firsts,
                runner_up=runner_up,
                above=above,
                below=below,
            )
        elif below:
            hands = _(
                "Head to head with {runner_up}, it went {above} to {below}.",
                runner_up=runner_up,
                above=above,
                below=below,
            )
        else:
            hands = ngettext(
                "{count} taster put it first, and nobody compared it with {runner_up}.",
                "{count} tasters put it first, and nobody compared it with {runner_up}.",
                first.firsts,
                runner_up=runner_up,
            )
        if result.verdict == "clear":
            return _("{leader} is the clear winner.", leader=leader) + f" {hands}"
        return _("{leader} leads, but that could be luck.", leader=leader) + f" {hands}"

    def portrait(self, taster: TasterResult) -> str:
        return _("Your place for each, in the table's order.")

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
