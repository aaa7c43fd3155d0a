"""What a kind of scoresheet must provide for its pad, and the controls that all pads share."""

from abc import ABC, abstractmethod
from dataclasses import dataclass
from sqlite3 import Connection

from blindpour.bot import routes
from blindpour.bot.scoring.turns import first_turn, without_list
from blindpour.bot.ui.screen import Button, Part, Row, Screen, button, menus, primary, rows
from blindpour.bot.ui.text import cut, plain
from blindpour.languages import _
from blindpour.languages.formats import labelled
from blindpour.refusal import Unchanged
from blindpour.storage.scoring.marks import Person
from blindpour.storage.scoring.pads import Pad
from blindpour.storage.scoring.scores import Turn
from blindpour.storage.tasting.tasters import Member


@dataclass
class Layout(ABC):
    pad: Pad

    @abstractmethod
    def screen(self, turn: Turn | None, notice: str | None, last: Turn | None) -> Screen:
        """The pad at a glass that is on its person's list, or with no turn when all is done."""

    @abstractmethod
    def resumed(self, holder: int, turn: Turn, notice: str | None) -> Screen:
        """A shared phone's pad when its holder comes back to it, and this turn is the next."""

    @abstractmethod
    def save_typed(self, db: Connection, member: Member, turn: Turn, typed: str, note: str | None) -> Pad:
        """Store what was typed after `/score`."""

    @abstractmethod
    def suggest(self, typed: str) -> list[str]:
        """What `/score` offers while they type."""


class OneAfterAnother(Layout):
    """A pad on which each person deals with all their glasses, and then hands the phone over."""

    @abstractmethod
    def parts(self, person: Person) -> list[Part]:
        """One person's heading and keys."""

    def screen(self, turn: Turn | None, notice: str | None, last: Turn | None) -> Screen:
        pad = self.pad
        person = pad.person(turn.guest) if turn else next(one for one in pad.people if one.entries)
        onward = None if person.waiting else self._onward()
        return Screen(notice, *self.parts(person), rows(onward), phone_menu(pad))

    def resumed(self, holder: int, turn: Turn, notice: str | None) -> Screen:
        theirs = (Turn(turn.flight_id, holder, glass) for glass in self.pad.person(holder).entries)
        return self.screen(next(theirs, turn), notice, None)

    def _onward(self) -> Button | None:
        pad = self.pad
        if turn := first_turn(pad):
            person, route = pad.person(turn.guest), routes.GLASS(pad.flight.id, turn.guest, turn.glass)
        elif waiting := without_list(pad):
            person, route = waiting, routes.OPEN_PAD(pad.flight.id)
        else:
            return next_flight(pad)
        # TRANSLATORS: a button: pass the phone to the next person
        return primary(_("Pass to {name}", name=cut(person.name, 20)), route)

    def save_typed(self, db: Connection, member: Member, turn: Turn, typed: str, note: str | None) -> Pad:
        raise Unchanged(_("This tasting takes no scores. Tap **Score** on its board."))

    def suggest(self, typed: str) -> list[str]:
        return []


def addressed(pad: Pad, person: Person, heading: str) -> str:
    """A heading, which on a shared phone says whom it is for."""
    return labelled(plain(person.name), heading) if pad.shared else heading


def next_flight(pad: Pad) -> Button | None:
    flight = pad.flight
    if flight.is_calendar:  # whose next day is not worth waiting for
        return button(_("All days"), routes.DAYS(flight.id))
    return primary(_("Next flight"), routes.NEXT_PAD(flight.id)) if pad.others else None


def flight_menu(pad: Pad) -> list[Row]:
    options = [(other.id, other.name) for other in pad.others if other.state == "open"]
    prompt = _("Go to a day") if pad.flight.is_calendar else _("Go to another flight")
    return menus(routes.PAD_OF_FLIGHT(pad.flight.id), prompt, options)


def phone_menu(pad: Pad) -> list[Row]:
    people = [(person.guest, cut(person.name, 60)) for person in pad.people]
    return menus(routes.PASS_PHONE(pad.flight.id), _("Pass the phone to…"), people) if pad.shared else []
