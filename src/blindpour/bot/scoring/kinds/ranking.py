"""The pad for a ranking. A key keeps its position once tapped, so a double tap places no other glass."""

from blindpour.bot import routes
from blindpour.bot.scoring import own_list
from blindpour.bot.scoring.kinds.base import OneAfterAnother, addressed
from blindpour.bot.ui.screen import Button, Part, Row, button, menus, primary, rows
from blindpour.bot.ui.text import lines, plain
from blindpour.languages import _, ngettext, pgettext
from blindpour.languages.formats import ordinal, spans
from blindpour.storage.scoring.marks import Person
from blindpour.storage.scoring.pads import Pad
from blindpour.storage.scoring.scores import keyed_in

MOST_KEYS = 15  # any more glasses go into a menu


def _prompt(pad: Pad, person: Person) -> tuple[str, str]:
    """A heading, and its small print."""
    if not person.waiting:
        return _("All done"), _("You can change your ranking until the reveal.")
    if person.late:
        # TRANSLATORS: asks for its place in their ranking
        return _("Where does glass {glass} go?", glass=person.late[0]), _("It counts once you have said.")
    if not person.groups:
        advice = _("Taste them all first. Then go from best to worst.")
        if pad.flight.plan:
            order = ", ".join(map(str, person.entries))
            advice = _("Taste them in this order: {glasses}. Then go from best to worst.", glasses=order)
        return _("Tap your favourite glass"), advice
    place = ordinal(sum(map(len, person.groups)) + 1)
    # TRANSLATORS: asks which glass. The place is an ordinal, such as "2nd".
    return _("Which comes {place}?", place=place), _("If you stop, the rest share last place.")


def _heading(pad: Pad, person: Person) -> str:
    heading, advice = _prompt(pad, person)
    flight = f"{plain(pad.flight.name, 50)} · " if pad.flight.name else ""
    return f"## {addressed(pad, person, heading)}\n-# {flight}{advice}"


def _so_far(pad: Pad, person: Person) -> str:
    skipped = None
    if person.skipped:
        skipped = "-# " + ngettext(
            "Not tasted: glass {glasses}",
            "Not tasted: glasses {glasses}",
            len(person.skipped),
            glasses=spans(person.skipped),
        )
    if pad.shared:
        done = sum(map(len, person.groups))
        return lines("✓ " + ngettext("{count} glass placed", "{count} glasses placed", done), skipped)
    placed, above = [], 0
    for group in person.groups:
        glasses = ngettext("glass {glasses}", "glasses {glasses}", len(group), glasses=spans(group))
        placed.append(f"**{'=' if len(group) > 1 else ''}{ordinal(above + 1)}** {glasses}")
        above += len(group)
    return lines(" · ".join(placed), skipped)


def _place_above(pad: Pad, place: str, group: list[int]) -> str:
    if pad.shared:
        return place
    if len(group) > 1:
        return _("{place}, above the rest", place=place)
    # TRANSLATORS: a place to choose in a ranking, as in "2nd, above glass 3"
    return _("{place}, above glass {glass}", place=place, glass=group[0])


def _places_for(pad: Pad, person: Person, glass: int) -> list[Row]:
    """A menu of the places that a late glass can take. A key would make it everyone's last."""
    options, above = [], 0
    for at, group in enumerate(person.groups):
        options.append((f"{glass}:{at}", _place_above(pad, ordinal(above + 1), group)))
        above += len(group)
    last = _("With the rest") if person.has_stopped else pgettext("place in a ranking", "Last")
    options.append((f"{glass}:{len(person.groups)}", last))
    # TRANSLATORS: a menu of the places that a glass can take in a ranking
    return menus(routes.PICK_PLACE(pad.flight.id, person.guest), _("Its place"), options)


def _keys(pad: Pad, person: Person) -> list[Row]:
    if person.late:
        return _places_for(pad, person, person.late[0])
    free = sorted([*person.waiting, *person.skipped])
    if len(person.entries) > MOST_KEYS:
        options = [(glass, _("Glass {glass}", glass=glass)) for glass in free]
        return menus(routes.PICK_PLACE(pad.flight.id, person.guest), _("The next best glass"), options)
    keys = []
    for glass in sorted(person.entries):
        route = routes.PLACE(pad.flight.id, person.guest, glass)
        if glass in person.waiting:
            keys.append(primary(str(glass), route))
        else:
            keys.append(button(str(glass) if glass in free else "✓", route))
    return rows(*keys)


def _controls(pad: Pad, person: Person) -> list[Button | None]:
    flight_id, guest, had = pad.flight.id, person.guest, len(person.groups)
    # Step by step, Undo would show a finished ranking to the next person on the phone.
    is_midway = had and person.waiting and not person.late
    can_undo = is_midway or (had and not pad.shared)
    return [
        button(_("Undo"), routes.UNPLACE(flight_id, guest, had, had - 1)) if can_undo else None,
        button(_("Stop here"), routes.STOP_RANKING(flight_id, guest)) if is_midway else None,
        button(pgettext("verb", "Guess"), routes.GUESS(flight_id, guest)) if pad.flight.open_game else None,
        button(_("More"), routes.MORE(flight_id)),
    ]


class RankingLayout(OneAfterAnother):
    def parts(self, person: Person) -> list[Part]:
        pad = self.pad
        if any(entry.on_paper for entry in person.entries.values()):
            return ["📝 " + addressed(pad, person, keyed_in()), rows(*_controls(pad, person))]
        glasses = [(glass, _("Glass {glass}", glass=glass)) for glass in sorted(person.entries)]
        tasted = [option for option in glasses if option[0] not in person.skipped]
        again = button(
            _("Start over"), routes.UNPLACE(pad.flight.id, person.guest, len(person.groups), 0) + "#all"
        )
        return [
            _heading(pad, person),
            _keys(pad, person),
            _so_far(pad, person),
            rows(*_controls(pad, person)),
            menus(routes.NOTE_ON(pad.flight.id, person.guest), _("Write a note on…"), glasses),
            menus(routes.NOT_TASTED(pad.flight.id, person.guest), _("I did not taste…"), tasted),
            # Far from the keys, where no double tap reaches it.
            rows(
                again if person.groups else None, None if person.waiting else own_list.one_more(pad, person)
            ),
        ]
