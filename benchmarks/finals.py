"""How far the announced winner falls short of the best sample, with a plan and a final and without.

Run `python -m benchmarks.finals [ROUNDS]`.
"""

import sys

import numpy as np

from benchmarks.fitting import quick_posterior, report
from benchmarks.panels import grid_of, real_panels
from blindpour.inference.dataset import Dataset, Rating
from blindpour.inference.planning import final_size, next_list

PANELS = ("cocktails", "perfume", "carrots")  # the ones with enough tasters left over to be the truth
POURS = 4  # for each taster: half in the heats, and half in the final
FREE_CHOICES = 20  # for each table, as they cost no fit
TARGET = 0.25


def shares(glasses, tasters):
    lists = []
    for _ in range(tasters):
        lists.append(next_list(glasses, lists, POURS // 2))
    return lists


def ranked(scores, glasses, lists, scale):
    """The glasses, best first, by the model on the scores that the lists ask for."""
    ratings = [Rating(j, glass, float(scores[j, glass])) for j, own in enumerate(lists) for glass in own]
    posterior = quick_posterior(Dataset(scale, glasses, ratings), "robust")
    adjusted = dict(zip(posterior.table.item_ids, posterior.adjusted_mean.mean(axis=(0, 1)), strict=True))
    return sorted(adjusted, key=adjusted.get, reverse=True)


def winner_of_final(scores, scale, rng):
    glasses = list(range(scores.shape[1]))
    heats = shares(glasses, len(scores))
    finalists = rng.permutation(ranked(scores, glasses, heats, scale)[: final_size(len(glasses))]).tolist()
    return ranked(scores, finalists, shares(finalists, len(scores)), scale)[0]


def winner_of_free_choice(scores, rng):
    """The best plain mean. The columns are shuffled, so the first of a tie is a random one."""
    tasted = rng.permuted(np.tile(np.arange(scores.shape[1]) < POURS, (len(scores), 1)), axis=1)
    counts = tasted.sum(axis=0)
    return np.where(counts, (scores * tasted).sum(axis=0) / np.maximum(counts, 1), -np.inf).argmax()


def shortfalls(name, tasters, rounds):
    """For each table drawn, that of free choice and that of the final, in the samples' deviations."""
    rng = np.random.default_rng(list(f"{name} {tasters}".encode()))
    (panel,) = real_panels(name)
    grid = grid_of(panel)
    grid = grid[np.isfinite(grid).all(axis=1)]
    for _ in range(rounds):
        shuffled = rng.permutation(rng.permutation(grid), axis=1)
        scores, truth = shuffled[:tasters], shuffled[tasters:].mean(axis=0)
        short = (truth.max() - truth) / truth.std()
        free = np.mean([short[winner_of_free_choice(scores, rng)] for _ in range(FREE_CHOICES)])
        yield free, short[winner_of_final(scores, panel.scale, rng)]


def main(rounds=2500):
    for tasters in (12, 24):
        free, final = np.array([pair for name in PANELS for pair in shortfalls(name, tasters, rounds)]).T
        ratio = final.mean() / free.mean()
        error = (final - ratio * free).std() / free.mean() / len(free) ** 0.5
        figures = (
            f"free choice {free.mean():.2f}, final {final.mean():.2f}; {1 - ratio:.1%} ± {error:.1%} less"
        )
        report(f"{tasters} × {POURS}", figures, f"{TARGET:.0%} less", 1 - ratio >= TARGET)


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
