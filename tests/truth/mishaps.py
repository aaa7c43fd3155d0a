"""What may go wrong or change at any time once the glasses are poured, before a reveal or after it."""

from tests.truth import filling
from tests.truth.world import PAPER


async def _respell(party):
    """Its bringer corrects a name while they can, and else the host."""
    world, bottle = party.world, party.world.bottles[0]
    glasses = world.entries(world.heats).get(bottle)
    if not bottle.is_misspelt or not glasses:
        return
    if party.occasion.supply == "typed" or set(glasses) <= world.revealed:
        bottle.is_misspelt = False
        await party.hands.name_glasses(dict.fromkeys(glasses, bottle.name))
    elif not world.marks and not bottle.makers[0].is_erased:
        bottle.is_misspelt = False
        await filling.bring(party, bottle.makers[0])


async def _swap(party):
    """It turns out that two glasses were poured the wrong way round."""
    world = party.world
    sound = [glass for glass in world.heats if not world.glasses[glass].is_corked]
    alike = [glass for glass in sound if glass in world.revealed] if world.rounds else sound
    if party.happens("swapped glasses", len(alike) > 1 and world.is_told):
        first, second = party.rng.sample(alike, 2)
        world.glasses[first], world.glasses[second] = world.glasses[second], world.glasses[first]
        world.glasses |= {glass: world.glasses[what] for glass, what in world.final.items() if what in sound}
        await party.hands.swap(first, second)


async def _cork(party):
    """The host voids a bottle's glasses, but for that of a final, which only its pourer knows."""
    world = party.world
    large = [glasses for glasses in world.tasted if len(world.entries(glasses)) > 2]
    if party.happens("a corked bottle", large and world.is_told):
        bottle = party.rng.choice(list(world.entries(large[-1])))
        for glass in world.entries(world.heats)[bottle]:
            await party.hands.void(glass)
        bottle.is_corked = True


async def _leave_out(party):
    world, person = party.world, party.world.people[2]
    has_scored = world.tasted and world.given(person, world.tasted[-1]) and not person.is_erased
    if party.happens("a taster left out", has_scored and not world.is_anonymous):
        person.is_left_out = True
        await party.hands.leave_out(person)


async def _change_nicknames(party):
    if party.happens("new nicknames"):
        for person in party.members:
            person.names.append(f"Dr {person.name}")
            await person.hands.change_nickname(person.name)


async def _erase(party):
    world = party.world
    known = [one for one in world.people[1:] if (one.hands and one.scores_on) or one.ballot_name]
    # A pourer still has a final to pour, and a guest is erased with their friend.
    person = party.rng.choice([one for one in known if one != party.pourer and not one.borrows_phone])
    if party.happens("an erasure", world.marks):
        if not person.hands or not await person.hands.erase():
            await party.hands.erase_name(person.ballot_name)
        for one in [one for one in world.people if person in (one, one.scores_on)]:
            world.erase(one)


async def _reopen_forms(party):
    """Everyone opens their forms, and saves them as they are."""
    if party.happens("forms reopened"):
        await party.hands.save_forms_unchanged()
        for person in party.members if party.occasion.supply != "typed" else []:
            await person.hands.save_bottles_unchanged()


async def _let_cohost_look(party):
    person = party.members[-1]
    if party.happens("a co-host looks", person.scores_on != PAPER):
        await party.hands.appoint_cohost(person)
        await person.hands.save_forms_unchanged()


MISHAPS = [_respell, _swap, _cork, _leave_out, _change_nicknames, _erase, _reopen_forms, _let_cohost_look]
