"""People taste what is really in their glass, and say so on a phone or on paper."""

from tests.truth import filling
from tests.truth.world import PAPER, places


def _sip(party, person, glass):
    """Their score, or None for a glass that is empty or has been poured away."""
    world = party.world
    if not (bottle := world.glasses.get(glass)):
        return world.fault("An empty glass", f"{person} is asked about glass {glass}")
    return world.marks.setdefault((person, glass), bottle.quality + party.rng.randrange(3))


def _written(party, person, glass):
    """What they put down for a glass, part by part."""
    if (score := _sip(party, person, glass)) is None:
        return []
    return [score // 4, score - score // 4] if party.occasion.sheet == "parts" else [score]


async def _sit_down(party, owner):
    """Open the pad, and return everyone on this phone by name."""
    if not await owner.hands.open_pad():
        return {}
    guests = [one for one in party.world.people if one.scores_on == owner and one != owner]
    for guest in guests:
        if not any(person == guest for person, _ in party.world.marks):
            await owner.hands.add_guest(guest.name)
    return {name: one for one in [owner, *guests] for name in one.names} | {None: owner}


async def on_phone(party, owner, turns=200):
    hands, sharing = owner.hands, await _sit_down(party, owner)
    while sharing and turns and (turn := await hands.next_turn()):
        person, turns = sharing[turn.name], turns - 1
        if party.world.is_ranking:
            order = places({glass: _sip(party, person, glass) or 0 for glass in turn.glasses})
            await hands.give(min(order, key=order.get))
        else:
            marks = _written(party, person, *turn.glasses)
            await hands.give(marks[turn.part] if marks else None)


async def _on_paper(party, person):
    """The host hands them a ballot, and keys it in. It has gaps for what they scored on their phone."""
    world = party.world
    on_phone = {glass for one, glass in world.marks if one == person}

    def fill(glasses):
        if world.is_ranking:
            order = places({glass: _sip(party, person, glass) or 0 for glass in glasses})
            return {glass: [order[glass]] for glass in glasses}
        return {glass: [] if glass in on_phone else _written(party, person, glass) for glass in glasses}

    person.ballot_name = person.ballot_name or person.name
    party.typed[person.ballot_name] = person
    if not await party.hands.key_in(person.ballot_name, fill):
        raise LookupError(f"The ballot of {person} is refused")


async def _namesake_on_paper(party, member):
    """A stranger has the name of a member who has scored. The bot must ask for an initial."""
    if await party.hands.key_in(member.name, lambda glasses: {one: [1] for one in glasses}, is_added=False):
        party.world.fault("A stranger is taken for a member", member)
    party.person(PAPER, f"{member.name} K")


async def taste(party):
    """Everyone tastes what is open. Returns its glasses."""
    world, (format, sheet, *_) = party.world, party.occasion
    before = set(world.marks)
    on_phones = [one for one in party.members[1:3] if one.scores_on == one]
    can_switch = on_phones and sheet != "ranking" and format != "calendar" and not world.is_anonymous
    if party.happens("a phone dies", can_switch and not world.final):
        await on_phone(party, on_phones[0], turns=1 + (sheet == "parts"))
        on_phones[0].scores_on = PAPER
    if party.happens("a friend's phone", world.own_scores_out and on_phones[1:] and not world.marks):
        on_phones[1].scores_on, party.typed[on_phones[1].name] = party.members[0], on_phones[1]
    is_paper_first = party.rng.random() < 0.5
    for person in sorted(world.people, key=lambda one: (one.scores_on == PAPER) != is_paper_first):
        if person.scores_on == PAPER:
            await _on_paper(party, person)
        elif person.scores_on == person:
            await on_phone(party, person)
    if before != set(world.marks) and not world.final:
        await _latecomers(party, can_switch and sheet == "score" and on_phones[-1].scores_on != PAPER)
    return {glass for _, glass in set(world.marks) - before}


async def _latecomers(party, takes_namesake):
    known = len(party.world.people)
    if party.happens("a namesake on paper", takes_namesake and party.occasion.format != "competition"):
        await _namesake_on_paper(party, [one for one in party.members[1:3] if one.scores_on == one][-1])
    if party.happens("a late bottle", party.occasion.supply == "dealt"):
        await filling.bring_late(party)
    if party.happens("a late taster"):
        party.member()
    for person in party.world.people[known:]:
        await (on_phone if person.hands else _on_paper)(party, person)


async def find_the_odd_cups(party):
    """Some can tell the drinks apart, and the others pick their first cup. Returns who was right."""
    right = {}
    for owner in party.members:
        sharing = await _sit_down(party, owner)
        while turn := await owner.hands.next_turn():
            cups = await party.hands.cups()
            drinks = [cups[code] for code in turn.glasses]
            odd = min(turn.glasses, key=lambda code: drinks.count(cups[code]))
            pick = party.rng.choice([odd, turn.glasses[0]])
            right[sharing[turn.name]] = pick == odd
            await owner.hands.give(pick)
    return right
