"""The pad for a ranking. A key keeps its position once tapped, so a double tap places no other glass."""

from blindpour.bot import routes
from blindpour.bot.scoring import own_list
from blindpour.bot.scoring.kinds.base import OneAfterAnother
from blindpour.bot.ui.screen import Button, Part, Row, button, menus, primary, rows
from blindpour.bot.ui.text import count, glass_list, lines, plain
from blindpour.languages.formats import ordinal
from blindpour.storage.scoring.marks import Person
from blindpour.storage.scoring.pads import Pad

MOST_KEYS = 15  # any more glasses go into a menu


def _heading(pad: Pad, person: Person) -> str:
    whose = f"{plain(person.name)}: " if pad.shared else ""
    flight = f"{plain(pad.flight.name, 50)} · " if pad.flight.name else ""
    if not person.waiting:
        return f"## {whose}All done\n-# {flight}You can change your ranking until the reveal."
    if person.late:
        return f"## {whose}Where does glass {person.late[0]} go?\n-# {flight}It counts once you have said."
    if not person.groups:
        order = ", ".join(map(str, person.entries))
        taste = f"Taste them in this order: {order}." if pad.flight.plan else "Taste them all first."
        return f"## {whose}Tap your favourite glass\n-# {flight}{taste} Then go from best to worst."
    place = ordinal(sum(map(len, person.groups)) + 1)
    return f"## {whose}Which comes {place}?\n-# {flight}If you stop, the rest share last place."


def _so_far(pad: Pad, person: Person) -> str:
    skipped = f"-# Not tasted: {glass_list(person.skipped)}" if person.skipped else None
    if pad.shared:
        return lines(f"✓ {count(sum(map(len, person.groups)), 'glass', 'glasses')} placed", skipped)
    placed, above = [], 0
    for group in person.groups:
        placed.append(f"**{'=' if len(group) > 1 else ''}{ordinal(above + 1)}** {glass_list(group)}")
        above += len(group)
    return lines(" · ".join(placed), skipped)


def _places_for(pad: Pad, person: Person, glass: int) -> list[Row]:
    """A menu of the places that a late glass can take. A key would make it everyone's last."""
    options, above = [], 0
    for at, group in enumerate(person.groups):
        whom = "" if pad.shared else f", above {'the rest' if len(group) > 1 else glass_list(group)}"
        options.append((f"{glass}:{at}", f"{ordinal(above + 1)}{whom}"))
        above += len(group)
    options.append((f"{glass}:{len(person.groups)}", "With the rest" if person.has_stopped else "Last"))
    return menus(routes.PICK_PLACE(pad.flight.id, person.guest), "Its place", options)


def _keys(pad: Pad, person: Person) -> list[Row]:
    if person.late:
        return _places_for(pad, person, person.late[0])
    free = sorted([*person.waiting, *person.skipped])
    if len(person.entries) > MOST_KEYS:
        options = [(glass, f"Glass {glass}") for glass in free]
        return menus(routes.PICK_PLACE(pad.flight.id, person.guest), "The next best glass", options)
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
        button("Undo", routes.UNPLACE(flight_id, guest, had, had - 1)) if can_undo else None,
        button("Stop here", routes.STOP_RANKING(flight_id, guest)) if is_midway else None,
        button("Guess", routes.GUESS(flight_id, guest)) if pad.flight.open_game else None,
        button("More", routes.MORE(flight_id)),
    ]


class RankingLayout(OneAfterAnother):
    def parts(self, person: Person) -> list[Part]:
        pad = self.pad
        glasses = [(glass, f"Glass {glass}") for glass in sorted(person.entries)]
        tasted = [option for option in glasses if option[0] not in person.skipped]
        again = button(
            "Start over", routes.UNPLACE(pad.flight.id, person.guest, len(person.groups), 0) + "#all"
        )
        return [
            _heading(pad, person),
            _keys(pad, person),
            _so_far(pad, person),
            rows(*_controls(pad, person)),
            menus(routes.NOTE_ON(pad.flight.id, person.guest), "Write a note on…", glasses),
            menus(routes.NOT_TASTED(pad.flight.id, person.guest), "I did not taste…", tasted),
            # Far from the keys, where no double tap reaches it.
            rows(
                again if person.groups else None, None if person.waiting else own_list.one_more(pad, person)
            ),
        ]
