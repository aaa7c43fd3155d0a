"""How bottles get into glasses, and how the bot is told."""

from tests.truth import verdict


def _bottles_to_pour(party, bottles):
    """The bottles, once for each glass that they fill."""
    if party.happens("twin bottles", bottles[1].makers and bottles[2].makers):
        bottles[2].label = bottles[1].label
    bottles[0].is_misspelt = party.happens("a misspelt bottle")
    if party.happens("poured twice", party.occasion.sheet != "ranking"):
        bottles[0].pours = 2
    return [bottle for bottle in bottles for _ in range(bottle.pours)]


async def host_pours(party):
    world = party.world
    entrants = world.people[1:] if party.occasion.format == "competition" else []
    bottles = [party.bottle(one) for one in entrants] or [party.bottle() for _ in range(4)]
    if party.happens("a team", entrants):
        bottles[1].makers.append(entrants[0])
    crate = _bottles_to_pour(party, bottles)
    await party.start(len(crate))
    world.glasses = dict(enumerate(party.rng.sample(crate, len(crate)), start=1))
    party.host.learn(bottles)
    await party.hands.name_glasses({glass: bottle.name for glass, bottle in world.glasses.items()})
    if entrants:
        await _enter_makers(party)
    await party.hands.price_glasses({glass: bottle.price for glass, bottle in world.glasses.items()})
    await party.await_the_date()


async def _enter_makers(party):
    """Type the entrants' names, and pick those whose names would not say who they are."""
    world, hands = party.world, party.hands
    names = {one: one.name for one in world.people[1:]}
    unclear = [one for one in names if list(names.values()).count(one.name) > 1]
    if party.happens("a misspelt entrant"):
        names[party.rng.choice([one for one in names if one not in unclear])] += "h"
    if party.happens("a wrong entrant"):
        await hands.pick_entrants(1, [party.host])
    party.typed |= {name: one for one, name in names.items() if one not in unclear}
    await hands.type_entrants({glass: map(names.get, one.makers) for glass, one in world.glasses.items()})
    for glass, bottle in world.glasses.items():
        if all(one.hands for one in bottle.makers) and set(bottle.makers) & set(unclear):
            await hands.pick_entrants(glass, bottle.makers)


async def members_bring(party):
    world, rng, is_dealt = party.world, party.rng, party.occasion.supply == "dealt"
    crate = _bottles_to_pour(party, [party.bottle(one) for one in [*party.members, party.members[0]]])
    samples = len(crate) - party.happens("a bottle too many") + party.happens("a glass too many", is_dealt)
    await party.start(samples)
    hosts_turn, is_styled = rng.randrange(2), False
    # A glass that is added later gets no style, and might be the second of a bottle that has one.
    can_style = is_dealt and "poured twice" not in party.happened
    for turn, person in enumerate(rng.sample(party.members, len(party.members))):
        if party.happens("details while gathering", can_style and turn == hosts_turn):
            is_styled = True
            await party.hands.style_all("Lager")
        if party.happens("the host's bottle", is_dealt and turn == hosts_turn):
            world.glasses[1] = own = party.bottle()
            party.host.learn([own])
            await party.hands.name_glasses({1: own.name})
            await party.hands.price_glasses({1: own.price})
        if party.happens("a stray early tap", person.scores_on == person and turn and not party.is_ahead):
            await person.hands.tap_and_undo()
        if party.happens("a withdrawn bottle", turn == 2):
            await person.hands.bring([("Shandy", 1)])
            await person.hands.bring([])
        await bring(party, person)
    await party.await_the_date()
    if is_dealt:
        await _deal(party, rng.sample(crate, len(crate)))
    else:
        world.glasses = dict(enumerate(rng.sample(crate, len(crate)), start=1))
    for glass, bottle in world.glasses.items():
        bottle.style = bottle.style or ("Lager" if is_styled and glass <= samples else "")


async def bring(party, person, is_late=False):
    """Enter all their bottles, and pour any that the bot gives a number."""
    theirs = [one for one in party.world.bottles if person in one.makers for _ in range(one.pours)]
    told = await person.hands.bring([(one.name, one.price) for one in theirs], is_late)
    party.world.glasses |= {told[one.price]: one for one in theirs if one.price in told}


async def bring_late(party):
    person = party.member()
    person.learn([party.bottle(person)])
    if party.occasion.format == "calendar" and party.rng.random() < 0.5:
        await party.hands.add_day()
    await bring(party, person, is_late=True)


def _find(bottles, described):
    """The first bottle that fits what a list says."""
    fitting = [bottle for bottle in bottles if bottle.label in described]
    return max(fitting, key=lambda bottle: any(name in described for name in bottle.makers[0].names))


async def _deal(party, crate):
    world = party.world
    party.pourer, bagger = party.rng.sample([party.host, *party.members], 2)
    bagger = bagger if party.happens("a bagger") else None
    await party.hands.choose_pourers(party.pourer, bagger)
    if bagger:
        bagger.knows_labels.update(crate)
        world.bags = {bag: _find(crate, what) for bag, what in (await bagger.hands.pouring_list()).items()}
    else:
        party.pourer.learn(crate)
    for glass, what in (await party.pourer.hands.pouring_list()).items():
        world.glasses[glass] = world.bags.get(what) or _find(crate, what)


async def unwrap(party, glasses):
    """The host unwraps these glasses' bottles, and says what they are."""
    unwrapped = {glass: party.world.glasses[glass] for glass in sorted(glasses)}
    party.host.knows_labels.update(party.world.bottles)
    party.host.learn(unwrapped.values())
    await party.hands.pick_bottles(unwrapped)


async def type_another_name(party, glass):
    party.host.learn([bottle := party.world.glasses[glass]])
    await party.hands.name_glasses({glass: f"Old {bottle.label}"})


async def pour_final(party, heats):
    world = party.world
    await party.hands.pour_final(party.pourer)
    brought = [bottle for bottle in world.bottles if bottle.makers]
    for glass, what in (await party.pourer.hands.pouring_list()).items():
        world.final[glass] = what
        world.glasses[glass] = world.glasses.get(what) or world.bags.get(what) or _find(brought, what)
    verdict.check_finalists(world, heats)
