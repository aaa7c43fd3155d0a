"""The pad for a scoresheet in parts: a step for each part, and a glass's whole sheet."""

from discord import ButtonStyle

from blindpour.bot import routes
from blindpour.bot.scoring.keypad import grid, range_label, without_lone_top
from blindpour.bot.ui.screen import Button, Row, Screen, button, primary, rows
from blindpour.bot.ui.text import glass_list, lines, plain
from blindpour.inference.scale import Scale, format_number
from blindpour.storage.scoring.marks import Person, Serving
from blindpour.storage.scoring.pads import Pad
from blindpour.storage.scoring.scores import Turn

MOST_KEYS = 26  # 0 to 25 in one tap, which is all that a message's 40 components leave
_RANGE = 10  # keys behind each first tap, for a finer part


def _entry(pad: Pad, turn: Turn) -> Serving:
    return pad.person(turn.guest).entries[turn.glass]


def next_part(pad: Pad, turn: Turn) -> int | None:
    """The first part that the glass lacks, unless it is done or skipped."""
    entry = _entry(pad, turn)
    if entry.done or pad.flight.kind != "parts":
        return None
    return next((part for part in range(len(pad.flight.scoresheet.parts)) if part not in entry.parts), None)


def ranges(scale: Scale) -> list[list[float]]:
    points = scale.points
    groups = [points[start : start + _RANGE] for start in range(0, len(points), _RANGE)]
    return without_lone_top(groups)


def _keys(pad: Pad, turn: Turn, number: int, within: int | None) -> list[Row]:
    sheet, entry = pad.flight.scoresheet, _entry(pad, turn)
    scale, place = sheet.parts[number].scale, (turn.flight_id, turn.guest, turn.glass, number)
    points, groups = scale.points, ranges(scale)
    keys = []
    if within is not None and within in range(len(groups)):
        points = groups[within]
    elif len(points) > MOST_KEYS:
        for index, group in enumerate(groups):
            keys.append(primary(range_label(group), routes.PART_RANGE(*place, index)))
        return rows(*keys, width=3)
    for point in points:
        is_given = not pad.shared and entry.parts.get(number) == point
        tap = routes.SCORE_PART(*place, point, entry.score is not None, sheet.stamp)
        keys.append(
            button(format_number(point), tap, ButtonStyle.success if is_given else ButtonStyle.primary)
        )
    return grid(keys)


def _running_total(pad: Pad, entry: Serving) -> str | None:
    parts = pad.flight.scoresheet.parts
    if pad.shared or not entry.parts:
        return None
    given = [f"{plain(parts[part].name)}\u00a0{format_number(value)}" for part, value in entry.parts.items()]
    total = format_number(round(sum(entry.parts.values()), 6))
    most = format_number(round(sum(parts[part].scale.high for part in entry.parts), 6))
    return f"{'Total' if entry.done else 'So far'} **{total}** of {most}\n-# {' · '.join(given)}"


def unfinished_warning(pad: Pad, person: Person, turn: Turn | None) -> str | None:
    """Warn of the sheets that a person began and left."""
    at_hand = turn.glass if turn else None
    left = [glass for glass, entry in person.entries.items() if entry.unfinished and glass != at_hand]
    if not left:
        return None
    return f"⚠️ Unfinished: {glass_list(left)}. A sheet counts only when every part is in."


def comment_button(label: str, turn: Turn, number: int, last: Turn | None) -> Button:
    """The button for comments. Its form also reaches the glass just finished, which the pad has left."""
    last_glass = last.glass if last and last.guest == turn.guest else turn.glass
    return button(label, routes.ASK_COMMENTS(turn.flight_id, turn.guest, turn.glass, number, last_glass))


def step_screen(
    pad: Pad, turn: Turn, number: int, top: str, last: Turn | None = None, within: int | None = None
) -> Screen:
    """The pad for one part.

    `top` ends with the glass's heading. `within` is the range that a first tap chose.
    """
    parts, entry = pad.flight.scoresheet.parts, _entry(pad, turn)
    part, place = parts[number], (turn.flight_id, turn.guest, turn.glass)
    low, high = format_number(part.scale.low), format_number(part.scale.high)
    comment = None if pad.shared else entry.comments.get(number)
    controls: list[Button | None] = []
    if within is not None:
        controls.append(button("Back", routes.PART(*place, number)))
    elif last and pad.edit:
        controls.append(button("Undo", routes.UNDO(last.flight_id, last.guest, last.glass, pad.edit)))
    if not entry.parts and not entry.done:
        controls.append(button("Skip", routes.SKIP(*place)))
    controls += [comment_button("Comment", turn, number, last), button("Sheet", routes.SHEET(*place))]
    return Screen(
        lines(
            f"{top} · {plain(part.name)}",
            f"-# Part {number + 1} of {len(parts)} · {low} is worst, {high} is best",
            comment and f"📝 {plain(comment)}",
        ),
        _keys(pad, turn, number, within),
        rows(*controls, button("More", routes.MORE(turn.flight_id))),
        lines(_running_total(pad, entry), unfinished_warning(pad, pad.person(turn.guest), turn)),
    )


def sheet_keys(pad: Pad, turn: Turn) -> list[Row]:
    """A button for each part, with what it was given."""
    entry = _entry(pad, turn)
    keys = []
    for number, part in enumerate(pad.flight.scoresheet.parts):
        step = routes.PART(turn.flight_id, turn.guest, turn.glass, number)
        if number in entry.parts:
            given = "✓" if pad.shared else format_number(entry.parts[number])
            keys.append(button(f"{part.name} {given}", step))
        else:
            keys.append(primary(part.name, step))
    return rows(*keys, width=3)


def sheet_status(pad: Pad, turn: Turn) -> str:
    entry = _entry(pad, turn)
    if entry.unfinished:
        return "⚠️ This sheet counts only when every part is in."
    if entry.score is None:
        return "-# Tap a part to score it."
    total = (
        None if pad.shared else f"Total **{format_number(entry.score)}** of {format_number(pad.flight.high)}"
    )
    return lines(total, "-# Tap a part to change it.")
