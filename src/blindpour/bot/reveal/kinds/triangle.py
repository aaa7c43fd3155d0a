"""A triangle test's result in plain words: how many found it, what luck gives, and what follows."""

from dataclasses import dataclass

from blindpour.bot.reveal.kinds.base import Figures, Given, Telling
from blindpour.bot.ui.drinks import drink
from blindpour.bot.ui.text import lines, plain, without_markup
from blindpour.inference.dataset import Picks
from blindpour.inference.jobs import Chart, Highlight
from blindpour.inference.result import TasterResult, Triangle
from blindpour.inference.triangle import LUCK
from blindpour.languages import _, local_number, ngettext
from blindpour.languages.formats import percent
from blindpour.refusal import Refusal
from blindpour.storage.reveal.reveals import Reveal


def _by_luck(tasters: int, p_value: float) -> str:
    lucky, p = local_number(f"{tasters * LUCK:.1f}"), local_number(f"{p_value:.3f}")
    if p_value < 0.001:
        return _(
            "Luck alone would give about {lucky}, and do at least this well less than once in 1,000 tries "
            "(p < 0.001).",
            lucky=lucky,
        )
    if p_value < 0.1:
        return _(
            "Luck alone would give about {lucky}, and do at least this well about once in {tries} tries "
            "(p = {p}).",
            lucky=lucky,
            tries=f"{1 / p_value:.0f}",
            p=p,
        )
    return _(
        "Luck alone would give about {lucky}, and do at least this well {share} of the time (p = {p}).",
        lucky=lucky,
        share=percent(p_value),
        p=p,
    )


def _conclusion(found: Triangle, tasters: int) -> str:
    low, high = map(percent, found.interval)
    if found.right >= found.needed:
        return _(
            "About {share} of such tasters can really tell them apart: somewhere from {low} to {high}. "
            "The test does not say what differs.",
            share=percent(found.share),
            low=low,
            high=high,
        )
    if found.needed > tasters:
        return _(
            "It takes at least three tasters to show anything. This does not mean that they are the same."
        )
    if high == percent(0):
        return _(
            "It would have taken {needed} right. This does not show that they are the same: a few such "
            "tasters may be able to tell them apart.",
            needed=found.needed,
        )
    return _(
        "It would have taken {needed} right. This does not show that they are the same: up to {share} of "
        "such tasters may be able to tell them apart.",
        needed=found.needed,
        share=high,
    )


def _preferences(reveal: Reveal, found: Triangle) -> str | None:
    if len(found.preferences) < 2 or not any(found.preferences.values()):
        return None
    (first, for_first), (second, for_second) = found.preferences.items()
    votes = _(
        "Of those who found it, {for_first} preferred **{first}** and {for_second} preferred **{second}**.",
        for_first=for_first,
        first=plain(reveal.name(first), 60),
        for_second=for_second,
        second=plain(reveal.name(second), 60),
    )
    return votes if found.preference_is_clear else f"{votes} " + _("That could be luck.")


@dataclass
class TriangleTelling(Telling):
    dataset: Picks

    has_ranking = False

    @property
    def figures(self) -> Figures:
        raise Refusal(_("A triangle test ranks nothing."))

    def headline(self) -> str:
        drinks, verdict, reasons = self._story()
        return lines(drinks, f"### 🔺 {verdict}", reasons)

    def outcome(self) -> Highlight:
        drinks, verdict, reasons = self._story()
        return Highlight(_("Triangle test"), verdict, without_markup(lines(drinks, reasons)))

    def _story(self) -> tuple[str, str, str]:
        """The two drinks, the verdict, and the reasons for it."""
        reveal, found = self.reveal, self.reveal.result.triangle
        assert found
        tasters = len(reveal.result.tasters)
        verdict = _("They taste different") if found.right >= found.needed else _("No difference was shown")
        right = ngettext(
            "**{count} of {tasters}** found the odd one.",
            "**{count} of {tasters}** found the odd one.",
            found.right,
            tasters=tasters,
        )
        reasons = lines(
            f"{right} {_by_luck(tasters, found.p_value)}",
            _conclusion(found, tasters),
            _preferences(reveal, found),
            "-# "
            + ngettext(
                "An exact binomial test, one-sided at 5%, of {count} taster.",
                "An exact binomial test, one-sided at 5%, of {count} tasters.",
                tasters,
            ),
        )
        drinks, *others = (drink(reveal, item, 80) for item in reveal.revision.pours)
        if others:
            # TRANSLATORS: the two drinks of a triangle test
            drinks = _("{first} against {second}", first=drinks, second=others[0])
        return drinks, verdict, reasons

    def portrait(self, taster: TasterResult) -> str:
        pick = next(pick for pick in self.dataset.ratings if pick.taster == taster.id)
        outcome = "✅ " + _("You found the odd one.") if pick.found else _("You picked one of the pair.")
        return f"{outcome} " + _("The odd cup held: {name}", name=drink(self.reveal, pick.item, 80))

    def given(self, taster: int | None = None, item: int | None = None) -> list[Given]:
        return []

    def charts(self) -> set[Chart]:
        return set()
