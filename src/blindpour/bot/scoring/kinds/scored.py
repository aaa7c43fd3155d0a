"""The pad that scores glass by glass. A shared phone shows ticks in place of scores."""

import math
from abc import abstractmethod
from sqlite3 import Connection

from blindpour.bot import routes
from blindpour.bot.scoring import own_list
from blindpour.bot.scoring.keypad import keypad, score_keys
from blindpour.bot.scoring.kinds.base import Layout, flight_menu, next_flight, phone_menu
from blindpour.bot.ui.screen import MENU_OPTIONS, Button, Part, Row, Screen, button, menus, primary, rows
from blindpour.bot.ui.text import cut, lines, plain
from blindpour.inference.scale import format_number
from blindpour.storage.scoring import locks, scores
from blindpour.storage.scoring.marks import Person, Serving
from blindpour.storage.scoring.pads import OWNER, Pad
from blindpour.storage.scoring.scores import Turn
from blindpour.storage.tasting.tasters import Member

_AFTER_A_RESULT = "-# 🎭 A result is already out, so whatever you enter now can be told apart as yours."


class GlassByGlass(Layout):
    @abstractmethod
    def guidance(self, turn: Turn) -> str:
        """What stands under the glass's title."""

    @abstractmethod
    def keys(self, turn: Turn) -> list[Row]:
        """The keys that score the glass."""

    @abstractmethod
    def note_button(self, turn: Turn, last: Turn | None) -> Button:
        """The button for writing about this glass and the one just scored."""

    @property
    def unmasking(self) -> str | None:
        return _AFTER_A_RESULT if self.pad.flight.anonymous and self.pad.flight.revision else None

    def screen(self, turn: Turn | None, notice: str | None, last: Turn | None) -> Screen:
        if turn and last and turn.guest != last.guest:
            return self._hand_over(turn, notice, last.guest, last)
        return self.glass_screen(turn, notice, last)

    def resumed(self, holder: int, turn: Turn, notice: str | None) -> Screen:
        if turn.guest != holder:
            return self._hand_over(turn, notice, holder, None)
        return self.glass_screen(turn, notice, None)

    def glass_screen(self, turn: Turn | None, notice: str | None, last: Turn | None) -> Screen:
        pad, known = self.pad, turn or last
        keys: Part = None
        person = pad.person(known.guest if known else OWNER)
        if turn:
            entry = person.entries[turn.glass]
            note = None if pad.shared else entry.note
            top = lines(notice, title(pad, turn), self.guidance(turn), note and f"📝 {plain(note, 1500)}")
            keys = f"🔒 Locked: **{mark(pad, entry)}**" if entry.locked else self.keys(turn)
        else:
            guessing = " There is time to **Guess**, too." if pad.flight.open_game else ""
            done = f"## {plain(pad.flight.name, 50)}: all done" if pad.flight.name else "## All done"
            which = (
                "a score until you lock it" if pad.flight.can_reveal_to_me else "any score until the reveal"
            )
            top = lines(notice, done, f"You can change {which}.{guessing}")
        jumps = [(entry.glass, glass_label(pad, entry)) for entry in person.entries.values()]
        return Screen(
            lines(top, self.unmasking),
            keys,
            rows(_reveal_to_me(pad, turn, last), None if turn else next_flight(pad)),
            rows(*self._controls(person, turn, last)),
            None if turn else rows(own_list.one_more(pad, person)),
            _so_far(pad, person),
            menus(routes.JUMP(pad.flight.id, person.guest), "Go to a glass", jumps),
            None if turn else flight_menu(pad),
            phone_menu(pad),
        )

    def _hand_over(self, turn: Turn, notice: str | None, holder: int, last: Turn | None) -> Screen:
        """The screen between two people on one phone.

        It has no keys, so that a double tap cannot score for the next person. Its own button is last,
        where the pad that it opens has a menu, so a double tap on it is harmless too.
        """
        pad = self.pad
        flight_id, person = pad.flight.id, pad.person(turn.guest)
        take = primary(f"I'm {cut(person.name, 20)}", routes.GLASS(flight_id, turn.guest, turn.glass))
        may_pass = turn.guest == OWNER and not person.has_begun
        return Screen(
            notice,
            f"## {plain(person.name)}'s turn: glass {turn.glass}\n-# Hand the phone over.",
            f"-# {plain(person.name)} only lends the phone? Say so under **More**." if may_pass else None,
            phone_menu(pad),
            rows(*self._controls(pad.person(holder), None, last)),
            rows(take),
        )

    def _controls(self, person: Person, turn: Turn | None, last: Turn | None) -> list[Button]:
        pad, flight_id = self.pad, self.pad.flight.id
        controls = []
        if last and pad.edit:
            controls.append(button("Undo", routes.UNDO(flight_id, last.guest, last.glass, pad.edit)))
        if turn and person.entries[turn.glass].locked:
            turn = None
        if turn and person.entries[turn.glass].done:
            controls.append(button("Clear", routes.CLEAR(flight_id, turn.guest, turn.glass)))
        elif turn:
            controls.append(button("Skip", routes.SKIP(flight_id, turn.guest, turn.glass)))
        if noted := turn or last:
            controls.append(self.note_button(noted, last))
        if pad.flight.open_game:
            controls.append(button("Guess", routes.GUESS(flight_id, person.guest)))
        return [*controls, button("More", routes.MORE(flight_id))]


class OneScoreLayout(GlassByGlass):
    def guidance(self, turn: Turn) -> str:
        flight = self.pad.flight
        name = f"{plain(flight.name, 50)} · " if flight.name else ""
        return (
            f"-# {name}{format_number(flight.scale.low)} is worst, {format_number(flight.scale.high)} is best"
        )

    def keys(self, turn: Turn) -> list[Row]:
        flight = self.pad.flight
        return keypad(turn, flight.scale, flight.scoresheet.stamp, self._visible_score(turn))

    def range_screen(self, turn: Turn, points: list[float]) -> Screen:
        """The second tap on a scale that is too fine for one."""
        return Screen(
            lines(title(self.pad, turn), self.guidance(turn)),
            score_keys(turn, points, self._visible_score(turn), self.pad.flight.scoresheet.stamp),
            rows(button("Back", routes.GLASS(turn.flight_id, turn.guest, turn.glass))),
        )

    def note_button(self, turn: Turn, last: Turn | None) -> Button:
        also = last or turn
        return button(
            "Note", routes.ASK_NOTES(turn.flight_id, turn.guest, turn.glass, also.guest, also.glass)
        )

    def save_typed(self, db: Connection, member: Member, turn: Turn, typed: str, note: str | None) -> Pad:
        return scores.save(db, member, turn, self.pad.flight.scale.parse_score(typed), note)

    def suggest(self, typed: str) -> list[str]:
        start = typed.strip().replace(",", ".")
        points = [
            point for point in map(format_number, self.pad.flight.scale.points) if point.startswith(start)
        ]
        # With nothing typed, span the whole scale.
        return points if start else points[:: math.ceil(len(points) / MENU_OPTIONS)]

    def _visible_score(self, turn: Turn) -> float | None:
        return None if self.pad.shared else self.pad.person(turn.guest).entries[turn.glass].score


def mark(pad: Pad, entry: Serving) -> str:
    if entry.on_paper:
        return "on paper"
    if pad.shared and entry.done:
        return "✓"
    if entry.score is not None:
        return format_number(entry.score)
    if entry.unfinished:
        return "unfinished"
    return "skipped" if entry.skipped else "–"


def glass_label(pad: Pad, entry: Serving) -> str:
    return f"Glass {entry.glass}" + (f" · {mark(pad, entry)}" if entry.done or entry.unfinished else "")


def title(pad: Pad, turn: Turn) -> str:
    whose = f"{plain(pad.person(turn.guest).name)}'s turn: glass" if pad.shared else "Glass"
    if pad.flight.plan:
        return f"## {whose} {turn.glass}{own_list.place_in_list(pad.person(turn.guest), turn.glass)}"
    total = f" of {len(pad.glasses)}" if pad.glasses[-1] == len(pad.glasses) and not pad.shared else ""
    return f"## {whose} {turn.glass}{'' if pad.flight.name else total}"


def _reveal_to_me(pad: Pad, turn: Turn | None, last: Turn | None) -> Button | None:
    """The Reveal to me button: for the glass just scored or at hand, and when all is done for any."""
    if not pad.flight.can_reveal_to_me:
        return None
    if not turn:
        return primary("Reveal to me", routes.PICK_TO_LOCK(pad.flight.id))
    for known in filter(None, (last, turn)):
        if locks.can_lock(pad, known.glass):
            return button(f"Reveal glass {known.glass} to me", routes.ASK_LOCK(pad.flight.id, known.glass))
    return None


def _so_far(pad: Pad, person: Person) -> str | None:
    done = [entry for entry in person.entries.values() if entry.done or entry.unfinished]
    if pad.flight.plan:  # they need to know which glasses to fetch
        done = list(person.entries.values())
    whose = f"{plain(person.name)}'s glasses" if pad.shared else "Yours"
    marks = "\u00a0 ".join(f"`#{entry.glass}`\u00a0**{mark(pad, entry)}**" for entry in done)
    return f"{whose}: {marks}" if done else None
