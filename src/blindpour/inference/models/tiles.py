"""A sparse table cut into small dense tiles, so that the cost of a fit follows the scores and not the grid.

Neighbouring items were mostly poured on one night, for the same people, so a tile is usually over half full.
"""

from typing import Any, NamedTuple

import numpy as np

from blindpour.inference.models.score_table import ScoreTable

TILE_ITEMS, TILE_TASTERS = 4, 8


class Tiles(NamedTuple):
    band: Any  # which run of TILE_ITEMS items a tile covers
    tasters: Any  # tiles × TILE_TASTERS
    counts: Any  # tiles × TILE_ITEMS × TILE_TASTERS
    sums: Any


def tiles_of(table: ScoreTable) -> Tiles:
    band, row = np.divmod(table.item, TILE_ITEMS)
    # A seat is one taster in one band. Each band's seats fill tiles of its own, in order.
    seats, seat = np.unique(band * table.tasters + table.taster, return_inverse=True)
    seats_in_band = np.bincount(seats // table.tasters)
    tiles_in_band = -(-seats_in_band // TILE_TASTERS)
    empty = tiles_in_band * TILE_TASTERS - seats_in_band
    tile, column = np.divmod(seat + (np.cumsum(empty) - empty)[band], TILE_TASTERS)

    tasters = np.zeros((tiles_in_band.sum(), TILE_TASTERS), int)
    tasters[tile, column] = table.taster
    counts, sums = np.zeros((2, len(tasters), TILE_ITEMS, TILE_TASTERS))
    np.add.at(counts, (tile, row, column), 1)
    np.add.at(sums, (tile, row, column), table.score)
    return Tiles(np.repeat(np.arange(len(tiles_in_band)), tiles_in_band), tasters, counts, sums)
