"""Rough guesses at what the scores say about each parameter. They speed the sampler up and change no result."""

from typing import Any, NamedTuple

import numpy as np

from blindpour.inference.result import Model
from blindpour.inference.table import Table


class Hint(NamedTuple):
    """A Normal curve that resembles a parameter's likelihood, on the log scale if its prior is log-normal."""

    guess: Any
    precision: Any


def hints(table: Table, model: Model) -> dict[str, Hint]:
    of_item, of_taster = table.effects
    n, floor = table.taster_counts, table.floor
    share_free = table.freedom / len(table.score)
    free = n * share_free  # what is left of each taster's scores once the effects are fitted
    typical = (table.freedom * table.residual_variance + 0.5) / (table.freedom + 1) + floor / 10
    own = (n * table.taster_means(table.residuals**2) + 4 * typical) / (free + 4)
    noise = np.maximum(own, 1.25 * floor)
    signal = max(float(np.var(of_item) - np.mean(typical / table.item_counts)), 0.05)
    reliability = float(np.mean(signal / (signal + typical / table.item_counts)))

    bias = Hint(of_taster.mean() - of_taster, n * (1 - reliability / table.item_counts.mean()) / noise)
    if model == "classic":
        return {"H_offset": Hint(bias.guess / signal**0.5, bias.precision * signal)}

    quality = of_item[table.item] - table.taster_means(of_item[table.item])[table.taster]
    slope = table.taster_means(quality * table.residuals) / (table.taster_means(quality**2) + 1e-6)
    slope = np.clip(1 + slope, 0.5, 3)
    discrimination = Hint(np.log(slope), free * signal * slope / noise)
    sigma = Hint(np.log(noise - floor) / 2, 2 * free * (1 - floor / noise) ** 2)
    return {
        "b": Hint(0, table.items * reliability / signal),
        "B_offset": bias,
        "B_spread": _spread(bias),
        "d": Hint(np.log(signal) / 2, 2 * (table.items - 1) * reliability**2),
        "D_offset": discrimination,
        "D_spread": _spread(discrimination),
        "s": Hint(sigma.guess.mean(), np.sum(sigma.precision / (1 + 0.1 * sigma.precision))),
        "sigma": sigma,
        "sigma_spread": _spread(sigma),
        "T_offset": Hint(0 * n, 0 * n + 0.0),
        "T_spread": Hint(np.log(0.3 * typical**0.5), min(table.items, table.tasters) / 2),
    }


def _spread(members: Hint) -> Hint:
    """How far the tasters differ, from a hint about each of them."""
    error = 1 / (members.precision + 1e-3)
    variance = max(
        np.average(members.guess**2 - members.guess.mean() ** 2 - error, weights=1 / (error + 0.1) ** 2), 0.02
    )
    return Hint(np.log(variance) / 2, 2 * np.sum((variance / (variance + error)) ** 2))
