"""The pad for a triangle test. It knows the codes on a taster's cups, and never what is in them."""

from blindpour.bot import routes
from blindpour.bot.scoring.kinds.base import OneAfterAnother, addressed
from blindpour.bot.ui.screen import Part, button, primary, rows
from blindpour.bot.ui.text import cut, lines
from blindpour.languages import _
from blindpour.storage.scoring.marks import Person
from blindpour.storage.scoring.pads import Pad


def _preference(pad: Pad, person: Person, pick: int) -> list[Part]:
    keys = []
    # TRANSLATORS: which of three cups they prefer
    for prefers_pick, label in {True: _("The odd one"), False: _("The other two")}.items():
        style = primary if person.cups.prefers_pick == prefers_pick and not pad.shared else button
        keys.append(style(label, routes.PREFER_CUP(pad.flight.id, person.guest, pick, prefers_pick)))
    saved = _("Saved your pick.") if pad.shared else _("Saved cup **{code}**.", code=pick)
    if person.cups.prefers_pick is None:
        onward = _("If you like: which do you prefer?")
    else:
        onward = _("Your preference is saved too. You can change both until the reveal.")
    return [f"✅ {saved} {onward}", rows(*keys)]


class TriangleLayout(OneAfterAnother):
    def parts(self, person: Person) -> list[Part]:
        pad = self.pad
        flight_id, cups = pad.flight.id, person.cups
        more = button(_("More"), routes.MORE(flight_id))
        if not cups.codes:
            label = _("Get {name}'s cups", name=cut(person.name, 20)) if pad.shared else _("Get my cups")
            # The button is where the pad that it opens has no key, so a double tap picks nothing.
            return [
                lines(
                    "## " + addressed(pad, person, _("Find the odd one out")),
                    _("You get three coded cups. Two hold the same, and one does not."),
                ),
                rows(more),
                rows(primary(label, routes.GET_CUPS(flight_id, person.guest))),
            ]
        keys = []
        for code in cups.codes:
            style = primary if code == cups.pick and not pad.shared else button
            keys.append(style(str(code), routes.PICK_CUP(flight_id, person.guest, code)))
        heading = addressed(pad, person, _("Which cup is the odd one?"))
        advice = _(
            "Fetch these cups from the pourer, and taste them from left to right. If you cannot tell, guess."
        )
        parts: list[Part] = [lines(f"## {heading}", f"-# {advice}"), rows(*keys)]
        if cups.pick:
            parts += _preference(pad, person, cups.pick)
        return [*parts, rows(more)]
