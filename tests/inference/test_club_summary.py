from blindpour.inference.club_summary import best_value, leads_clearly, rank_bringers
from blindpour.inference.result import VERSION, ItemResult, Result
from blindpour.inference.scale import Scale


def board(scores, doubt=0.2):
    """A leaderboard whose items are numbered from the best."""
    items = [
        ItemResult(id=item, n=5, rank=item + 1, adjusted=score, interval=(score - doubt, score + doubt))
        for item, score in enumerate(scores)
    ]
    figures = {"model": "robust", "version": VERSION, "seed": 0, "basis": "adjusted", "verdict": "close"}
    return Result(scale=Scale(1, 5, 0.5), items=items, tasters=[], **figures)


def test_many_good_bottles_beat_one_lucky_one():
    result = board([4.8, 4.4, 4.3, 4.2, 4.1, 2, 2, 2, 1.5, 1.5])
    steady, lucky, poor = rank_bringers(result, {1: {0}, 2: {1, 2, 3, 4}, 3: {5, 6, 7, 8}})
    assert (steady.id, lucky.id, poor.id) == (2, 1, 3)
    assert leads_clearly(result, steady, poor)
    assert not leads_clearly(result, steady, lucky) and not leads_clearly(result, lucky, poor)


def test_best_value_is_cheap_and_likely_good():
    scores, prices = [4.5, 4, 2, 1.5], {0: 9, 1: 2, 2: 8, 3: 3}
    item, middle = best_value(board(scores), prices)
    assert (item.id, middle) == (1, 5.5)
    assert best_value(board(scores, doubt=1.5), prices) is None
    assert best_value(board(scores), dict.fromkeys(prices, 4)) is None
    assert best_value(board(scores), {0: 9, 1: 8, 2: 2, 3: 3}) is None
