"""People read and type their own decimal mark, and ids keep the point."""

import pytest

from blindpour.bot.scoring.keypad import keypad
from blindpour.bot.ui.guesses import read_answer
from blindpour.bot.ui.numbered import numbered, read_lines, read_price
from blindpour.inference.scale import Scale
from blindpour.languages import ENGLISH, Language, speaking
from blindpour.refusal import Refusal
from blindpour.storage import questions
from blindpour.storage.scoring.scores import Turn

GERMAN = Language("de")


def keys(language):
    with speaking(language):
        rows = keypad(Turn(1, 0, 1), Scale(1, 2, 0.5), "stamp", None)
    return {key.label: key.custom_id for row in rows for key in row.children}


def test_two_tasters_of_one_glass_each_get_their_own_labels_on_the_same_keys():
    english, german = keys(ENGLISH), keys(GERMAN)
    assert list(english) == ["1", "1.5", "2"] and list(german) == ["1", "1,5", "2"]
    assert list(english.values()) == list(german.values())


def test_a_form_of_prices_reads_back_as_it_was_filled_in():
    with speaking(GERMAN):
        text = numbered({1: 4.5, 2: 1200.25}, voided=[2])
        assert text.startswith("1: 4,5\n")
        assert [read_price(line) for line in read_lines(text, [1, 2]).values()] == [4.5, 1200.25]


@pytest.mark.parametrize(("language", "own", "other"), [(ENGLISH, ".", ","), (GERMAN, ",", ".")])
def test_a_guess_takes_either_mark_unless_it_could_mark_thousands(language, own, other):
    (strength,) = questions.parse("Strength within 3")
    with speaking(language):
        assert read_answer(strength, f"4{other}5") == 4.5
        assert read_answer(strength, f"4{own}125") == 4.125
        with pytest.raises(Refusal):
            read_answer(strength, f"4{other}125")
