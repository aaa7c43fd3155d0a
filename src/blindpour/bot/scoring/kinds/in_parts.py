"""The pad for a scoresheet in parts: a step for each part, and a glass's whole sheet."""

from sqlite3 import Connection

from discord import ButtonStyle

from blindpour.bot import routes
from blindpour.bot.scoring.keypad import grid, range_label, without_lone_top
from blindpour.bot.scoring.kinds.scored import GlassByGlass, scale_ends, title
from blindpour.bot.ui.screen import Button, Row, Screen, button, primary, rows
from blindpour.bot.ui.text import cut, lines, plain
from blindpour.inference.scale import Scale
from blindpour.inference.scoresheet import split_scores
from blindpour.languages import _, formats, ngettext, pgettext
from blindpour.refusal import Unchanged
from blindpour.storage.scoring import part_scores
from blindpour.storage.scoring.marks import Serving
from blindpour.storage.scoring.pads import Pad
from blindpour.storage.scoring.scores import Turn
from blindpour.storage.tasting.tasters import Member

MOST_KEYS = 26  # 0 to 25 in one tap, which is all that a message's 40 components leave
_RANGE = 10  # keys behind each first tap, for a finer part


def _entry(pad: Pad, turn: Turn) -> Serving:
    return pad.person(turn.guest).entries[turn.glass]


def next_part(pad: Pad, turn: Turn) -> int | None:
    """The first part that the glass lacks, unless it is done or skipped."""
    entry = _entry(pad, turn)
    lacking = (part for part in range(len(pad.flight.scoresheet.parts)) if part not in entry.parts)
    return None if entry.done else next(lacking, None)


def _ranges(scale: Scale) -> list[list[float]]:
    points = scale.points
    groups = [points[start : start + _RANGE] for start in range(0, len(points), _RANGE)]
    return without_lone_top(groups)


def _keys(pad: Pad, turn: Turn, number: int, within: int | None) -> list[Row]:
    sheet, entry = pad.flight.scoresheet, _entry(pad, turn)
    scale, place = sheet.parts[number].scale, (turn.flight_id, turn.guest, turn.glass, number)
    points, groups = scale.points, _ranges(scale)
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
            button(formats.number(point), tap, ButtonStyle.success if is_given else ButtonStyle.primary)
        )
    return grid(keys)


def _running_total(pad: Pad, entry: Serving) -> str | None:
    parts = pad.flight.scoresheet.parts
    if pad.shared or not entry.parts:
        return None
    given = [
        f"{plain(parts[part].label)}\u00a0{formats.number(value)}" for part, value in entry.parts.items()
    ]
    total = formats.number(round(sum(entry.parts.values()), 6))
    most = formats.number(round(sum(parts[part].scale.high for part in entry.parts), 6))
    if entry.done:
        summary = _("Total **{total}** of {most}", total=total, most=most)
    else:
        summary = _("So far **{total}** of {most}", total=total, most=most)
    return lines(summary, f"-# {' · '.join(given)}")


def _unfinished_warning(pad: Pad, turn: Turn) -> str | None:
    """Warn of the sheets that a person began and left."""
    entries = pad.person(turn.guest).entries
    left = [glass for glass, entry in entries.items() if entry.unfinished and glass != turn.glass]
    if not left:
        return None
    which = ngettext(
        "Unfinished: glass {glasses}.",
        "Unfinished: glasses {glasses}.",
        len(left),
        glasses=formats.spans(left),
    )
    return f"⚠️ {which} " + _("A sheet counts only when every part is in.")


def _comment_button(turn: Turn, number: int, last: Turn | None) -> Button:
    """The button for comments. Its form also reaches the glass just finished, which the pad has left."""
    last_glass = last.glass if last and last.guest == turn.guest else turn.glass
    return button(
        pgettext("verb", "Comment"),
        routes.ASK_COMMENTS(turn.flight_id, turn.guest, turn.glass, number, last_glass),
    )


class PartsLayout(GlassByGlass):
    def glass_screen(self, turn: Turn | None, notice: str | None, last: Turn | None) -> Screen:
        if turn and (number := next_part(self.pad, turn)) is not None:
            return self.step_screen(turn, number, notice, last)
        return super().glass_screen(turn, notice, last)

    def sheet_screen(self, turn: Turn) -> Screen:
        """All of a glass's parts, even while it lacks some."""
        return super().glass_screen(turn, None, None)

    def step_screen(
        self, turn: Turn, number: int, notice: str | None, last: Turn | None, within: int | None = None
    ) -> Screen:
        """The pad for one part. `within` is the range that a first tap chose."""
        pad, parts, entry = self.pad, self.pad.flight.scoresheet.parts, _entry(self.pad, turn)
        part, place = parts[number], (turn.flight_id, turn.guest, turn.glass)
        step = _("Part {number} of {total}", number=number + 1, total=len(parts))
        comment = None if pad.shared else entry.comments.get(number)
        controls = []
        if within is not None:
            controls.append(button(_("Back"), routes.PART(*place, number)))
        elif last and pad.edit:
            controls.append(button(_("Undo"), routes.UNDO(last.flight_id, last.guest, last.glass, pad.edit)))
        if not entry.parts and not entry.done:
            controls.append(button(_("Skip"), routes.SKIP(*place)))
        # TRANSLATORS: a button that shows all parts of one glass's score
        controls += [_comment_button(turn, number, last), button(_("Sheet"), routes.SHEET(*place))]
        return Screen(
            lines(
                notice,
                self.unmasking,
                f"{title(pad, turn)} · {plain(part.label)}",
                f"-# {step} · {scale_ends(part.scale)}",
                comment and f"📝 {plain(comment)}",
            ),
            _keys(pad, turn, number, within),
            rows(*controls, button(_("More"), routes.MORE(turn.flight_id))),
            lines(_running_total(pad, entry), _unfinished_warning(pad, turn)),
        )

    def guidance(self, turn: Turn) -> str:
        entry = _entry(self.pad, turn)
        if entry.unfinished:
            return "⚠️ " + _("A sheet counts only when every part is in.")
        if entry.score is None:
            return "-# " + _("Tap a part to score it.")
        total = _(
            "Total **{total}** of {most}",
            total=formats.number(entry.score),
            most=formats.number(self.pad.flight.scale.high),
        )
        return lines(None if self.pad.shared else total, "-# " + _("Tap a part to change it."))

    def keys(self, turn: Turn) -> list[Row]:
        """A button for each part, with what it was given."""
        entry, keys = _entry(self.pad, turn), []
        for number, part in enumerate(self.pad.flight.scoresheet.parts):
            step = routes.PART(turn.flight_id, turn.guest, turn.glass, number)
            if number in entry.parts:
                given = "✓" if self.pad.shared else formats.number(entry.parts[number])
                keys.append(button(f"{part.label} {given}", step))
            else:
                keys.append(primary(part.label, step))
        return rows(*keys, width=3)

    def note_button(self, turn: Turn, last: Turn | None) -> Button:
        return _comment_button(turn, len(self.pad.flight.scoresheet.parts) - 1, last)

    def save_typed(self, db: Connection, member: Member, turn: Turn, typed: str, note: str | None) -> Pad:
        sheet, given = self.pad.flight.scoresheet, split_scores(_without_advice(typed))
        if len(given) != len(sheet.parts):
            due, parts = len(sheet.parts), sheet.typed()
            raise Unchanged(
                _("Give {number} scores with spaces between: `{parts}`.", number=due, parts=parts)
            )
        points = [part.parse_score(score) for part, score in zip(sheet.parts, given, strict=True)]
        return part_scores.save_sheet(db, member, turn, points, note)

    def suggest(self, typed: str) -> list[str]:
        """What they have typed so far, with the parts still to come."""
        sheet, given = self.pad.flight.scoresheet, split_scores(_without_advice(typed))
        missing = ", ".join(part.typed() for part in sheet.parts[len(given) :])
        advice = _("still to type: {parts}", parts=missing) if missing else sheet.typed()
        return [cut(f"{' '.join(given)} · {advice}".strip(), 100)]


def _without_advice(typed: str) -> str:
    """A phone may send a suggestion's whole label."""
    return typed.partition("·")[0]
