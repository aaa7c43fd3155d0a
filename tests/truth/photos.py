"""Most bottles get a photo of a colour of their own, which must only ever stand for that bottle."""

import re
from unittest.mock import patch

from tests.photos import COLOURS, colours_in, photo
from tests.truth import verdict

SIGHTS = ("a result's photo", "a place's photo", "a closing post's photo", "a drink's photo")


async def _at_once(fetch, function, user_id):
    """In this process, since a job's own would take most of the walk's time."""
    return function(await fetch())


async def _open_page(party, bottle):
    """Take whoever brought or named the bottle to its page, and return their hands."""
    if party.occasion.supply == "typed" or not bottle.makers:
        hands, label = party.hands, f"Glass {min(party.world.entries(party.world.glasses)[bottle])} "
        await hands.manage("Glasses", "Photos")
    else:
        hands, label = bottle.makers[0].hands, bottle.name
        await hands.save_bottles_unchanged()
        await hands.tap("Add a photo")
    if fitting := [option for option in hands.phone.screen.options if label in option]:
        await hands.pick(fitting[0])
    return hands


async def take(party):
    for bottle, colour in zip(party.world.bottles, COLOURS, strict=False):
        if bottle.price % 4:
            hands, bottle.photo = await _open_page(party, bottle), colour
            if not hands.phone.form:  # a lone bottle's opens at once
                await hands.tap("Add a photo")
            with patch.object(party.sim.bot.jobs, "run_on_file", _at_once):
                await hands.submit(photo=[("IMG.jpg", photo(colour))])


def _pictured(world, seen):
    return [bottle for colour in colours_in(seen) for bottle in world.bottles if bottle.photo == colour]


def _check_secrecy(world, seen, known):
    public = {world.glasses[glass] for glass in world.revealed}
    if early := set(_pictured(world, seen)) - public - known:
        world.fault("A photo was given away", f"{early} in:\n{seen.text}")


def check_phone(world, person):
    """Before its reveal, only whoever brought or named a bottle sees its photo."""
    if seen := getattr(person.hands.phone, "screen", None):
        is_host = person == world.people[0]
        own = {one for one in person.knows_labels if is_host or person in one.makers}
        _check_secrecy(world, seen, own)


def _subject(world, seen):
    """What kind of post this is, and the bottles that it leads with."""
    if "· overall" in seen.text:
        means = verdict._means(world, world.final or world.revealed)
        return "a closing post's photo", verdict._winners(world, means)
    if place := re.search(r"place\*\* · Glass(?:es)? (\d+)", seen.text):
        return "a place's photo", [world.glasses[int(place[1])]]
    golden = re.findall(r"^(?:🥇|🥂|1\\\.) (?:\*\*)?Glass(?:es)?\s(\d+)", seen.text, re.M)
    return "a result's photo", [world.glasses[int(glass)] for glass in golden]


def _must_show(bottle):
    """A photo goes with an erased bringer, and one who lists a bottle twice pictures only one line."""
    return bottle.photo and not (bottle.makers and (bottle.makers[0].is_erased or bottle.pours > 1))


def _check(party, sight, seen, bottles):
    shown = _pictured(party.world, seen)
    if shown or (len(bottles) == 1 and _must_show(bottles[0])):
        party.world.expect("A wrong or missing photo", (seen.text, shown), (seen.text, bottles))
        party.happened.add(sight)


def check_channel(party):
    for seen in party.sim.messages():
        _check_secrecy(party.world, seen, set())
        sight, bottles = _subject(party.world, seen)
        _check(party, sight, seen, bottles)


async def check_drinks(party):
    """Two bottles of one name share a page."""
    for bottle in party.world.entries(party.world.revealed):
        if sum(one.label == bottle.label for one in party.world.bottles) == 1:
            await party.hands.command("history", search=bottle.name)
            await party.hands.pick(bottle.name)
            _check(party, "a drink's photo", party.hands.phone.screen, [bottle])
