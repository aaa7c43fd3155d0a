"""The pad for a triangle test. It knows the codes on a taster's cups, and never what is in them."""

from blindpour.bot import routes
from blindpour.bot.scoring.kinds.base import OneAfterAnother
from blindpour.bot.ui.screen import Part, button, primary, rows
from blindpour.bot.ui.text import cut, plain
from blindpour.storage.scoring.marks import Person
from blindpour.storage.scoring.pads import Pad

_ADVICE = "Fetch these cups from the pourer, and taste them from left to right. If you cannot tell, guess."


def _preference(pad: Pad, person: Person, pick: int) -> list[Part]:
    keys = []
    for prefers_pick, label in {True: "The odd one", False: "The other two"}.items():
        style = primary if person.cups.prefers_pick == prefers_pick and not pad.shared else button
        keys.append(style(label, routes.PREFER_CUP(pad.flight.id, person.guest, pick, prefers_pick)))
    saved = "your pick" if pad.shared else f"cup **{pick}**"
    if person.cups.prefers_pick is None:
        return [f"✅ Saved {saved}. If you like: which do you prefer?", rows(*keys)]
    return [f"✅ Saved {saved} and your preference. You can change both until the reveal.", rows(*keys)]


class TriangleLayout(OneAfterAnother):
    def parts(self, person: Person) -> list[Part]:
        pad = self.pad
        flight_id, cups = pad.flight.id, person.cups
        whose = f"{plain(person.name)}: " if pad.shared else ""
        more = button("More", routes.MORE(flight_id))
        if not cups.codes:
            label = f"Get {cut(person.name, 20)}'s cups" if pad.shared else "Get my cups"
            # The button is where the pad that it opens has no key, so a double tap picks nothing.
            return [
                f"## {whose}Find the odd one out\n"
                "You get three coded cups. Two hold the same, and one does not.",
                rows(more),
                rows(primary(label, routes.GET_CUPS(flight_id, person.guest))),
            ]
        keys = []
        for code in cups.codes:
            style = primary if code == cups.pick and not pad.shared else button
            keys.append(style(str(code), routes.PICK_CUP(flight_id, person.guest, code)))
        parts: list[Part] = [f"## {whose}Which cup is the odd one?\n-# {_ADVICE}", rows(*keys)]
        if cups.pick:
            parts += _preference(pad, person, cups.pick)
        return [*parts, rows(more)]
