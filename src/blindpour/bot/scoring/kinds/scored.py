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
from blindpour.inference.scale import Scale
from blindpour.languages import _, local_number, pgettext
from blindpour.languages.formats import number
from blindpour.storage.scoring import locks, scores
from blindpour.storage.scoring.marks import Person, Serving
from blindpour.storage.scoring.pads import OWNER, Pad
from blindpour.storage.scoring.scores import Turn
from blindpour.storage.tasting.flights import Flight
from blindpour.storage.tasting.tasters import Member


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
        if not (self.pad.flight.anonymous and self.pad.flight.revision):
            return None
        return "-# 🎭 " + _("A result is already out, so whatever you enter now can be told apart as yours.")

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
            guidance = f"📝 {scores.keyed_in()}" if entry.on_paper else self.guidance(turn)
            top = lines(notice, title(pad, turn), guidance, note and f"📝 {plain(note, 1500)}")
            keys = None if entry.is_fixed else self.keys(turn)
            if entry.locked:
                keys = "🔒 " + _("Locked: **{score}**", score=mark(pad, entry))
        else:
            top = lines(notice, _all_done(pad.flight))
        jumps = [(entry.glass, glass_label(pad, entry)) for entry in person.entries.values()]
        return Screen(
            lines(top, self.unmasking),
            keys,
            rows(_reveal_to_me(pad, turn, last), None if turn else next_flight(pad)),
            rows(*self._controls(person, turn, last)),
            None if turn else rows(own_list.one_more(pad, person)),
            _so_far(pad, person),
            menus(routes.JUMP(pad.flight.id, person.guest), _("Go to a glass"), jumps),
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
        take = primary(
            _("I'm {name}", name=cut(person.name, 20)), routes.GLASS(flight_id, turn.guest, turn.glass)
        )
        name = plain(person.name)
        may_pass = turn.guest == OWNER and not person.has_begun
        return Screen(
            notice,
            lines(
                "## " + _("{name}'s turn: glass {glass}", name=name, glass=turn.glass),
                "-# " + _("Hand the phone over."),
            ),
            "-# " + _("{name} only lends the phone? Say so under **More**.", name=name) if may_pass else None,
            phone_menu(pad),
            rows(*self._controls(pad.person(holder), None, last)),
            rows(take),
        )

    def _controls(self, person: Person, turn: Turn | None, last: Turn | None) -> list[Button]:
        pad, flight_id = self.pad, self.pad.flight.id
        controls = []
        if last and pad.edit:
            controls.append(button(_("Undo"), routes.UNDO(flight_id, last.guest, last.glass, pad.edit)))
        if turn and person.entries[turn.glass].is_fixed:
            turn = None
        if turn and person.entries[turn.glass].done:
            # TRANSLATORS: a button that takes a glass's score away
            controls.append(button(_("Clear"), routes.CLEAR(flight_id, turn.guest, turn.glass)))
        elif turn:
            controls.append(button(_("Skip"), routes.SKIP(flight_id, turn.guest, turn.glass)))
        if noted := turn or last:
            controls.append(self.note_button(noted, last))
        if pad.flight.open_game:
            controls.append(button(pgettext("verb", "Guess"), routes.GUESS(flight_id, person.guest)))
        return [*controls, button(_("More"), routes.MORE(flight_id))]


class OneScoreLayout(GlassByGlass):
    def guidance(self, turn: Turn) -> str:
        flight = self.pad.flight
        name = f"{plain(flight.name, 50)} · " if flight.name else ""
        return f"-# {name}{scale_ends(flight.scale)}"

    def keys(self, turn: Turn) -> list[Row]:
        flight = self.pad.flight
        return keypad(turn, flight.scale, flight.scoresheet.stamp, self._visible_score(turn))

    def range_screen(self, turn: Turn, points: list[float]) -> Screen:
        """The second tap on a scale that is too fine for one."""
        return Screen(
            lines(title(self.pad, turn), self.guidance(turn)),
            score_keys(turn, points, self._visible_score(turn), self.pad.flight.scoresheet.stamp),
            rows(button(_("Back"), routes.GLASS(turn.flight_id, turn.guest, turn.glass))),
        )

    def note_button(self, turn: Turn, last: Turn | None) -> Button:
        also = last or turn
        ask = routes.ASK_NOTES(turn.flight_id, turn.guest, turn.glass, also.guest, also.glass)
        # TRANSLATORS: a tasting note in words, and not a score
        return button(_("Note"), ask)

    def save_typed(self, db: Connection, member: Member, turn: Turn, typed: str, note: str | None) -> Pad:
        return scores.save(db, member, turn, self.pad.flight.scale.parse_score(typed), note)

    def suggest(self, typed: str) -> list[str]:
        start = local_number(typed.strip().replace(",", "."))
        points = [point for point in map(number, self.pad.flight.scale.points) if point.startswith(start)]
        # With nothing typed, span the whole scale.
        return points if start else points[:: math.ceil(len(points) / MENU_OPTIONS)]

    def _visible_score(self, turn: Turn) -> float | None:
        return None if self.pad.shared else self.pad.person(turn.guest).entries[turn.glass].score


def scale_ends(scale: Scale) -> str:
    return _("{low} is worst, {high} is best", low=number(scale.low), high=number(scale.high))


def mark(pad: Pad, entry: Serving) -> str:
    if entry.on_paper:
        return pgettext("in place of a glass's score", "on paper")
    if pad.shared and entry.done:
        return "✓"
    if entry.score is not None:
        return number(entry.score)
    if entry.unfinished:
        return pgettext("in place of a glass's score", "unfinished")
    return pgettext("in place of a glass's score", "skipped") if entry.skipped else "–"


def glass_label(pad: Pad, entry: Serving) -> str:
    label = _("Glass {glass}", glass=entry.glass)
    return f"{label} · {mark(pad, entry)}" if entry.done or entry.unfinished else label


def title(pad: Pad, turn: Turn) -> str:
    person, total = pad.person(turn.guest), len(pad.glasses)
    if pad.shared:
        heading = _("{name}'s turn: glass {glass}", name=plain(person.name), glass=turn.glass)
    elif pad.flight.plan or pad.flight.name or pad.glasses[-1] != total:
        heading = _("Glass {glass}", glass=turn.glass)
    else:
        heading = _("Glass {glass} of {total}", glass=turn.glass, total=total)
    if pad.flight.plan:
        place = list(person.entries).index(turn.glass) + 1
        heading += " (" + _("{number} of {total}", number=place, total=len(person.entries)) + ")"
    return f"## {heading}"


def _all_done(flight: Flight) -> str:
    heading = _("{flight}: all done", flight=plain(flight.name, 50)) if flight.name else _("All done")
    if flight.can_reveal_to_me:
        advice = _("You can change a score until you lock it.")
    else:
        advice = _("You can change any score until the reveal.")
    if flight.open_game:
        advice += " " + _("There is time to **Guess**, too.")
    return lines(f"## {heading}", advice)


def _reveal_to_me(pad: Pad, turn: Turn | None, last: Turn | None) -> Button | None:
    """The Reveal to me button: for the glass just scored or at hand, and when all is done for any."""
    if not pad.flight.can_reveal_to_me:
        return None
    if not turn:
        # TRANSLATORS: a button: lock your score for a glass, and see privately what it was
        return primary(_("Reveal to me"), routes.PICK_TO_LOCK(pad.flight.id))
    for known in filter(None, (last, turn)):
        if locks.can_lock(pad, known.glass):
            return button(
                _("Reveal glass {glass} to me", glass=known.glass),
                routes.ASK_LOCK(pad.flight.id, known.glass),
            )
    return None


def _so_far(pad: Pad, person: Person) -> str | None:
    done = [entry for entry in person.entries.values() if entry.done or entry.unfinished]
    if pad.flight.plan:  # they need to know which glasses to fetch
        done = list(person.entries.values())
    if not done:
        return None
    marks = "\u00a0 ".join(f"`#{entry.glass}`\u00a0**{mark(pad, entry)}**" for entry in done)
    if pad.shared:
        return _("{name}'s glasses: {scores}", name=plain(person.name), scores=marks)
    return _("Yours: {scores}", scores=marks)
