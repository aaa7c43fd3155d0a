"""How large a live tasting can get. Imported tastings are not bound by the counts."""

import re

from blindpour.languages import _
from blindpour.refusal import Unchanged

GLASSES = 50  # in one flight
ALL_GLASSES = 200
FLIGHTS = 31
UPCOMING = 12  # tastings that are planned ahead in one channel
DAYS_AHEAD = 366
TASTERS = 500
GUESTS = 8  # on one phone
ON_PAPER = 100  # people in one tasting
TITLE = 100
NAME = 75  # fifty numbered lines of this length fill one form
DETAIL = 40  # a style, origin, category, or a guest's or flight's name
NOTE = 1000
QUESTIONS = 5  # to guess about each glass: a form holds no more
QUESTION = 30  # its name
CHOICES = 25  # in a question's list
PHOTOS = 1000  # in one server, of 100 KB each at most
PHOTO_MEGABYTES = 25  # of a file that is sent
COMMENT = 300  # on one part of a score

# Control characters, and the direction overrides that would turn the text around them backwards.
_INVISIBLE = re.compile("[\x00-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")


def one_line(text: str) -> str:
    return " ".join(_INVISIBLE.sub(" ", text).split())


def tidy(text: str | None, limit: int) -> str | None:
    """Typed text as it is stored: on one line, and None when empty."""
    line = one_line(text or "")
    if len(line) > limit:
        # Its first words say which of a form's lines is meant. Between backticks they are no markdown.
        start = line[:20].replace("`", "'")
        raise Unchanged(
            _(
                "`{start}…` can have {limit} characters at most, not {length}.",
                start=start,
                limit=limit,
                length=len(line),
            )
        )
    return line or None
