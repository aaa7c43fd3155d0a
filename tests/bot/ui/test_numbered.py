import pytest

from blindpour.bot.ui.numbered import read_lines, read_price
from blindpour.refusal import Refusal


@pytest.mark.parametrize(
    ("typed", "read"),
    [
        ("Pils\nStout\n", {1: "Pils", 2: "Stout"}),
        ("Pils\r\n\r\nStout", {1: "Pils", 2: "", 3: "Stout"}),
        ("Pils\n\nAle\n\nStout", {1: "Pils", 2: "Ale", 3: "Stout"}),
        ("3. Stout\n1) Pils", {3: "Stout", 1: "Pils"}),
        ("1.Pils\nAle\n2. \n3. ", {1: "Pils", 2: "Ale", 3: ""}),
        ("1664\n90 Minute IPA\n12. Geburtstag", {1: "1664", 2: "90 Minute IPA", 3: "12. Geburtstag"}),
        ("Glass 2: Ale\nglass 1 Pils\n#3 Stout", {2: "Ale", 1: "Pils", 3: "Stout"}),
        ("2 - Ale\nStout", {2: "Ale", 3: "Stout"}),
        ("1 Pils\n2 Ale", {1: "Pils", 2: "Ale"}),
        ("3 Fonteinen\n8 Wired", {1: "3 Fonteinen", 2: "8 Wired"}),
        ("- Pils\n- Ale", {1: "Pils", 2: "Ale"}),
        ("?\nAle\n-", {1: "", 2: "Ale", 3: ""}),
        ("12.-\n8.-", {1: "12.-", 2: "8.-"}),
        ("2.50\n3.10", {1: "2.50", 2: "3.10"}),
        ("1. 2.50\n2. 3", {1: "2.50", 2: "3"}),
    ],
)
def test_lines_find_their_glasses(typed, read):
    assert read_lines(typed, [1, 2, 3]) == read


@pytest.mark.parametrize(
    ("typed", "cause"),
    [("a\nb\nc\nd", "4 lines"), ("1. a\n1. b", "two lines"), ("1. a\n7. b", "no number 7")],
)
def test_a_list_that_does_not_fit_is_refused(typed, cause):
    with pytest.raises(Refusal, match=cause):
        read_lines(typed, [1, 2, 3])


@pytest.mark.parametrize("typed", ["4.50", "4,5", "€4.50", "$ 4.5", "4,50 €", "4.50 EUR", "4.5kr."])
def test_prices_as_people_type_them(typed):
    assert read_price(typed) == 4.5


@pytest.mark.parametrize("typed", ["cheap", "-3", "1,200", "1.200", "3-4", "4k"])
def test_a_doubtful_price_is_refused(typed):
    with pytest.raises(Refusal, match="not a price"):
        read_price(typed)
