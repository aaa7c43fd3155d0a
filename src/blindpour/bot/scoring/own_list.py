"""The pad under a plan: before a person has their list, and once they are through it."""

from blindpour.bot import routes
from blindpour.bot.ui.screen import Button, Part, button, primary, rows
from blindpour.bot.ui.text import cut, lines, plain
from blindpour.languages import _
from blindpour.storage.scoring.marks import Person
from blindpour.storage.scoring.pads import Pad


def _offer(pad: Pad) -> str:
    flight = pad.flight
    if flight.plan == "flights":
        return _(
            "The host has given out flights, and you have none yet. You get the one that most needs you."
        )
    if flight.share and flight.share < len(pad.glasses):
        return _(
            "You taste {share} of the {total} glasses, in an order of your own.",
            share=flight.share,
            total=len(pad.glasses),
        )
    return _("Everyone tastes in an order of their own, so that no glass is always first.")


def invitation(pad: Pad, person: Person, notice: str | None) -> list[Part]:
    """Offer a person their list of glasses.

    It takes a tap, or everyone who only had a look would hold glasses that nobody scores.
    """
    flight = pad.flight
    title = _("{name}'s glasses", name=plain(person.name)) if pad.shared else _("Your glasses")
    heading = lines(notice, f"## {title}", flight.name and f"-# {plain(flight.name, 50)}")
    more = button(_("More"), routes.MORE(flight.id))
    if not person.awaits_list:
        onward = primary(_("Next flight"), routes.NEXT_PAD(flight.id)) if pad.others else None
        return [lines(heading, _("The host has given this flight to others.")), rows(onward, more)]
    label = _("Get {name}'s glasses", name=cut(person.name, 20)) if pad.shared else _("Get my glasses")
    ask = primary(label, routes.GET_LIST(flight.id, person.guest))
    # The button is last, where the pad that it opens has no key, so a double tap scores nothing.
    return [lines(heading, _offer(pad)), rows(more, ask)]


def one_more(pad: Pad, person: Person) -> Button | None:
    """The button with which someone who is through their share stands in for those who left."""
    if not pad.flight.plan or not 0 < len(person.entries) < len(pad.glasses):
        return None
    # TRANSLATORS: one more glass
    label = _("One more for {name}", name=cut(person.name, 20)) if pad.shared else _("One more glass")
    return button(label, routes.ONE_MORE(pad.flight.id, person.guest, len(person.entries)))
