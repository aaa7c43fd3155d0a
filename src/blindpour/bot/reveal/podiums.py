"""A competition's end: the best of show that its final gave, and a podium for each flight."""

from blindpour.bot import sentences
from blindpour.bot.ui.figures import MEDALS
from blindpour.bot.ui.text import lines, listed, plain, within
from blindpour.storage.reveal.overall import Overall
from blindpour.storage.tasting.flights import Flight


def _name(whole: Overall, glass: int, room: int) -> str:
    """A glass's name. A finalist without one goes by its number in the heats too."""
    sample = whole.samples[glass]
    if not sample.name:
        for source in whole.samples.values():
            if source.entry == sample.entry and source.glass != glass and sample.entry:
                return f"Glass {glass}, which was glass {source.glass}"
    return plain(whole.name(glass), room)


def best_of_show(whole: Overall, final: Flight) -> str:
    """Name the final's winner, and say how sure that is."""
    result = whole.podiums[final.id]
    names = [f"**{_name(whole, item.id, 70)}**" for item in result.items if item.rank == 1]
    how = "It won the final clearly."
    if len(names) > 1:
        how = "They tied in the final."
    elif result.model is None:
        how = "It had the best average in the final."
    elif result.verdict == "close":
        how = f"It won the final, though its lead over {_name(whole, result.items[1].id, 70)} could be luck."
    elif result.verdict == "single":
        how = sentences.headline(result, lambda glass: _name(whole, glass, 70))
    return f"Best of show: {listed(names, 4)}. {how}"


def voided_in_heats(whole: Overall) -> str:
    """Name the finalists that the heats have set aside, and say whether the final has too."""
    gone = [_name(whole, glass, 40) for glass in whole.voided_in_heats if whole.samples[glass].voided]
    kept = [_name(whole, glass, 40) for glass in whole.voided_in_heats if not whole.samples[glass].voided]
    return lines(
        f"ℹ️ Voided in the heats, and so in the final too: {listed(gone, 4)}." if gone else None,
        f"⚠️ Voided in the heats, but not in the final: {listed(kept, 4)}." if kept else None,
    )


def of_flights(whole: Overall, room: int) -> str:
    """Each flight's podium, by its own result. Tied drinks share a medal."""
    found = []
    for flight in whole.flights.values():
        if result := whole.podiums.get(flight.id):
            placed = [(MEDALS[item.rank], item.id) for item in result.items if item.rank in MEDALS]
            steps = [f"{medal} {_name(whole, glass, 40)}" for medal, glass in placed]
            doubt = " · too close to call" if result.verdict == "close" and not flight.is_final else ""
            found.append(lines(f"**{plain(flight.name or '', 45)}**{doubt}", within(steps, 300)))
    return within(found, room, "\n\n")
