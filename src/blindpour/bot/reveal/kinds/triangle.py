"""A triangle test's result in plain words: how many found it, what luck gives, and what follows."""

from dataclasses import dataclass

from blindpour.bot.reveal.kinds.base import Figures, Given, Telling
from blindpour.bot.ui.drinks import drink
from blindpour.bot.ui.text import count, lines, plain, without_markup
from blindpour.inference.dataset import Picks
from blindpour.inference.jobs import Chart, Highlight
from blindpour.inference.result import TasterResult, Triangle
from blindpour.inference.triangle import LUCK
from blindpour.refusal import Refusal
from blindpour.storage.reveal.reveals import Reveal


def _how_often(p_value: float) -> str:
    if p_value < 0.001:
        return "less than once in 1,000 tries (p < 0.001)"
    often = f"about once in {1 / p_value:.0f} tries" if p_value < 0.1 else f"{p_value:.0%} of the time"
    return f"{often} (p = {p_value:.3f})"


def _conclusion(found: Triangle, tasters: int) -> str:
    low, high = (f"{bound:.0%}" for bound in found.interval)
    if found.right >= found.needed:
        return (
            f"About {found.share:.0%} of such tasters can really tell them apart: somewhere from {low} to "
            f"{high}. The test does not say what differs."
        )
    if found.needed > tasters:
        return "It takes at least three tasters to show anything. This does not mean that they are the same."
    some = "a few" if high == "0%" else f"up to {high} of"
    return (
        f"It would have taken {found.needed} right. This does not show that they are the same: "
        f"{some} such tasters may be able to tell them apart."
    )


def _preferences(reveal: Reveal, found: Triangle) -> str | None:
    if len(found.preferences) < 2 or not any(found.preferences.values()):
        return None
    names = {item: plain(reveal.name(item), 60) for item in found.preferences}
    votes = " and ".join(f"{n} preferred **{names[item]}**" for item, n in found.preferences.items())
    caution = "" if found.preference_is_clear else " That could be luck."
    return f"Of those who found it, {votes}.{caution}"


@dataclass
class TriangleTelling(Telling):
    dataset: Picks

    has_ranking = False

    @property
    def figures(self) -> Figures:
        raise Refusal("A triangle test ranks nothing.")

    def headline(self) -> str:
        drinks, verdict, reasons = self._story()
        return lines(drinks, f"### 🔺 {verdict}", reasons)

    def outcome(self) -> Highlight:
        drinks, verdict, reasons = self._story()
        return Highlight("Triangle test", verdict, without_markup(lines(drinks, reasons)))

    def _story(self) -> tuple[str, str, str]:
        """The two drinks, the verdict, and the reasons for it."""
        reveal, found = self.reveal, self.reveal.result.triangle
        assert found
        tasters = len(reveal.result.tasters)
        verdict = "They taste different" if found.right >= found.needed else "No difference was shown"
        reasons = lines(
            f"**{found.right} of {tasters}** found the odd one. Luck alone would give about "
            f"{tasters * LUCK:.1f}, and do at least this well {_how_often(found.p_value)}.",
            _conclusion(found, tasters),
            _preferences(reveal, found),
            f"-# An exact binomial test, one-sided at 5%, of {count(tasters, 'taster')}.",
        )
        return " against ".join(drink(reveal, item, 80) for item in reveal.revision.pours), verdict, reasons

    def portrait(self, taster: TasterResult) -> str:
        pick = next(pick for pick in self.dataset.ratings if pick.taster == taster.id)
        outcome = "✅ You found the odd one." if pick.found else "You picked one of the pair."
        return f"{outcome} The odd cup held: {drink(self.reveal, pick.item, 80)}"

    def given(self, taster: int | None = None, item: int | None = None) -> list[Given]:
        return []

    def charts(self) -> set[Chart]:
        return set()
