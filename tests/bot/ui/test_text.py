import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from markdown_it import MarkdownIt

from blindpour.bot.ui.text import plain, within
from blindpour.languages.formats import spans
from blindpour.storage.limits import one_line

MARKDOWN = st.lists(st.sampled_from([*"*_~`|[]()<>#-+\\!.1 a", "```", "1. ", "123. ", "1) ", "-# "])).map(
    "".join
)


@settings(derandomize=True, max_examples=300, deadline=None)
@given(MARKDOWN.filter(str.strip))
def test_markdown_stays_text(typed):
    _, inline, _ = MarkdownIt().enable("strikethrough").parse(plain(typed))
    assert [(token.type, token.content) for token in inline.children] == [("text", one_line(typed))]


@pytest.mark.parametrize(
    "typed", ["@everyone", "<@123>", "<#123>", "https://a.example", "discord.gg/abc", "<t:0>"]
)
def test_mentions_and_links_stay_text(typed):
    assert not re.search(r"@\w|(?<!\\)<|://|discord\.gg", plain(typed))
    assert plain(typed).replace("\u200b", "").replace("\\", "") == typed


def test_right_to_left_text_cannot_reorder_its_neighbours():
    assert plain("בירה\u202e 1") == "\u2068בירה 1\u2069"


@given(st.text(min_size=1, max_size=120), st.integers(5, 60))
@settings(derandomize=True, deadline=None)
def test_escaped_text_keeps_to_its_limit(typed, limit):
    assert len(plain(typed, limit)) <= limit


def test_a_list_that_is_cut_says_how_much_is_missing():
    assert within(["aaaaaaaaaa"] * 9, 45) == "aaaaaaaaaa\naaaaaaaaaa\n… and 7 more"


def test_glasses_are_listed_in_spans():
    assert spans([3]) == "3"
    assert spans([1, 2, 3, 4, 6, 8, 9]) == "1–4, 6, 8 and 9"


def test_a_no_break_space_still_holds_its_words_together():
    assert plain("«\u00a0Orval\u202f» \u00a0 wins\u00a0") == "«\u00a0Orval\u00a0» wins"
