"""How the result of each kind of scoresheet is told."""

from typing import assert_never

from blindpour.bot.reveal.kinds.base import Telling
from blindpour.bot.reveal.kinds.places import PlacesTelling
from blindpour.bot.reveal.kinds.scores import EmptyTelling, LoneTelling, ScoresTelling
from blindpour.bot.reveal.kinds.triangle import TriangleTelling
from blindpour.inference.dataset import Dataset, Picks, Places
from blindpour.storage.reveal.reveals import Reveal


def telling(reveal: Reveal) -> Telling:
    match dataset := reveal.revision.dataset:
        case Dataset() if not dataset.ratings:
            return EmptyTelling(reveal, dataset)
        case Dataset():
            is_lone = sum(map(len, reveal.revision.pours.values())) == 1
            return LoneTelling(reveal, dataset) if is_lone else ScoresTelling(reveal, dataset)
        case Places():
            return PlacesTelling(reveal, dataset)
        case Picks():
            return TriangleTelling(reveal, dataset)
    assert_never(dataset)
