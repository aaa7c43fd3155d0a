"""How the result of each kind of scoresheet is told."""

from typing import assert_never

from blindpour.bot.reveal.kinds.base import Telling
from blindpour.bot.reveal.kinds.places import PlacesTelling
from blindpour.bot.reveal.kinds.scores import EmptyTelling, LoneTelling, ScoresTelling
from blindpour.bot.reveal.kinds.triangle import TriangleTelling
from blindpour.storage.reveal.reveals import Reveal


def telling(reveal: Reveal) -> Telling:
    dataset = reveal.revision.dataset
    match reveal.flight.kind:
        case "score" | "parts" if not dataset.ratings:
            return EmptyTelling(reveal, dataset)
        case "score" | "parts":
            is_lone = sum(map(len, reveal.revision.pours.values())) == 1
            return LoneTelling(reveal, dataset) if is_lone else ScoresTelling(reveal, dataset)
        case "ranking":
            return PlacesTelling(reveal, dataset)
        case "triangle":
            return TriangleTelling(reveal, dataset)
    assert_never(reveal.flight.kind)
