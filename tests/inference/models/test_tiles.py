import numpy as np
import pytest

from benchmarks.simulate import STARS, club
from blindpour.inference.club import on_one_scale
from blindpour.inference.dataset import Dataset, Rating
from blindpour.inference.models.score_table import ScoreTable
from blindpour.inference.models.tiles import TILE_ITEMS, tiles_of


@pytest.mark.parametrize(("tasters", "items", "scores"), [(1, 1, 1), (8, 4, 200), (9, 5, 40), (60, 33, 300)])
def test_every_score_lands_with_its_item_and_its_taster(tasters, items, scores):
    rows = np.random.default_rng(0).integers([tasters, items, 5], size=(scores, 3)).tolist()
    table = ScoreTable.from_dataset(
        Dataset(STARS, list(range(items)), [Rating(j, i, 1 + score) for j, i, score in rows])
    )
    tiles = tiles_of(table)
    item = TILE_ITEMS * tiles.band[:, None, None] + np.arange(TILE_ITEMS)[:, None]
    for tiled, values in ((tiles.counts, 1), (tiles.sums, table.score)):
        found, expected = np.zeros((2, items + TILE_ITEMS, tasters))
        np.add.at(found, (item, tiles.tasters[:, None]), tiled)
        np.add.at(expected, (table.item, table.taster), values)
        assert found == pytest.approx(expected)


def test_tiles_follow_the_scores_and_not_the_grid():
    table = ScoreTable.from_dataset(on_one_scale(club(np.random.default_rng(0), 100, 400, 600, 10_000)[0]))
    assert tiles_of(table).counts.size < 2.5 * len(table.score) < table.tasters * table.items / 5
