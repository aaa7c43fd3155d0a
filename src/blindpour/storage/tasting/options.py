"""Which options go together. The panel's offers, the refusals and the table in the docs come from here."""

from collections.abc import Collection
from enum import Enum

from blindpour.inference.scoresheet import Scoresheet
from blindpour.languages import N_, _


class Option(Enum):
    """Something that a flight has or does, with its name in the docs."""

    NO_SCORES = "a ranking or a triangle test"
    CUPS = "a triangle test"
    CALENDAR = "a calendar"
    LATER_DATE = "a later date"
    FLIGHTS = "flights"
    FINAL = "a final"
    IN_FINAL = "the final itself"
    PLAN = "a plan (own orders, shares or given flights)"
    SHARES = "shares"
    GIVEN_FLIGHTS = "given flights"
    GUESSING = "guessing"
    ANONYMOUS = "anonymity"
    OWN_SCORES_OUT = "leaving out own scores"
    PLAIN_MEAN = "the plain mean"
    REVEAL_TO_ME = "Reveal to me"
    BOTTLES = "brought bottles"
    ENTRANTS = "entrants"
    ADDING = "adding a glass"
    VOIDING = "voiding a glass"
    PAPER = "paper"
    ONE_BY_ONE = "a reveal one by one"
    REOPENING = "reopening once revealed"


# The first of a row goes with none of those after it, whichever is chosen first.
CLASHES: dict[tuple[Option, ...], str] = {
    (Option.NO_SCORES, Option.CALENDAR): N_("A calendar needs scores: a day's glass cannot be ranked alone."),
    (Option.NO_SCORES, Option.FINAL, Option.PLAIN_MEAN, Option.REVEAL_TO_ME): N_(
        "That needs scores in points."
    ),
    (Option.CUPS, Option.FLIGHTS, Option.ADDING, Option.VOIDING, Option.BOTTLES, Option.ENTRANTS): N_(
        "A triangle test compares just two drinks, which its host provides."
    ),
    (Option.CUPS, Option.PLAN, Option.PAPER, Option.GUESSING, Option.OWN_SCORES_OUT): N_(
        "In a triangle test each taster gets three secret cups on their phone, and only picks one."
    ),
    (Option.CUPS, Option.ANONYMOUS, Option.ONE_BY_ONE): N_(
        "A triangle test's result has no names and no places."
    ),
    (Option.CUPS, Option.REOPENING): N_(
        "A triangle test cannot be reopened once revealed: going on until it succeeds proves nothing."
    ),
    (Option.CALENDAR, Option.PLAN, Option.PAPER): N_(
        "In a calendar, everyone tastes the day's glasses and scores them on their phone."
    ),
    (Option.CALENDAR, Option.LATER_DATE): N_(
        "A calendar has dates of its own. Start it without `when`, and then tap **Set the dates**."
    ),
    (Option.CALENDAR, Option.FINAL): N_(
        "A calendar ends with the ranking of all its days, and has no final."
    ),
    (Option.IN_FINAL, Option.ADDING, Option.BOTTLES): N_(
        "A final holds only the leaders, so it takes no other."
    ),
    (Option.IN_FINAL, Option.GIVEN_FLIGHTS): N_("A final is for the tasters of all flights."),
    (Option.IN_FINAL, Option.GUESSING, Option.REVEAL_TO_ME): N_(
        "In a final, an answer or a look at a glass would give the leaders away."
    ),
    (Option.SHARES, Option.GUESSING): N_("Guessing needs everyone to taste every glass."),
    (Option.ANONYMOUS, Option.PLAN): N_(
        "Where tasters have lists of their own, the gaps would show who is behind each pseudonym."
    ),
    (Option.ANONYMOUS, Option.OWN_SCORES_OUT): N_(
        "The gap that an own score leaves would show who is behind a pseudonym."
    ),
    (Option.ANONYMOUS, Option.REOPENING): N_(
        "An anonymous tasting cannot be reopened once revealed: the changes would show who is who."
    ),
}

_WAYS_OUT = {
    Option.PLAN: N_("Under **Who tastes what**, turn the plan off first."),
    Option.SHARES: N_("Under **Who tastes what**, change the plan first."),
    Option.GUESSING: N_("Under Options, turn guessing off first."),
    Option.OWN_SCORES_OUT: N_("Under People, **Entrants**, count own scores first."),
}


def implied_by(scoresheet: Scoresheet) -> set[Option]:
    implied = {Option.NO_SCORES: not scoresheet.has_scores, Option.CUPS: scoresheet.deals_cups}
    return {option for option, applies in implied.items() if applies}


def obstacle(wanted: Collection[Option], in_use: Collection[Option]) -> str | None:
    """Why these options cannot join those in use, if they cannot."""
    for (first, *others), why in CLASHES.items():
        for other in others:
            if (first in wanted and other in in_use) or (other in wanted and first in in_use):
                way_out = _WAYS_OUT.get(other if first in wanted else first)
                return _(why) + " " + _(way_out) if way_out else _(why)
    return None
