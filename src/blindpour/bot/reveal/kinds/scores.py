"""A result of scores in words."""

from collections import defaultdict
from dataclasses import dataclass
from statistics import fmean

from blindpour.bot import sentences
from blindpour.bot.reveal.kinds.base import Figures, Given, Telling
from blindpour.bot.ui.drinks import drink, drink_details, score_list
from blindpour.bot.ui.figures import likely
from blindpour.bot.ui.text import lines, within, without_markup
from blindpour.bot.ui.twins import twin_line
from blindpour.inference.dataset import Dataset
from blindpour.inference.jobs import Chart, Highlight
from blindpour.inference.result import ItemResult, TasterResult
from blindpour.languages import N_, _, ngettext
from blindpour.languages.formats import listed, number

_NO_SCORES = N_("There are no scores that count.")


class ScoreFigures(Figures):
    def main(self, value: float | None) -> str:
        return _("no scores") if value is None else self.result.scale.format_average(value)

    def standing_alone(self, value: float) -> str:
        return _("{score} out of {top}.", score=self.main(value), top=number(self.result.scale.high))

    def others(self, item: ItemResult) -> str:
        result = self.result
        shown = result.scale.format_average
        facts = []
        if item.adjusted is not None and item.interval:
            bounds = likely(result, item.interval)
            adjusted = _("adjusted {score}", score=shown(item.adjusted))
            facts.append(bounds if result.basis == "adjusted" else f"{adjusted} ({bounds})")
        if item.p_best is not None and result.verdict != "single":
            # TRANSLATORS: the chance that a drink is the best: "45% best"
            facts.append(_("{chance} best", chance=sentences.chance(item.p_best)))
        if result.basis != "mean" and item.mean is not None:
            facts.append(_("mean {score}", score=shown(item.mean)))
        if result.basis != "dirichlet" and item.dirichlet is not None:
            facts.append(_("Dirichlet {score}", score=shown(item.dirichlet)))
        facts.append(ngettext("{count} score", "{count} scores", item.n))
        return "-# " + " · ".join(fact.replace(" ", "\u00a0") for fact in facts)

    def for_entrant(self, item: ItemResult, field: list[float]) -> str:
        result, own = self.result, self.main(self.result.score(item))
        given = ngettext(
            "{mean} from {count} score.", "{mean} from {count} scores.", item.n, mean=self.main(item.mean)
        )
        average = _("The average entry has {score}.", score=self.main(fmean(field)))
        if own == self.main(item.mean):
            return f"{given} {average}"
        if result.basis == "adjusted":
            ranked = _(
                "It is ranked at {score}, which allows for tough and generous tasters, and for luck in a few "
                "scores.",
                score=own,
            )
        else:
            ranked = _("It is ranked at {score}, which allows for the number of scores.", score=own)
        return f"{given}\n-# {ranked} {average}"

    def glossary(self) -> str:
        result = self.result
        terms = []
        if result.model:
            terms += [
                _("**Adjusted**: the average, allowing for tough and generous tasters."),
                _("**Likely**: where the adjusted score would settle with endless tasting, 8 times in 10."),
            ]
            if result.verdict != "single":
                terms.append(_("**Best**: the chance that it really is this table's favourite."))
        terms += [
            _("**Mean**: the ordinary average of its scores."),
            _(
                "**Dirichlet**: the mean with two typical scores mixed in, so that a lone top score "
                "cannot win."
            ),
        ]
        return lines(self.legend(), *(f"-# {term}" for term in terms))


@dataclass
class ScoresTelling(Telling):
    dataset: Dataset

    @property
    def figures(self) -> Figures:
        return ScoreFigures(self.reveal.result)

    def headline(self) -> str:
        words = sentences.heat_headline if self.reveal.is_heat else sentences.headline
        return words(self.reveal.result, self.name)

    def portrait(self, taster: TasterResult) -> str:
        facts = [self._beside_the_others(taster.id)]
        if taster.repeat_gap:
            gap = number(round(taster.repeat_gap, 2))
            facts.append("👯 " + _("Your scores for the same drink were {gap} apart.", gap=gap))
        elif taster.repeat_gap is not None:
            facts.append("👯 " + _("Your scores for the same drink were exactly the same."))
        if not self.reveal.flight.anonymous:
            willing = {
                seat.alias: seat.name for seat in self.reveal.seats if seat.alias and seat.twin_consent
            }
            facts.append(twin_line(_("Your taste twin"), taster, willing, name_room=400))
        return lines(*facts)

    def given(self, taster: int | None = None, item: int | None = None) -> list[Given]:
        return [
            Given(one.taster, one.item, number(one.score), one.score, one.parts)
            for one in self.dataset.ratings
            if taster in (None, one.taster) and item in (None, one.item)
        ]

    def charts(self) -> set[Chart]:
        result = self.reveal.result
        is_telling: dict[Chart, bool] = {
            "scores": len(result.tasters) > 1,
            "tasters": sum(taster.harshness is not None for taster in result.tasters) > 1,
            "parts": any(len(part.gains) > 1 for part in result.parts),
        }
        return {"ranking", "card", *filter(is_telling.get, is_telling)}

    def _beside_the_others(self, alias: int) -> str | None:
        """Compare a taster's plain average with the others', over the drinks that both scored."""
        own: dict[int, list[float]] = defaultdict(list)
        others: dict[int, list[float]] = defaultdict(list)
        for rating in self.dataset.ratings:
            (own if rating.taster == alias else others)[rating.item].append(rating.score)
        if not (shared := [item for item in own if item in others]):
            return None
        shown = self.reveal.result.scale.format_average
        yours, theirs = (shown(fmean(fmean(scores[item]) for item in shared)) for scores in (own, others))
        return "📏 " + _(
            "You gave {yours} on average, where the others gave {theirs}.", yours=yours, theirs=theirs
        )


class LoneTelling(ScoresTelling):
    """A lone glass, such as a calendar's dram: a few lines, with nothing to rank or to chart."""

    has_ranking = False

    def charts(self) -> set[Chart]:
        return set()

    def headline(self) -> str:
        (item,) = self.reveal.result.items
        score = self.figures.main(self.reveal.result.score(item) or 0)
        return lines(
            f"🥂 {drink(self.reveal, item.id, 80)} · {score}", self._details(item), self._basis(item)
        )

    def outcome(self) -> Highlight:
        (item,) = self.reveal.result.items
        score = self.figures.standing_alone(self.reveal.result.score(item) or 0)
        detail = lines(score, self._basis(item), self._details(item))
        return Highlight(_("In the glass"), self.reveal.name(item.id), without_markup(detail))

    def _details(self, item: ItemResult) -> str:
        reveal, names = self.reveal, self.reveal.labels().tasters
        ratings = sorted(self.dataset.ratings, key=lambda rating: -rating.score)
        scores = [(None if reveal.flight.anonymous else names[one.taster], one.score) for one in ratings]
        return lines(drink_details(reveal.samples[item.id], reveal.flight.game), score_list(scores))

    def _basis(self, item: ItemResult) -> str:
        """What its figure is, in full: there is no Figures button here to explain a term."""
        result = self.reveal.result
        if result.basis == "mean":
            about = ngettext(
                "Its plain mean, from {count} taster.", "Its plain mean, from {count} tasters.", item.n
            )
        else:
            about = ngettext("Its score, from {count} taster.", "Its score, from {count} tasters.", item.n)
        if item.interval and result.basis == "adjusted" and item.n > 2:  # fewer say nothing of the spread
            low, high = map(result.scale.format_average, item.interval)
            about += " " + _(
                "With endless tasting it would likely settle at {low}–{high}.", low=low, high=high
            )
        return f"-# {about}"


class EmptyTelling(LoneTelling):
    """A flight without a score that counts, such as a day that all missed. It only names the drinks."""

    def headline(self) -> str:
        reveal = self.reveal
        drinks = [
            lines(f"🥂 {drink(reveal, item, 80)}", drink_details(reveal.samples[item], reveal.flight.game))
            for item in reveal.revision.pours
        ]
        return lines(within(drinks, 1500), "-# " + _(_NO_SCORES))

    def outcome(self) -> Highlight:
        names = [self.reveal.name(item) for item in self.reveal.revision.pours]
        return Highlight(_("In the glass"), listed(names, 3), _(_NO_SCORES))
