"""How well five tasters' rankings, made from a real panel's scores, predict the rest of that panel.

Run `python -m benchmarks.rankings [ROUNDS]`.
"""

import sys
from statistics import NormalDist

import numpy as np

from benchmarks.accuracy import HELD_OUT, TUNED_ON, correlation, trials
from benchmarks.fitting import report
from blindpour.inference.dataset import Place, Places
from blindpour.inference.places import middle_places, ranking_result

CONDITIONS = {"complete": ("complete", 99), "top three": ("complete", 3), "35% missing": ("35% missing", 99)}


def places_of(five, top, rng):
    """Equal scores are tapped in random order, and what follows the top few is tied."""
    places = np.full(five.shape, np.nan)
    for taster, scores in enumerate(five):
        tasted = rng.permutation(np.flatnonzero(np.isfinite(scores))).tolist()
        order = sorted(tasted, key=lambda item: -scores[item])
        for item, place in middle_places([*([item] for item in order[:top]), order[top:]]).items():
            places[taster, item] = place
    return places


def result_of(places):
    ratings = [Place(int(t), int(i), float(places[t, i])) for t, i in np.argwhere(np.isfinite(places))]
    return ranking_result(Places(list(range(places.shape[1])), ratings))


def estimates(places):
    shares = places / (np.isfinite(places).sum(axis=1, keepdims=True) + 1)
    normal = np.vectorize(lambda share: NormalDist().inv_cdf(share) if share > 0 else np.nan)
    with np.errstate(invalid="ignore"):
        normal_scores = normal(shares)
    return {
        "ours": [-item.mean for item in sorted(result_of(places).items, key=lambda item: item.id)],
        "mean place": -np.nanmean(places, axis=0),
        "normal scores": -np.nanmean(normal_scores, axis=0),
    }


def main(rounds=200):
    rng = np.random.default_rng(0)
    for title, (condition, top) in CONDITIONS.items():
        rows = []
        for name in (*HELD_OUT, *TUNED_ON):
            for five, _, rest in trials(name, condition, rounds):
                found = estimates(places_of(five, top, rng))
                rows.append({method: correlation(estimate, rest) for method, estimate in found.items()})
        means = ", ".join(f"{method} {np.mean([row[method] for row in rows]):.3f}" for method in rows[0])
        gains = np.array([row["ours"] - row["mean place"] for row in rows])
        gain = f"{gains.mean():+.3f} ± {gains.std() / len(gains) ** 0.5:.3f}"
        report(title, f"{means}; gain {gain}", "at least 0", gains.mean() > -1e-9)
    rates = []
    for tasters, glasses in [(4, 3), (6, 2), (6, 4), (8, 6), (20, 8)]:
        tables = (places_of(rng.random((tasters, glasses)), 99, rng) for _ in range(5 * rounds))
        rates.append(np.mean([result_of(places).verdict == "clear" for places in tables]))
    report("clear winners by luck", f"{min(rates):.1%} to {max(rates):.1%}", "at most 5%", max(rates) <= 0.05)


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
