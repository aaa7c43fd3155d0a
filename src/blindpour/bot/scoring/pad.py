"""The private pad's text and controls. A shared phone shows ticks in place of scores."""

from blindpour.bot import routes
from blindpour.bot.scoring import own_list, part_pad, rank_pad, triangle_pad
from blindpour.bot.scoring.keypad import keypad
from blindpour.bot.scoring.turns import first_turn, without_list
from blindpour.bot.ui.screen import Button, Row, Screen, button, menus, primary, rows
from blindpour.bot.ui.text import cut, lines, plain
from blindpour.inference.scale import format_number
from blindpour.storage.scoring import locks
from blindpour.storage.scoring.marks import Person, Serving
from blindpour.storage.scoring.pads import OWNER, Pad
from blindpour.storage.scoring.scores import Turn

_AFTER_A_RESULT = "-# 🎭 A result is already out, so whatever you enter now can be told apart as yours."


def mark(pad: Pad, entry: Serving) -> str:
    if pad.shared and entry.done:
        return "✓"
    if entry.score is not None:
        return format_number(entry.score)
    if entry.unfinished:
        return "unfinished"
    return "skipped" if entry.skipped else "–"


def glass_label(pad: Pad, entry: Serving) -> str:
    return f"Glass {entry.glass}" + (f" · {mark(pad, entry)}" if entry.done or entry.unfinished else "")


def saved_notice(pad: Pad, turn: Turn) -> str:
    person = pad.person(turn.guest)
    entry = person.entries[turn.glass]
    if pad.shared:
        return f"✅ Saved glass {turn.glass} for {plain(person.name)}."
    if entry.skipped:
        return f"✅ Skipped glass {turn.glass}."
    return f"✅ Saved **{mark(pad, entry)}** for glass {turn.glass}."


def _title(pad: Pad, turn: Turn) -> str:
    whose = f"{plain(pad.person(turn.guest).name)}'s turn: glass" if pad.shared else "Glass"
    if pad.flight.plan:
        return f"## {whose} {turn.glass}{own_list.place_in_list(pad.person(turn.guest), turn.glass)}"
    total = f" of {len(pad.glasses)}" if pad.glasses[-1] == len(pad.glasses) and not pad.shared else ""
    return f"## {whose} {turn.glass}{'' if pad.flight.name else total}"


def heading(pad: Pad, turn: Turn) -> str:
    if pad.flight.kind == "parts":
        return lines(_title(pad, turn), part_pad.sheet_status(pad, turn))
    low, high = format_number(pad.flight.low), format_number(pad.flight.high)
    flight = ""
    if pad.flight.name:
        flight = f"{plain(pad.flight.name, 50)} · "
    return f"{_title(pad, turn)}\n-# {flight}{low} is worst, {high} is best"


def visible_score(pad: Pad, turn: Turn) -> float | None:
    return None if pad.shared else pad.person(turn.guest).entries[turn.glass].score


def pad_screen(
    pad: Pad,
    turn: Turn | None,
    notice: str | None = None,
    last: Turn | None = None,
    whole_sheet: bool = False,
) -> Screen:
    """Lay out the pad.

    `turn` is what the keys will score, and None when all is done. `last` is what Undo takes back.
    """
    if turn and turn.glass not in pad.glasses:
        notice = f"⚠️ Glass {turn.glass} is no longer in the {pad.flight.noun}."
        turn = first_turn(pad)
    if turn and turn.glass not in pad.person(turn.guest).entries:
        if not pad.person(turn.guest).entries:
            return Screen(*own_list.invitation(pad, pad.person(turn.guest), notice))
        turn = first_turn(pad)
    if not turn and (waiting := without_list(pad)):
        return Screen(*own_list.invitation(pad, waiting, notice), _phone_menu(pad))
    if not turn and not any(person.entries for person in pad.people):
        return Screen(*own_list.invitation(pad, pad.person(OWNER), notice))
    if not pad.flight.has_scores:
        tasting = next(person for person in pad.people if person.entries)
        return unscored_screen(pad, pad.person(turn.guest) if turn else tasting, notice)
    if turn and last and turn.guest != last.guest:
        return _hand_over(pad, turn, notice, last)
    if turn and not whole_sheet and (number := part_pad.next_part(pad, turn)) is not None:
        return part_screen(pad, turn, number, notice, last)
    known = turn or last
    person = pad.person(known.guest if known else OWNER)
    if turn:
        note = None if pad.shared else person.entries[turn.glass].note
        top = lines(notice, heading(pad, turn), note and f"📝 {plain(note, 1500)}")
    else:
        guessing = " There is time to **Guess**, too." if pad.flight.open_game else ""
        done = f"## {plain(pad.flight.name, 50)}: all done" if pad.flight.name else "## All done"
        which = "a score until you lock it" if pad.flight.can_reveal_to_me else "any score until the reveal"
        top = lines(notice, done, f"You can change {which}.{guessing}")
    jumps = [(entry.glass, glass_label(pad, entry)) for entry in person.entries.values()]
    return Screen(
        lines(top, _AFTER_A_RESULT if pad.flight.anonymous and pad.flight.revision else None),
        _keys(pad, turn) if turn else None,
        rows(_reveal_to_me(pad, turn, last), None if turn else _next_flight(pad)),
        rows(*_controls(pad, person, turn, last)),
        None if turn else rows(own_list.one_more(pad, person)),
        _so_far(pad, person),
        menus(routes.JUMP(pad.flight.id, person.guest), "Go to a glass", jumps),
        None if turn else flight_menu(pad),
        _phone_menu(pad),
    )


def unscored_screen(pad: Pad, person: Person, notice: str | None = None) -> Screen:
    """The pad for a ranking or a triangle test. Each person finishes theirs, and then hands over."""
    layout = rank_pad.ranking_parts if pad.flight.kind == "ranking" else triangle_pad.triangle_parts
    onward = None
    if not person.waiting:
        onward = _next_flight(pad)
        if turn := first_turn(pad):
            name = cut(pad.person(turn.guest).name, 20)
            onward = primary(f"Pass to {name}", routes.GLASS(pad.flight.id, turn.guest, turn.glass))
        elif waiting := without_list(pad):
            onward = primary(f"Pass to {cut(waiting.name, 20)}", routes.OPEN_PAD(pad.flight.id))
    return Screen(notice, *layout(pad, person), rows(onward), _phone_menu(pad))


def part_screen(
    pad: Pad,
    turn: Turn,
    number: int,
    notice: str | None = None,
    last: Turn | None = None,
    within: int | None = None,
) -> Screen:
    warning = _AFTER_A_RESULT if pad.flight.anonymous and pad.flight.revision else None
    return part_pad.step_screen(pad, turn, number, lines(notice, warning, _title(pad, turn)), last, within)


def _next_flight(pad: Pad) -> Button | None:
    flight = pad.flight
    if flight.is_calendar:  # whose next day is not worth waiting for
        return button("All days", routes.DAYS(flight.id))
    return primary("Next flight", routes.NEXT_PAD(flight.id)) if pad.others else None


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


def _keys(pad: Pad, turn: Turn) -> list[Row] | str:
    if pad.person(turn.guest).entries[turn.glass].locked:
        return f"🔒 Locked: **{mark(pad, pad.person(turn.guest).entries[turn.glass])}**"
    if pad.flight.kind == "parts":
        return part_pad.sheet_keys(pad, turn)
    return keypad(turn, pad.flight.scoresheet, visible_score(pad, turn))


def _hand_over(pad: Pad, turn: Turn, notice: str | None, last: Turn) -> Screen:
    """The screen between two people on one phone.

    It has no keys, so that a double tap cannot score for the next person. Its own button is last, where the
    pad that it opens has a menu, so a double tap on it is harmless too.
    """
    flight_id, person = pad.flight.id, pad.person(turn.guest)
    take = primary(f"I'm {cut(person.name, 20)}", routes.GLASS(flight_id, turn.guest, turn.glass))
    may_pass = turn.guest == OWNER and not person.has_begun
    return Screen(
        notice,
        f"## {plain(person.name)}'s turn: glass {turn.glass}\n-# Hand the phone over.",
        f"-# {plain(person.name)} only lends the phone? Say so under **More**." if may_pass else None,
        _phone_menu(pad),
        rows(*_controls(pad, pad.person(last.guest), None, last)),
        rows(take),
    )


def _so_far(pad: Pad, person: Person) -> str | None:
    done = [entry for entry in person.entries.values() if entry.done or entry.unfinished]
    if pad.flight.plan:  # they need to know which glasses to fetch
        done = list(person.entries.values())
    whose = f"{plain(person.name)}'s glasses" if pad.shared else "Yours"
    marks = "\u00a0 ".join(f"`#{entry.glass}`\u00a0**{mark(pad, entry)}**" for entry in done)
    return f"{whose}: {marks}" if done else None


def _controls(pad: Pad, person: Person, turn: Turn | None, last: Turn | None) -> list[Button | None]:
    flight_id = pad.flight.id
    controls: list[Button | None] = []
    if last and pad.edit:
        controls.append(button("Undo", routes.UNDO(flight_id, last.guest, last.glass, pad.edit)))
    if turn and person.entries[turn.glass].locked:
        turn = None
    if turn and person.entries[turn.glass].done:
        controls.append(button("Clear", routes.CLEAR(flight_id, turn.guest, turn.glass)))
    elif turn:
        controls.append(button("Skip", routes.SKIP(flight_id, turn.guest, turn.glass)))
    if (noted := turn or last) and pad.flight.kind == "parts":
        controls.append(part_pad.comment_button("Comment", noted, len(pad.flight.scoresheet.parts) - 1, last))
    elif noted:
        also = last or noted
        controls.append(
            button("Note", routes.ASK_NOTES(flight_id, noted.guest, noted.glass, also.guest, also.glass))
        )
    if pad.flight.open_game:
        controls.append(button("Guess", routes.GUESS(flight_id, person.guest)))
    return [*controls, button("More", routes.MORE(flight_id))]


def flight_menu(pad: Pad) -> list[Row]:
    options = [(other.id, other.name) for other in pad.others if other.state == "open"]
    return menus(routes.PAD_OF_FLIGHT(pad.flight.id), f"Go to another {pad.flight.noun}", options)


def _phone_menu(pad: Pad) -> list[Row]:
    people = [(person.guest, cut(person.name, 60)) for person in pad.people]
    return menus(routes.PASS_PHONE(pad.flight.id), "Pass the phone to…", people) if pad.shared else []
