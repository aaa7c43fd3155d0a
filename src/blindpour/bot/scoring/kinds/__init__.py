"""The pad of each kind of scoresheet."""

from typing import assert_never

from blindpour.bot.scoring.kinds.base import Layout
from blindpour.bot.scoring.kinds.in_parts import PartsLayout
from blindpour.bot.scoring.kinds.ranking import RankingLayout
from blindpour.bot.scoring.kinds.scored import OneScoreLayout
from blindpour.bot.scoring.kinds.triangle import TriangleLayout
from blindpour.storage.scoring.pads import Pad


def layout(pad: Pad) -> Layout:
    match pad.flight.kind:
        case "score":
            return OneScoreLayout(pad)
        case "parts":
            return PartsLayout(pad)
        case "ranking":
            return RankingLayout(pad)
        case "triangle":
            return TriangleLayout(pad)
    assert_never(pad.flight.kind)
