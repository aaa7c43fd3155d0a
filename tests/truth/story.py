"""A seeded tasting, played by people who do as their screens say and score what is really in their glass.

What the bot publishes is then held against what they did. It is judged by its screens and its export alone.
"""

import random
from contextlib import nullcontext
from pathlib import Path
from unittest.mock import patch

from blindpour.bot.demo.simulator import simulate
from blindpour.bot.jobs.runner import Jobs
from blindpour.storage.db.database import Database
from tests.languages.slips import made_up_language
from tests.truth import filling, photos, tasting, verdict
from tests.truth.mishaps import MISHAPS
from tests.truth.party import OCCASIONS, TWISTS, Party
from tests.walk.walk import BrokenWorker

DAY = 24 * 60 * 60
RUDE_NOTE = "Drain cleaner"


async def _check_published(party):
    await verdict.check_published(party.world, party.hands)
    photos.check_channel(party)


async def _pause(party, chance=0.2):
    """Let mishaps happen. What is published must be true after each."""
    for mishap in party.rng.sample(MISHAPS, len(MISHAPS)):
        steps = len(party.world.diary)
        if party.rng.random() < chance:
            await mishap(party)
        if len(party.world.diary) > steps:
            await _check_published(party)


async def _answer_the_bot(party, glasses):
    """The host mends what the bot asks about on their screen, and nothing else."""
    about_bottles, about_people = party.hands.doubts(party.typed)
    if about_bottles:
        await filling.unwrap(party, glasses)
    if about_people:
        await party.hands.say_who_is_who(about_people)


async def _reveal(party, *rounds):
    world, hands = party.world, party.hands
    verdict.check_channel(world, party.sim)
    photos.check_channel(party)
    world.rounds += [glasses for glasses in rounds if glasses not in world.rounds]
    if party.occasion.format == "calendar":
        await party.sim.skip(DAY)
    elif await hands.ask_to_reveal(one_by_one := party.happens("one by one", len(rounds[-1]) > 1)):
        if world.is_told:
            await _answer_the_bot(party, rounds[-1] - world.final.keys())
        await hands.reveal(one_by_one)
    await hands.finish_show()


async def _unwrap_in_time(party, glasses):
    await party.hands.close()
    party.world.is_told = True
    if party.happens("another name on the label"):
        await filling.type_another_name(party, min(glasses))
    else:
        await filling.unwrap(party, glasses)


async def _write_a_rude_note(party, glasses):
    """The host, who may have scored on their own phone, types one of those scores again with a note."""
    marks = party.world.given(party.host, glasses)
    if marks and party.occasion.sheet == "score" and party.host.scores_on == party.host:
        glass = min(marks)
        await party.hands.command("score", sample=str(glass), score=str(marks[glass]), note=RUDE_NOTE)


async def _hide_it_and_share(party):
    if await party.hands.hide_note():
        party.happened.add("a hidden note")
    await verdict.check_report(party.world, party.hands, RUDE_NOTE)


async def _flight(party):
    """Taste and reveal what is open, and return whether anything was."""
    world, (format, _, supply, has_final) = party.world, party.occasion
    if not (glasses := await tasting.taste(party)):
        return False
    world.tasted.append(glasses)
    if is_first := len(world.tasted) == 1:
        await _write_a_rude_note(party, glasses)
    await _pause(party)
    is_late = party.happens("unwrapped after the reveal", not world.is_told and not has_final)
    if supply == "unwrapped" and not is_late and "unwrapped early" not in party.happened:
        await _unwrap_in_time(party, glasses)
    if not has_final or party.happens("heats revealed first"):
        await _reveal(party, glasses)
    if is_late:
        await filling.unwrap(party, glasses)
        await party.hands.say_who_is_who(party.typed)
    if has_final:
        await _final(party, glasses)
    await _check_published(party)
    if is_first:  # while the other flights are still secret
        await _hide_it_and_share(party)
    if party.happens("scoring reopened", format == "evening" and not world.is_anonymous):
        await party.hands.reopen()
        await tasting.on_phone(party, party.member())
        await _reveal(party, glasses)
    return True


async def _final(party, heats):
    await party.hands.ask_for_final()
    await _answer_the_bot(party, heats)
    await filling.pour_final(party, heats)
    party.world.tasted.append(final := await tasting.taste(party))
    await _pause(party)
    await _reveal(party, heats, final)


async def _tasting(party):
    world, (format, _, supply, has_final) = party.world, party.occasion
    await (filling.host_pours if supply == "typed" else filling.members_bring)(party)
    await photos.take(party)
    world.is_told = supply != "unwrapped"
    if party.happens("unwrapped early", not world.is_told):
        await filling.unwrap(party, world.glasses)
        world.is_told = True
    if format == "calendar":
        await party.hands.set_dates()
    await _pause(party)
    while await _flight(party) and (format == "calendar" or await party.hands.open_next_flight()):
        pass
    world.is_told = True
    verdict.check_pours(world, is_calendar=format == "calendar")
    await verdict.check_feedback(world)
    await _pause(party, chance=1)
    await _check_published(party)
    await photos.check_drinks(party)
    if len(world.rounds) > 1:
        verdict.check_overall(world, party.sim, world.rounds[-1] if has_final else world.revealed)


async def _triangle_test(party):
    world = party.world
    await party.start(2)
    world.glasses = {glass: party.bottle() for glass in (1, 2)}
    party.host.learn(world.bottles)
    names = {glass: bottle.name for glass, bottle in world.glasses.items()}
    await party.hands.name_glasses(names)
    right = await tasting.find_the_odd_cups(party)
    verdict.check_channel(world, party.sim)
    world.rounds.append({1, 2})
    await party.hands.reveal()
    for owner in party.members:
        true = names, [sum(right.values()), len(right)], right[owner]
        world.expect("A wrong triangle test", await owner.hands.triangle_result(), true)


async def _run_here(jobs, function, *arguments, **limits):
    """A process for each export would double the walk's time."""
    return function(*arguments)


async def play(path, seed, twists=None):
    """Returns the party when it is over. The seed picks the occasion and, unless given, the twists."""
    rng = random.Random(seed)
    occasion = OCCASIONS[seed % len(OCCASIONS)]
    is_made_up = seed // len(OCCASIONS) % 2  # every other round of the occasions
    drawn = {twist for twist in TWISTS if rng.random() < 0.45}
    with patch("random.SystemRandom", lambda: rng), patch.object(Jobs, "run", _run_here):
        async with (
            Database(path) as db,
            simulate(db, BrokenWorker()) as sim,
            made_up_language(sim, Path(path).parent) if is_made_up else nullcontext() as slips,
        ):
            party = Party(sim, rng, occasion, drawn if twists is None else twists)
            party.invite()
            try:
                await (_triangle_test if occasion.format == "triangle" else _tasting)(party)
            except Exception as error:
                party.world.fault("Nobody can go on", repr(error))
            for slip in slips.take() if slips else []:
                party.world.fault("English slips through", slip)
    return party
