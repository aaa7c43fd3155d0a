import pytest

from blindpour.bot.ui.numbered import read_lines, read_price
from blindpour.refusal import Refusal


@pytest.mark.parametrize(
    ("typed", "read"),
    [
        ("Pils\nStout\n", ["Pils", "Stout", ""]),
        ("", ["", "", ""]),
        ("Pils\r\n\r\nStout", ["Pils", "", "Stout"]),
        ("Pils\n\nAle\n\nStout", ["Pils", "Ale", "Stout"]),
        ("3: Stout\n1:Pils", ["Pils", "", "Stout"]),
        ("1: Pils\nAle\n2: \n3 (voided):", ["Pils", "Ale", ""]),
        ("Glass 2: Ale\nStout", ["", "Ale", "Stout"]),
        ("1. FC Kölsch\n12 - Year Malt\n#9", ["1. FC Kölsch", "12 - Year Malt", "#9"]),
        ("Pils\n1. FC Kölsch", ["Pils", "1. FC Kölsch", ""]),
        ("1: 1. FC Kölsch\n2: 2:1 Blend\n3: #3", ["1. FC Kölsch", "2:1 Blend", "#3"]),
        ("#1\n#2", ["#1", "#2", ""]),
        ("1664\n90 Minute IPA\n12. Geburtstag", ["1664", "90 Minute IPA", "12. Geburtstag"]),
        ("1. Pils\n2) Ale\nGlass 3 Stout", ["Pils", "Ale", "Stout"]),
        ("3 Fonteinen\n8 Wired", ["3 Fonteinen", "8 Wired", ""]),
        ("- Pils\n- Ale", ["Pils", "Ale", ""]),
        ("?\nAle\n-", ["", "Ale", ""]),
        ("1.-\n2.-", ["1.-", "2.-", ""]),
        ("1 €\n2 €", ["1 €", "2 €", ""]),
        ("1.50\n2.10", ["1.50", "2.10", ""]),
        ("1:\n2:3.30\n3:30", ["", "3.30", "30"]),
    ],
)
def test_lines_find_their_glasses(typed, read):
    assert read_lines(typed, [1, 2, 3]) == dict(enumerate(read, start=1))


def test_glasses_need_not_start_at_one():
    assert read_lines("a\n7: b\nc", [5, 7, 9]) == read_lines("a\nb\nc", [5, 7, 9]) == {5: "a", 7: "b", 9: "c"}


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("a\nb\nc\nd", "4 lines"),
        ("1: a\n1: b", "two lines"),
        ("1: a\n7: b", "no number 7"),
        ("1. FC Kölsch", "number and a colon"),
        ("3. Stout\n1. Pils", "number and a colon"),
        ("2:1 Blend\nPils", "number and a colon"),
        ("Pils\nStout", "Glass 2 is voided"),
    ],
)
def test_a_list_that_does_not_fit_or_has_two_readings_is_refused(typed, cause):
    with pytest.raises(Refusal, match=cause):
        read_lines(typed, [1, 2, 3], voided=[2])


@pytest.mark.parametrize("typed", ["4.50", "4,5", "€4.50", "$ 4.5", "4,50 €", "4.50 EUR", "4.5kr."])
def test_prices_as_people_type_them(typed):
    assert read_price(typed) == 4.5


@pytest.mark.parametrize("typed", ["cheap", "-3", "0,200", "1.200", "3-4", "4k"])
def test_a_doubtful_price_is_refused(typed):
    with pytest.raises(Refusal, match="not a price"):
        read_price(typed)
