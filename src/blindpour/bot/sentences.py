"""A result in plain words, for Discord and the command line alike."""

from collections.abc import Callable
from typing import assert_never

from blindpour.inference.result import CLEAR_LEAD, Camp, Note, Result, Rival
from blindpour.languages import _, ngettext
from blindpour.languages.formats import and_list, percent

Name = Callable[[int], str]

_MOST_NAMED = 3


def headline(result: Result, name: Name) -> str:
    """Who won and how sure that is, and why if the plain mean says otherwise."""
    return " ".join(filter(None, [_verdict(result, name), _why(result, name)]))


def heat_headline(result: Result, name: Name) -> str:
    """Who leads a heat, which has no winner."""
    lead = _verdict(result, name)
    if result.verdict == "clear":
        lead = _("{leader} leads this heat.", leader=name(result.items[0].id))
    elif result.verdict == "close":
        lead = _("{leader} leads this heat, though that could be luck.", leader=name(result.items[0].id))
    return " ".join(filter(None, [lead, _why(result, name), _("The final decides the winner.")]))


def notes(result: Result, name: Name) -> list[str]:
    """A sentence on each thing that limits the result."""
    return [_note(note, result, name) for note in result.notes]


def chance(probability: float) -> str:
    """Write a probability in per cent, but never as certain."""
    if probability < 0.005:
        return f"<{percent(0.01)}"
    return f">{percent(0.99)}" if probability >= 0.995 else percent(probability)


def _verdict(result: Result, name: Name) -> str:
    leader = name(result.items[0].id)
    if result.verdict == "single":
        return _("Only {leader} was scored, so there is nothing to rank it against.", leader=leader)
    if result.verdict == "tie":
        tied = [item.id for item in result.items if item.rank == 1]
        if len(tied) == len(result.items) > 2:
            return _("It's a tie: nothing separates the {number} samples.", number=len(tied))
        return _("It's a tie: {names} share first place.", names=_listed(tied, name))
    runner_up = name(result.items[1].id)
    if result.model is None:
        return _("{leader} has the best average, ahead of {runner_up}.", leader=leader, runner_up=runner_up)
    if result.verdict == "clear" and result.basis == "mean":
        return _("{leader} is the clear winner on the plain mean.", leader=leader)
    if result.verdict == "clear":
        return _("{leader} is the clear winner.", leader=leader)
    if result.rival:
        return _narrow_support(result, result.rival, name)
    if result.basis == "mean":
        return _(
            "{leader} wins on the plain mean, though its lead over {runner_up} could be luck.",
            leader=leader,
            runner_up=runner_up,
        )
    if (result.p_lead or 0) >= CLEAR_LEAD:
        return _("{leader} leads, but there are too few scores to be sure.", leader=leader)
    return _(
        "Too close to call: {leader} leads, but {runner_up} could be just as good.",
        leader=leader,
        runner_up=runner_up,
    )


def _narrow_support(result: Result, rival: Rival, name: Name) -> str:
    """The verdict on a leader that would not win a show of hands."""
    leader = name(result.items[0].id)
    votes = _votes(rival, leader, name(rival.item))
    if result.basis == "mean":
        # TRANSLATORS: {votes} is a whole sentence, such as "6 of the 8 who scored both preferred X."
        return _(
            "{leader} wins on the plain mean, but its lead rests on a few tasters: {votes}",
            leader=leader,
            votes=votes,
        )
    # TRANSLATORS: {votes} is a whole sentence, such as "6 of the 8 who scored both preferred X."
    return _("{leader} leads, but its lead rests on a few tasters: {votes}", leader=leader, votes=votes)


def _votes(rival: Rival, leader: str, other: str) -> str:
    if rival.scored_both == 1:
        # TRANSLATORS: follows a colon
        return _("the one taster who scored both preferred {other}.", other=other)
    if 2 * rival.for_rival > rival.scored_both:
        return _(
            "{votes} of the {total} who scored both preferred {other}.",
            votes=rival.for_rival,
            total=rival.scored_both,
            other=other,
        )
    if not rival.for_leader:
        return ngettext(
            "{count} of the {total} who scored both preferred {other}, and none preferred {leader}.",
            "{count} of the {total} who scored both preferred {other}, and none preferred {leader}.",
            rival.for_rival,
            total=rival.scored_both,
            other=other,
            leader=leader,
        )
    return ngettext(
        "{votes} of the {total} who scored both preferred {other}, and {count} preferred {leader}.",
        "{votes} of the {total} who scored both preferred {other}, and {count} preferred {leader}.",
        rival.for_leader,
        votes=rival.for_rival,
        total=rival.scored_both,
        other=other,
        leader=leader,
    )


def _why(result: Result, name: Name) -> str | None:
    means = {item.id: item.mean for item in result.items if item.mean is not None}
    best = max(result.items, key=lambda item: means.get(item.id, float("-inf")))
    shown = result.scale.format_average
    winners = [item for item in result.items if item.rank == 1]
    if any(shown(means[winner.id]) == shown(means[best.id]) for winner in winners):
        return None
    other = name(best.id)
    if best.n < winners[0].n and result.basis == "adjusted":
        return _(
            "{name} has the best plain mean, but from fewer scores, and the ranking allows for "
            "who gave them.",
            name=other,
        )
    if best.n < winners[0].n:
        return _("{name} has the best plain mean, but from fewer scores.", name=other)
    if result.basis != "adjusted":
        return _(
            "{name} has the best plain mean, but the ranking also allows for the number of scores.",
            name=other,
        )
    if min(best.n, winners[0].n) < len(result.tasters):
        return _(
            "{name} has the best plain mean, but not everyone scored both, and the ranking allows for tough "
            "and generous tasters.",
            name=other,
        )
    return _(
        "{name} has the best plain mean, but the ranking gives more weight to tasters whose scores follow a "
        "steady pattern.",
        name=other,
    )


def _note(note: Note, result: Result, name: Name) -> str:
    names = _listed(note.items, name)
    match note.kind:
        case "fallback" if result.basis == "mean":
            return _(
                "The model could not run, so this ranking is by the plain mean, and cannot say "
                "how sure it is."
            )
        case "fallback":
            return _(
                "The model could not run, so this ranking is by the Dirichlet average, and cannot say how "
                "sure it is."
            )
        case "one_taster":
            return _("Only one taster scored, so this is one person's opinion.")
        case "one_score":
            return ngettext(
                "{names} has only one score, so its place is rough.",
                "{names} have only one score each, so their places are rough.",
                len(note.items),
                names=names,
            )
        case "unscored":
            return ngettext(
                "Nobody scored {names}, so it is not ranked.",
                "Nobody scored {names}, so they are not ranked.",
                len(note.items),
                names=names,
            )
        case "disconnected" if result.tastings > 1:
            return _(
                "Some groups of tastings share no taster, so comparing {names} with the rest is rough.",
                names=names,
            )
        case "disconnected":
            return _(
                "Some groups of tasters share no sample, so comparing {names} with the rest is rough.",
                names=names,
            )
        case "split" if note.camps:
            return _sides(note.camps, name)
        case "split":
            return _("The table split into two camps over {names}.", names=names)
        case "unconverged":
            return _("The model's calculation did not fully settle, so its figures are rough.")
        case _:
            assert_never(note.kind)


def _sides(camps: list[Camp], name: Name) -> str:
    """What each camp liked. Where only one liked anything, it comes first."""
    first, second = sorted(camps, key=lambda camp: not camp.liked)
    if not second.liked:
        return _(
            "The table split into two camps: {some} tasters liked {names}, while {others} did not.",
            some=first.tasters,
            names=_listed(first.liked, name),
            others=second.tasters,
        )
    return _(
        "The table split into two camps: {some} tasters liked {names}, while {others} liked {other_names}.",
        some=first.tasters,
        names=_listed(first.liked, name),
        others=second.tasters,
        other_names=_listed(second.liked, name),
    )


def _listed(items: list[int], name: Name) -> str:
    named = items if len(items) <= _MOST_NAMED + 1 else items[:_MOST_NAMED]
    words = [name(item) for item in named]
    if len(named) < len(items):
        # TRANSLATORS: ends a list of drinks that is cut short: "A, B, C and 4 others"
        words.append(_("{number} others", number=len(items) - len(named)))
    return and_list(words)
