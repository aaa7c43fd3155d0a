"""Rough guesses at what the scores say about each parameter. They make sampling fast and change no result."""

from typing import Any, NamedTuple

import numpy as np

from blindpour.inference.models.loners import Loners
from blindpour.inference.models.score_table import Array, ScoreTable
from blindpour.inference.result import Model


class Hint(NamedTuple):
    """A Normal curve that resembles a parameter's likelihood, on the log scale if its prior is log-normal."""

    guess: Any
    precision: Any


def taster_hints(table: ScoreTable, model: Model, loners: Loners) -> dict[str, Hint]:
    """A hint for each of the model's sites but the traits', by its name."""
    of_item, of_taster = table.effects
    typical, signal, reliability = _variances(table)
    n, floor = table.taster_counts, table.floor
    free = n * table.freedom / len(table.score)  # what is left of each taster's scores after the rough fit
    squares = table.taster_means(table.residuals**2)
    if model == "robust":
        squares = _without_taste(table, squares)
    usual = typical * (n @ squares + 1e-6) / (table.residuals @ table.residuals + 1e-6)
    seen = (n * squares + 4 * usual) / (free + 4)
    noise = np.maximum(seen, 1.25 * floor)

    bias = Hint(of_taster.mean() - of_taster, n * (1 - reliability / table.item_counts.mean()) / noise)
    for_both = {"b": Hint(0, table.items * reliability / signal), "B_offset": bias}
    if model == "classic":
        return for_both

    quality = of_item[table.item] - table.taster_means(of_item[table.item])[table.taster]
    slope = table.taster_means(quality * table.residuals) / (table.taster_means(quality**2) + 1e-6)
    slope = np.clip(1 + slope, 0.5, 3)
    keenness = Hint(np.log(slope), free * signal * slope / noise)
    # A loner's noise is given, so their scores say little about their σ.
    sigma = Hint(
        np.log(np.where(loners.is_loner, usual, noise - floor)) / 2,
        2 * free * np.maximum(1 - floor / seen, 0.02) ** 2 * ~loners.is_loner,
    )
    # T's size is pinned down only where items outnumber tasters. Elsewhere U can shrink as T grows.
    taste = max(0, 1 - table.tasters / table.items) * np.sqrt(n * table.item_counts.mean()) / typical
    faintest_taste = 0.6 * typical**0.5 / len(table.score) ** 0.25
    return {
        **for_both,
        "B_spread": _spread(bias),
        "d": Hint(np.log(signal) / 2, 2 * (table.items - 1) * reliability**2),
        "D_offset": keenness,
        "D_spread": _spread(keenness),
        "range_power": Hint(0, 0),
        "s": Hint(sigma.guess.mean(), np.sum(sigma.precision / (1 + 0.1 * sigma.precision))),
        "sigma": sigma,
        "sigma_spread": _spread(sigma),
        "T_offset": Hint(0 * taste, taste),
        "T_spread": Hint(np.log(faintest_taste), min(table.items, table.tasters, 30) / 3),
    }


def trait_hints(table: ScoreTable, trait: str, level: Array) -> dict[str, Hint]:
    """For the effects of styles or origins, given each item's. Level 0, unknown, has none."""
    _, signal, reliability = _variances(table)
    counts = np.bincount(level, level > 0)
    quality = table.effects[0] / signal**0.5
    effects = Hint(np.bincount(level, quality * (level > 0)) / np.maximum(counts, 1), counts * reliability)
    return {f"{trait}_offset": effects, f"{trait}_spread": _spread(effects)}


def price_hints(table: ScoreTable, price: Array) -> dict[str, Hint]:
    _, signal, reliability = _variances(table)
    squares = price @ price
    return {"price": Hint(price @ table.effects[0] / signal**0.5 / (squares + 1e-6), squares * reliability)}


def group_hints(bias: Hint, level: Array) -> dict[str, Hint]:
    """For how much each group of tasters adds to their B, from the hint about each taster's."""
    weights = 1 / (1 / (bias.precision + 1e-3) + 0.16)  # as tasters usually differ by 0.4
    precision = np.bincount(level, weights)
    guess = np.bincount(level, weights * bias.guess) / (precision + 1e-9)
    return {"group_offset": Hint(guess - guess.mean(where=precision > 0), precision)}


def _without_taste(table: ScoreTable, squares: Array) -> Array:
    """Each taster's mean squared residual, less what a taste axis explains if it clearly beats chance."""
    residuals, scores = table.residuals, len(table.score)
    chance = 1 - (table.tasters**0.5 + table.items**0.5) ** 2 / scores  # the share left of pure noise
    if chance <= 0:
        return squares
    T = np.random.default_rng(0).normal(size=table.tasters)[table.taster]
    for _ in range(10):
        U = (table.item_means(T * residuals) / (table.item_means(T**2) + 1e-9))[table.item]
        T = (table.taster_means(U * residuals) / (table.taster_means(U**2) + 1e-9))[table.taster]
    left = table.taster_means((residuals - T * U) ** 2)
    # The median taster decides, since a joker alone would make an axis.
    if np.median((left / (squares + 1e-9))[table.taster]) > 0.8 * chance:
        return squares
    return np.asarray(left * table.freedom / max(1, table.freedom - table.tasters - table.items))


def _variances(table: ScoreTable) -> tuple[float, float, float]:
    """Of a score's noise and of the items' true means, and the true share of an item's mean."""
    typical = (table.residuals @ table.residuals + 0.5) / (table.freedom + 1) + table.floor / 10
    error = typical / table.item_counts
    signal = max(np.var(table.effects[0]) - error.mean(), 0.05)
    return typical, signal, np.mean(signal / (signal + error))


def _spread(members: Hint) -> Hint:
    """How far the members of a group differ, from a hint about each of them."""
    error = 1 / (members.precision + 1e-3)
    weights = 1 / (error + 0.1) ** 2
    deviations = members.guess - np.average(members.guess, weights=weights)
    variance = max(np.average(deviations**2 - error, weights=weights), 0.03)
    return Hint(np.log(variance) / 2, 2 * np.sum((variance / (variance + error)) ** 2))
