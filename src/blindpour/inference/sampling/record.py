"""The chains' draws, thinned as they come so that a long run over a large table stays within its memory."""

from collections.abc import Mapping

import numpy as np

from blindpour.inference.models.score_table import Array
from blindpour.inference.sampling.tuning import BATCH

_MOST_BYTES = 12_000_000  # of one quantity in one chain
_LEAST_BATCHES = 4  # that there is room for, however large they are


class ThinnedDraws:
    """Evenly spaced draws of one quantity. When the room is full, every other one is dropped."""

    def __init__(self, chains: int, draw_shape: tuple[int, ...]) -> None:
        batch_bytes = 4 * BATCH * int(np.prod(draw_shape))
        most_bytes = _MOST_BYTES if len(draw_shape) > 1 else _MOST_BYTES // 6  # one figure, not several
        self._room = BATCH * max(_LEAST_BATCHES, most_bytes // batch_bytes)
        # The system hands out these pages only as they are written.
        self._kept = np.empty((chains, self._room, *draw_shape), np.float32)
        self._counts = [0] * chains
        self._strides = [1] * chains

    def add(self, chain: int, batch: Array) -> None:
        kept, count = self._kept[chain], self._counts[chain]
        if count == self._room:
            count //= 2
            kept[:count] = kept[::2]
            self._strides[chain] *= 2
        new = batch[:: self._strides[chain]]
        kept[count : count + len(new)] = new
        self._counts[chain] = count + len(new)

    def kept(self) -> Array:
        """Chains × draws × the quantity's shape. A view, which the next `add` may change."""
        return self._kept[:, : min(self._counts)]


class Record:
    """All that the chains have found so far. Each chain may add to it from a thread of its own."""

    def __init__(self, chains: int, shapes: Mapping[str, tuple[int, ...]]) -> None:
        self.draws = {name: ThinnedDraws(chains, shape) for name, shape in shapes.items()}
        self.moments: list[list[Array]] = [[] for _ in range(chains)]
        self.divergences = [0] * chains

    def add(self, chain: int, draws: Mapping[str, Array], moments: Array, divergences: int) -> None:
        for name, batch in draws.items():
            self.draws[name].add(chain, np.asarray(batch))
        self.moments[chain].append(moments)
        self.divergences[chain] += divergences
