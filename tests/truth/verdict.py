"""Holds what the bot shows against what really happened."""

import re
from collections import Counter
from statistics import fmean

from tests.truth import screens


def check_secrecy(world, person, text):
    """Nobody reads of a bottle, or of its glass, before they may. No `person` is the whole channel."""
    revealed = world.revealed
    public = {world.glasses[glass] for glass in revealed}
    known = {bottle.label for bottle in public | (person.knows_labels if person else set())}
    for bottle in world.bottles:
        if bottle.label in text and bottle.label not in known:
            world.fault("A bottle was given away", f"{person} read of {bottle} in:\n{text}")
    placed = {bottle.label for bottle in (person.knows_glasses if person else ())}
    for line in text.splitlines():
        if set(screens.glasses_named(line)) - revealed:
            for bottle in world.bottles:
                if bottle.label in line and bottle.label not in placed:
                    world.fault("A glass was given away", f"{person} read “{line}”")


def check_channel(world, sim):
    for seen in sim.messages():
        check_secrecy(world, None, screens.readable(seen))


def _goes_by(person, published, is_erased):
    """Namesakes get something after their name."""
    return published.startswith(tuple(person.names + [screens.ERASED] * is_erased))


def _check_bringers(world, published, bottles):
    """One who is erased may go unnamed, and keeps their name in a post that is already out."""
    makers = [] if world.is_anonymous else list({one: 0 for bottle in bottles for one in bottle.makers})
    strangers = [name for name in published if not any(_goes_by(one, name, one.is_erased) for one in makers)]
    missing = [one for one in makers if not any(_goes_by(one, name, False) for name in published)]
    is_cut_short = published and published[-1][0].isdigit()
    if len(published) > len(makers) or (
        not is_cut_short and (strangers or any(not one.is_erased for one in missing))
    ):
        world.fault("A wrong bringer", f"{published} for {bottles}")


def _check_ballots(world, glasses, rows):
    """Each person's marks are there under one name of theirs, and nothing else is."""
    published = {}
    for row in rows:
        if row.mark != "":
            published.setdefault(row.taster, {})[row.glass] = row.mark
    for person in world.people:
        if not (ballot := world.ballot(person, glasses)):
            continue
        if world.is_anonymous:
            theirs = [name for name in published if not _goes_by(person, name, False)]
        elif person.is_erased:
            theirs = [name for name in published if name.startswith(screens.ERASED)]
        else:
            theirs = [name for name in published if _goes_by(person, name, False)]
        if same := [name for name in theirs if published[name] == ballot]:
            del published[same[0]]
            continue
        has_own = any(world.is_own(person, glass) for name in theirs for glass in published[name])
        kind = "An own score counts" if has_own else "A wrong or missing score"
        return world.fault(kind, f"{person} gave {ballot}, but the export has {published}")
    world.expect("A score from nobody", published, {})


def _check_export(world, rows):
    for row in rows:
        if row.glass not in world.revealed:
            return world.fault("A glass was given away", f"The export has {row}")
        bottle = world.glasses[row.glass]
        world.expect("A wrong name", (row.glass, row.name), (row.glass, bottle.name))
        world.expect("A wrong price", (row.glass, row.price), (row.glass, bottle.price))
        world.expect("A wrong style", (row.glass, row.style), (row.glass, bottle.style))
        _check_bringers(world, row.bringers, [bottle])
    for glasses in world.rounds:
        _check_ballots(world, glasses, [row for row in rows if row.glass in glasses])


def _means(world, glasses):
    """Each bottle's mean mark. A taster's two marks for one bottle count as one."""
    ballots = [world.ballot(person, glasses) for person in world.people]
    means = {}
    for bottle, poured in world.entries(glasses).items():
        marks = [[ballot[glass] for glass in poured if glass in ballot] for ballot in ballots]
        if any(marks):
            means[bottle] = fmean(fmean(theirs) for theirs in marks if theirs)
    return means


def _winners(world, means):
    best = (min if world.is_ranking else max)(means.values())
    return [bottle for bottle, mean in means.items() if abs(mean - best) < 1e-6]


def _check_result(world, glasses, result):
    means, entries = _means(world, glasses), world.entries(glasses)
    ranked = sorted(place.glasses for place in result.places)
    if ranked != sorted(entries[bottle] for bottle in means):
        return world.fault("Bottles are merged or split", f"{ranked} are ranked, of {entries}")
    for place in result.places:
        bottle = world.glasses[place.glasses[0]]
        world.expect("A wrong name", place.name, bottle.name)
        if not world.is_ranking and abs(place.figure - means[bottle]) > 0.051:
            world.fault("A wrong figure", f"{place}, but in truth {means[bottle]}")
    winners = [world.glasses[place.glasses[0]] for place in result.places if place.is_winner]
    if not world.is_ranking:  # whose mean places allow for the glasses that are left out
        world.expect("A wrong winner", set(winners), set(_winners(world, means)))
    is_heat = world.final and not glasses & world.final.keys()
    if result.winning_bringers or not is_heat:  # whose leader is not the winner
        _check_bringers(world, result.winning_bringers, winners)
    own = [world.is_own(one, glass) for one in world.people for glass in world.given(one, glasses)]
    world.expect("A wrong count of left-out scores", result.left_out, sum(own))


async def check_published(world, host):
    """Check the export, and each flight's result in the channel."""
    check_channel(world, host.sim)
    if not world.rounds:
        return
    _check_export(world, await host.export())
    results = list(screens.read_results(host.sim))
    for glasses in filter(world.entries, world.rounds):
        standing = [one for one in results if one.places and one.places[0].glasses[0] in glasses]
        world.expect("Not one result for a flight", len(standing), 1)
        for result in standing:
            _check_result(world, glasses, result)


async def check_report(world, host, hidden_note):
    """It has each revealed bottle at its glasses, no other bottle, and not the note that the host hid."""
    text = await host.report()
    public = {world.glasses[glass].label for glass in world.revealed}
    if early := [one for one in world.bottles if one.label in text and one.label not in public]:
        world.fault("A bottle was given away", f"The report has {early}:\n{text}")
    for glasses in world.rounds:
        for bottle, poured in world.entries(glasses).items():
            if not re.search(
                rf"{bottle.name}( \(glass \d+\))? (Glass(es)? {min(poured)}\b|\S+ out of)", text
            ):
                world.fault("A wrong name", f"The report lacks {bottle} in {poured}:\n{text}")
    await host.command("export")
    shown = [text, str(host.phone.screen.files), *map(screens.readable, host.sim.messages())]
    world.expect("A hidden note is shown", [one for one in shown if hidden_note in one], [])


def check_overall(world, sim, glasses):
    """Check the closing post, where these glasses decide the whole tasting."""
    names, bringers = screens.read_overall(sim) or ([], [])
    winners = _winners(world, _means(world, glasses))
    world.expect("A wrong overall winner", sorted(names), sorted(bottle.name for bottle in winners))
    _check_bringers(world, bringers, winners)


def check_pours(world, is_calendar):
    """Each bottle was tasted as often as was meant and, in a calendar, on a day of its own."""
    tasted = Counter(world.glasses[glass] for glass in world.revealed - world.final.keys())
    world.expect("A bottle is not poured as meant", tasted, {one: one.pours for one in world.bottles})
    if is_calendar:
        world.expect("Days are out of step", world.rounds, [{glass} for glass in world.heats])


def check_finalists(world, heats):
    means, finalists = _means(world, heats), [world.glasses[glass] for glass in world.final]
    passed_over = [mean for bottle, mean in means.items() if bottle not in finalists]
    if min(means.get(bottle, 0) for bottle in finalists) < max(passed_over, default=0) - 1e-6:
        world.fault("A wrong finalist", f"{finalists} of {means}")


async def check_feedback(world):
    ranked = {glass for glass in world.revealed if not world.glasses[glass].is_corked}
    for person in world.people:
        # Whom the bot knows only as a guest, or by a name that they no longer have, must ask someone.
        is_stranger = person.borrows_phone or (person.scores_on != person and len(person.names) > 1)
        if person.hands and not person.is_erased and not is_stranger:
            on_phone = {one for one in world.people if person in (one, one.scores_on)}
            theirs = {glass for glass in ranked if on_phone & set(world.glasses[glass].makers)}
            world.expect("Wrong feedback", (person, await person.hands.feedback()), (person, theirs))
