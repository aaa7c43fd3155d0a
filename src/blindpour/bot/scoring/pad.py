"""A taster's private pad, whatever the scoresheet."""

from blindpour.bot.scoring import own_list
from blindpour.bot.scoring.kinds import layout
from blindpour.bot.scoring.kinds.base import phone_menu
from blindpour.bot.scoring.kinds.scored import mark
from blindpour.bot.scoring.turns import first_turn, turn_on_return, without_list
from blindpour.bot.ui.screen import Screen
from blindpour.bot.ui.text import plain
from blindpour.languages import _
from blindpour.storage.scoring.pads import OWNER, Pad
from blindpour.storage.scoring.scores import Turn


def saved_notice(pad: Pad, turn: Turn) -> str:
    person = pad.person(turn.guest)
    entry = person.entries[turn.glass]
    if pad.shared:
        return "✅ " + _("Saved glass {glass} for {name}.", glass=turn.glass, name=plain(person.name))
    if entry.skipped:
        return "✅ " + _("Skipped glass {glass}.", glass=turn.glass)
    return "✅ " + _("Saved **{score}** for glass {glass}.", score=mark(pad, entry), glass=turn.glass)


def pad_screen(pad: Pad, turn: Turn | None, notice: str | None = None, last: Turn | None = None) -> Screen:
    """Lay out the pad.

    `turn` is what the keys will score, and None when all is done. `last` is what Undo takes back.
    """
    if turn and turn.glass not in pad.glasses:
        notice = "⚠️ " + _("Glass {glass} is no longer on this pad.", glass=turn.glass)
        turn = first_turn(pad)
    if turn and turn.glass not in pad.person(turn.guest).entries:
        if not pad.person(turn.guest).entries:
            return Screen(*own_list.invitation(pad, pad.person(turn.guest), notice))
        turn = first_turn(pad)
    if not turn and (waiting := without_list(pad)):
        return Screen(*own_list.invitation(pad, waiting, notice), phone_menu(pad))
    if not turn and not any(person.entries for person in pad.people):
        return Screen(*own_list.invitation(pad, pad.person(OWNER), notice))
    return layout(pad).screen(turn, notice, last)


def resumed_pad(pad: Pad, holder: int, notice: str | None = None) -> Screen:
    """The pad after a detour, such as a guess or a note. It never gives the holder someone else's keys."""
    turn = turn_on_return(pad, holder)
    if turn and pad.shared:
        return layout(pad).resumed(holder, turn, notice)
    return pad_screen(pad, turn, notice)
