"""Colours and measures. A chart is 400 units wide, so a unit is about one point on a phone."""

from typing import NamedTuple

WIDTH = 400
PIXELS_PER_UNIT = 2
LEFT, RIGHT = 18, WIDTH - 18

PAPER = "#fbf7f0"
INK = "#2b2024"
MUTED = "#746864"
TRACK = "#e7ded1"
GUIDE = "#b9ab9b"


class Hue(NamedTuple):
    solid: str
    tint: str


WINE = Hue("#8c2349", "#e2b4c0")
GOLD = Hue("#b9770a", "#f3d48d")
TEAL = Hue("#17706e", "#a9d3cd")
GREY = Hue("#8a7d76", "#d6ccc0")

# From low scores to high. It darkens all the way, so that it reads without colour vision.
SCORE_RAMP = ["#f5ead0", "#f1cd85", "#e3955a", "#b9484f", "#6d1840"]


class Type(NamedTuple):
    size: float
    bold: bool = False


SMALL = Type(16)  # 4% of the width: nothing is smaller
SMALL_BOLD = Type(16, bold=True)
BODY = Type(17)
BODY_BOLD = Type(17, bold=True)
SUBHEADING = Type(21, bold=True)
HEADING = Type(26, bold=True)
LINE = 20
