"""The scale as buttons: one tap where it fits, else two taps, else a short form."""

import math
from functools import lru_cache

from discord import ButtonStyle

from blindpour.bot import routes
from blindpour.bot.ui.screen import Button, Row, button, primary, rows
from blindpour.inference.scale import Scale
from blindpour.languages import Language, _, current_language
from blindpour.languages.formats import number
from blindpour.storage.scoring.scores import Turn

MOST_KEYS = 21  # what is left of a message's 40 components beside the rest of the pad
_ROUND_WIDTHS = (1, 2, 5, 10, 20)
_ROW_WIDTHS = {6: 3, 7: 4, 8: 4, 9: 3, 11: 4, 12: 4}  # by the number of keys


def without_lone_top(groups: list[list[float]]) -> list[list[float]]:
    """Join a last group of one point to the group before it: 90–100 rather than a lone 100."""
    if len(groups) > 1 and len(groups[-1]) == 1:
        return [*groups[:-2], groups[-2] + groups[-1]]
    return groups


def range_label(group: list[float]) -> str:
    return f"{number(group[0])}–{number(group[-1])}"


def ranges(scale: Scale) -> list[list[float]]:
    """The points of a fine scale in groups at round numbers: 0–9, 10–19 and so on."""
    fitting = []
    for width in _ROUND_WIDTHS:
        buckets: dict[int, list[float]] = {}
        for point in scale.points:
            buckets.setdefault(math.floor(point / width), []).append(point)
        groups = without_lone_top(list(buckets.values()))
        if max(len(groups), *map(len, groups)) <= MOST_KEYS:
            fitting.append(groups)
    return min(fitting, key=lambda groups: len(groups) + len(groups[0]), default=[])


def grid(keys: list[Button]) -> list[Row]:
    """Lay keys out in rows of about equal length."""
    return rows(*keys, width=_ROW_WIDTHS.get(len(keys), 5))


def score_keys(turn: Turn, points: list[float], current: float | None, stamp: str) -> list[Row]:
    keys = []
    for point in points:
        label, tap = number(point), (turn.flight_id, turn.guest, turn.glass, point)
        if point == current:
            keys.append(button(label, routes.KEEP_SCORE(*tap), ButtonStyle.success))
        else:
            keys.append(primary(label, f"{routes.SCORE(*tap)}#{stamp}"))
    return grid(keys)


def keypad(turn: Turn, scale: Scale, stamp: str, current: float | None) -> list[Row]:
    return _keypad(turn, scale, stamp, current, current_language.get())


@lru_cache(maxsize=64)  # those who taste a glass together, in one language, get the same keys
def _keypad(turn: Turn, scale: Scale, stamp: str, current: float | None, _language: Language) -> list[Row]:
    points = scale.points
    if len(points) <= MOST_KEYS:
        return score_keys(turn, points, current, stamp)
    place = turn.flight_id, turn.guest, turn.glass
    keys = [
        primary(range_label(group), routes.SCORE_RANGE(*place, index))
        for index, group in enumerate(ranges(scale))
    ]
    if not keys:
        return rows(primary(_("Type a score"), routes.ASK_SCORE(*place)))
    return rows(*keys, width=max(3, math.ceil(len(keys) / 5)))
