import numpy as np

from benchmarks.simulate import panel_of
from blindpour.inference.models.loners import find_loners
from blindpour.inference.models.score_table import ScoreTable


def test_a_loners_own_noise_starts_from_nothing_where_luck_ends():
    """A jump there would take an unlucky taster's noise out of the table's."""
    grid, noises = np.random.default_rng(0).normal(3, 0.4, (8, 6)), []
    for _ in range(300):
        grid[0, 0] += 0.01
        noises.append(find_loners(ScoreTable.from_dataset(panel_of(grid))).noise[0])
    assert noises[0] == 0 and noises[-1] > 1
    assert np.diff(noises).max() < 0.05
