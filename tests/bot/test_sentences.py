from typing import get_args, get_type_hints

import pytest

from blindpour.bot.sentences import headline, notes
from blindpour.inference.result import Camp, ItemResult, Note, Result, Rival, TasterResult
from blindpour.inference.scale import Scale


def name(item):
    return f"Beer {item}"


def result(verdict="clear", ranks=(1, 2, 3), means=(4, 3, 2), counts=(4, 4, 4), **fields):
    rows = enumerate(zip(ranks, means, counts, strict=False), 1)
    return Result(
        **{"model": "robust", "basis": "adjusted", **fields},
        version=1,
        seed=0,
        scale=Scale(1, 5, 0.5),
        verdict=verdict,
        items=[ItemResult(id=item, rank=rank, mean=mean, n=n) for item, (rank, mean, n) in rows],
        tasters=[TasterResult(id=taster, n=3) for taster in range(4)],
    )


@pytest.mark.parametrize(
    ("shown", "words"),
    [
        (result(), "Beer 1 is the clear winner."),
        (result("close"), "Too close to call: Beer 1 leads, but Beer 2 could be just as good."),
        (result("tie", (1, 1, 3)), "It's a tie: Beer 1 and Beer 2 share first place."),
        (result("tie", (1, 1, 1)), "It's a tie: nothing separates the 3 samples."),
        (
            result("single", (1, None), (4, None)),
            "Only Beer 1 was scored, so there is nothing to rank it against.",
        ),
        (result(basis="mean"), "Beer 1 is the clear winner on the plain mean."),
        (
            result("close", basis="mean"),
            "Beer 1 wins on the plain mean, though its lead over Beer 2 could be luck.",
        ),
        (result("close", model=None, basis="dirichlet"), "Beer 1 has the best average, ahead of Beer 2."),
        (
            result("close", rival=Rival(3, 8, 6, 2)),
            "Beer 1 leads, but its lead rests on a few tasters: 6 of the 8 who scored both preferred Beer 3.",
        ),
        (
            result("close", rival=Rival(2, 8, 4, 3), basis="mean"),
            "Beer 1 wins on the plain mean, but its lead rests on a few tasters: "
            "4 of the 8 who scored both preferred Beer 2, and 3 preferred Beer 1.",
        ),
        (result(means=(4, 4.001, 2)), "Beer 1 is the clear winner."),
    ],
)
def test_headlines(shown, words):
    assert headline(shown, name) == words


@pytest.mark.parametrize(
    ("counts", "reason"),
    [((4, 4, 1), "from fewer scores"), ((3, 4, 3), "tough and generous tasters"), ((4, 4, 4), "more weight")],
)
def test_the_headline_says_why_the_best_plain_mean_did_not_win(counts, reason):
    words = headline(result(means=(4, 3, 4.5), counts=counts), name)
    assert words.startswith("Beer 1 is the clear winner. Beer 3 has the best plain mean, but ")
    assert reason in words


@pytest.mark.parametrize("kind", get_args(get_type_hints(Note)["kind"]))
def test_every_note_is_one_short_sentence_however_many_items_it_concerns(kind):
    (sentence,) = notes(result(notes=[Note(kind, list(range(700)))]), name)
    assert len(sentence) < 130
    assert sentence.index(".") == len(sentence) - 1


def test_notes_name_their_items():
    given = [Note("unscored", [3]), Note("one_score", [1, 2]), Note("split", [1, 2, 3, 4, 5])]
    assert notes(result(notes=given), name) == [
        "Nobody scored Beer 3, so it is not ranked.",
        "Beer 1 and Beer 2 have only one score each, so their places are rough.",
        "The table split into two camps over Beer 1, Beer 2, Beer 3 and 2 others.",
    ]


def test_the_note_about_camps_says_which_side_liked_what():
    both = Note("split", [1, 2, 3], [Camp(5, [1, 3]), Camp(3, [2])])
    one = Note("split", [2], [Camp(6, []), Camp(2, [2])])
    assert notes(result(notes=[both, one]), name) == [
        "The table split into two camps: 5 tasters liked Beer 1 and Beer 3, while 3 liked Beer 2.",
        "The table split into two camps: 2 tasters liked Beer 2, while 6 did not.",
    ]


def test_groups_are_of_tasters_at_a_table_and_of_tastings_in_a_club():
    apart = [Note("disconnected", [3])]
    assert "tasters share no sample" in notes(result(notes=apart), name)[0]
    assert "tastings share no taster" in notes(result(notes=apart, tastings=5), name)[0]
