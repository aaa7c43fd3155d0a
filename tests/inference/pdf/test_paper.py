import io

import pytest
from pypdf import PdfReader

from blindpour.inference import typefaces
from blindpour.inference.pdf import paper
from blindpour.inference.pdf.paper import Print, Printout
from blindpour.inference.scoresheet import Scoresheet
from blindpour.storage.ballot_lines import form_for

# A word for each font but the main one.
WORDS = """Ꝃ 🍺 نبيذ Հայ বাংলা हिन्दी አማርኛ ქართული ગુજરાતી ਪੰਜਾਬੀ יין ಕನ್ನಡ ខ្មែរ ລາວ മലയാളം မြန်မာ ଓଡ଼ିଆ
සිංහල ⚗︎⛾ தமிழ் తెలుగు ไทย 日本酒한국 ⠿"""


def pages(title, ballots, sheet="cook-off", glasses=4, voided=()):
    wording = form_for(Scoresheet.parse(sheet)).printed()
    printout = Printout(title, wording, list(range(1, glasses + 1)), list(voided), ballots)
    return PdfReader(io.BytesIO(paper.draw(Print("A4", [printout])))).pages


def words(page):
    return " ".join(page.extract_text().split())


def test_a_mat_and_a_ballot_follow_their_tasters_list():
    labels, mat, own_mat, ballot = map(words, pages("Chili", [("Sam", [4, 2, 3, 1])], voided=[3]))
    assert labels.endswith("20 for each glass. Copy this page for more." + " 1 2 4" * 20)
    assert mat.endswith("Mat: one for each taster 1 2 4")
    assert own_mat.endswith("Mat for Sam, in tasting order 4 2 1")
    assert "Name: Sam Glass Look 0–5 Taste 0–10" in ballot and ballot.endswith("Notes 4 2 3 voided: – 1")


def test_text_is_never_markup_and_fancy_letters_are_made_plain():
    title = r'#read("paper.py") $x$ *a* // \frac{ @b'
    assert words(pages(f"{title} 𝓑𝓮𝓮𝓻\u202e\n2", [])[0]).startswith(f"{title} Beer 2 ")


def test_every_font_of_the_charts_prints_too():
    (page, _) = pages(WORDS, [])
    fonts = {font["/BaseFont"].partition("+")[2] for font in page["/Resources"]["/Font"].values()}
    families = {name.partition("-")[0] for name in fonts}
    assert len(families) == len(typefaces.all_fonts()), families


@pytest.mark.parametrize("letter", "W獺")
def test_the_longest_names_keep_to_their_pages_and_lose_nothing(letter):
    sheet = ", ".join(f"{letter * 23}{part} 9" for part in "ABCDEFGHIJ")
    printed = pages(letter * 143, [(letter * 80, list(range(1, 51)))], sheet, 50)
    assert len(printed) == 1 + 5 + 4  # labels, mats and the ballot
    assert words(printed[-1]).count(letter) == 143 + 80 + 230
