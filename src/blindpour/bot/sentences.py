"""A result in plain words, for Discord and the command line alike."""

from collections.abc import Callable
from typing import assert_never

from blindpour.inference.result import CLEAR_LEAD, Camp, Note, Result, Rival
from blindpour.languages.formats import and_list

Name = Callable[[int], str]

_MOST_NAMED = 3


def headline(result: Result, name: Name) -> str:
    """Who won and how sure that is, and why if the plain mean says otherwise."""
    return " ".join(filter(None, [_verdict(result, name), _why(result, name)]))


def heat_headline(result: Result, name: Name) -> str:
    """Who leads a heat, which has no winner."""
    lead = _verdict(result, name)
    if result.verdict == "clear":
        lead = f"{name(result.items[0].id)} leads this heat."
    elif result.verdict == "close":
        lead = f"{name(result.items[0].id)} leads this heat, though that could be luck."
    return " ".join(filter(None, [lead, _why(result, name), "The final decides the winner."]))


def notes(result: Result, name: Name) -> list[str]:
    """A sentence on each thing that limits the result."""
    return [_note(note, result, name) for note in result.notes]


def chance(probability: float) -> str:
    """Write a probability in per cent, but never as certain."""
    if probability < 0.005:
        return "<1%"
    return ">99%" if probability >= 0.995 else f"{probability:.0%}"


def _verdict(result: Result, name: Name) -> str:
    leader = name(result.items[0].id)
    if result.verdict == "single":
        return f"Only {leader} was scored, so there is nothing to rank it against."
    if result.verdict == "tie":
        tied = [item.id for item in result.items if item.rank == 1]
        if len(tied) == len(result.items) > 2:
            return f"It's a tie: nothing separates the {len(tied)} samples."
        return f"It's a tie: {_listed(tied, name)} share first place."
    runner_up = name(result.items[1].id)
    if result.model is None:
        return f"{leader} has the best average, ahead of {runner_up}."
    if result.verdict == "clear":
        return f"{leader} is the clear winner{' on the plain mean' if result.basis == 'mean' else ''}."
    if result.rival:
        return _narrow_support(result, result.rival, name)
    if result.basis == "mean":
        return f"{leader} wins on the plain mean, though its lead over {runner_up} could be luck."
    if (result.p_lead or 0) >= CLEAR_LEAD:
        return f"{leader} leads, but there are too few scores to be sure."
    return f"Too close to call: {leader} leads, but {runner_up} could be just as good."


def _narrow_support(result: Result, rival: Rival, name: Name) -> str:
    """The verdict on a leader that would not win a show of hands."""
    leader, other = name(result.items[0].id), name(rival.item)
    leads = "wins on the plain mean" if result.basis == "mean" else "leads"
    if rival.scored_both == 1:
        hands = f"the one taster who scored both preferred {other}"
    else:
        hands = f"{rival.for_rival} of the {rival.scored_both} who scored both preferred {other}"
    if 2 * rival.for_rival <= rival.scored_both:
        hands += f", and {rival.for_leader or 'none'} preferred {leader}"
    return f"{leader} {leads}, but its lead rests on a few tasters: {hands}."


def _why(result: Result, name: Name) -> str | None:
    means = {item.id: item.mean for item in result.items if item.mean is not None}
    best = max(result.items, key=lambda item: means.get(item.id, float("-inf")))
    shown = result.scale.format_average
    winners = [item for item in result.items if item.rank == 1]
    if any(shown(means[winner.id]) == shown(means[best.id]) for winner in winners):
        return None
    if best.n < winners[0].n:
        reason = "from fewer scores"
        if result.basis == "adjusted":
            reason += ", and the ranking allows for who gave them"
    elif result.basis != "adjusted":
        reason = "the ranking also allows for the number of scores"
    elif min(best.n, winners[0].n) < len(result.tasters):
        reason = "not everyone scored both, and the ranking allows for tough and generous tasters"
    else:
        reason = "the ranking gives more weight to tasters whose scores follow a steady pattern"
    return f"{name(best.id)} has the best plain mean, but {reason}."


def _note(note: Note, result: Result, name: Name) -> str:
    items, several = _listed(note.items, name), len(note.items) > 1
    match note.kind:
        case "fallback":
            basis = "plain mean" if result.basis == "mean" else "Dirichlet average"
            return (
                f"The model could not run, so this ranking is by the {basis}, and cannot say how sure it is."
            )
        case "one_taster":
            return "Only one taster scored, so this is one person's opinion."
        case "one_score" if several:
            return f"{items} have only one score each, so their places are rough."
        case "one_score":
            return f"{items} has only one score, so its place is rough."
        case "unscored":
            return f"Nobody scored {items}, so {'they are' if several else 'it is'} not ranked."
        case "disconnected" if result.tastings > 1:
            return f"Some groups of tastings share no taster, so comparing {items} with the rest is rough."
        case "disconnected":
            return f"Some groups of tasters share no sample, so comparing {items} with the rest is rough."
        case "split" if note.camps:
            return f"The table split into two camps: {_sides(note.camps, name)}."
        case "split":
            return f"The table split into two camps over {items}."
        case "unconverged":
            return "The model's calculation did not fully settle, so its figures are rough."
        case _:
            assert_never(note.kind)


def _sides(camps: list[Camp], name: Name) -> str:
    """What each camp liked. Where only one liked anything, it comes first."""
    first, second = sorted(camps, key=lambda camp: not camp.liked)
    theirs = f"liked {_listed(second.liked, name)}" if second.liked else "did not"
    return f"{first.tasters} tasters liked {_listed(first.liked, name)}, while {second.tasters} {theirs}"


def _listed(items: list[int], name: Name) -> str:
    named = items if len(items) <= _MOST_NAMED + 1 else items[:_MOST_NAMED]
    words = [name(item) for item in named]
    if len(named) < len(items):
        words.append(f"{len(items) - len(named)} others")
    return and_list(words)
