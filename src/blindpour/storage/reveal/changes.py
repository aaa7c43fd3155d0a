"""What a correction changed in a result: stored as facts, which name glasses and never people."""

from typing import Literal

from msgspec import Struct, json

from blindpour.languages import _, ngettext
from blindpour.languages.formats import and_list

Kind = Literal[
    "voided",
    "restored",
    "left_out",
    "counts_again",
    "renamed",
    "swapped_names",
    "swapped_bottles",
    "ballots",
    "own_scores",
    "best_value",
    "winning_bringers",
    "points",
]


class Change(Struct, frozen=True, omit_defaults=True):
    kind: Kind
    glasses: tuple[int, ...] = ()

    def sentence(self) -> str:
        number, glasses = len(self.glasses), and_list([str(glass) for glass in self.glasses])
        match self.kind:
            case "voided":
                return _("Glass {glass} was voided.", glass=glasses)
            case "restored":
                return _("Glass {glass} was restored.", glass=glasses)
            case "left_out":
                return _("A taster was left out.")
            case "counts_again":
                return _("A taster counts again.")
            case "renamed":
                return ngettext(
                    "Glass {glasses} was renamed.", "Glasses {glasses} were renamed.", number, glasses=glasses
                )
            case "swapped_names":
                return _("Glasses {glasses} have swapped names.", glasses=glasses)
            case "swapped_bottles":
                return _("Glasses {glasses} have swapped bottles.", glasses=glasses)
            case "ballots":
                return _("A paper ballot was added, corrected or taken out.")
            case "own_scores":
                return _("A corrected entrant changes which scores are left out as their tasters' own.")
            case "best_value":
                return _("A corrected name or price changes an award: {award}.", award=_("Best value"))
            case "winning_bringers":
                return _(
                    "A corrected name or price changes an award: {award}.", award=_("Brought the winner")
                )
            case "points":
                return _("New answers change the guessing points.")


def worded(changes: str | None, old_correction: str | None) -> str | None:
    """The sentences for these two columns of `results`."""
    if changes is None:
        return old_correction
    return " ".join(change.sentence() for change in json.decode(changes, type=list[Change]))
