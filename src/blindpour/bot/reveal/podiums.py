"""A competition's end: the best of show that its final gave, and a podium for each flight."""

from blindpour.bot import sentences
from blindpour.bot.ui.figures import MEDALS
from blindpour.bot.ui.text import lines, plain, within
from blindpour.languages import _
from blindpour.languages.formats import listed
from blindpour.storage.reveal.overall import Overall
from blindpour.storage.tasting.flights import Flight


def _name(whole: Overall, glass: int, room: int) -> str:
    """A glass's name. A finalist without one goes by its number in the heats too."""
    sample = whole.samples[glass]
    if not sample.name and whole.flights[sample.flight_id].is_final:
        for source in whole.samples.values():
            if source.entry == sample.entry and source.glass != glass and sample.entry:
                return _("Glass {glass}, which was glass {before}", glass=glass, before=source.glass)
    return plain(whole.name(glass), room)


def best_of_show(whole: Overall, final: Flight) -> str:
    """Name the final's winner as a heading, and say how sure that is."""
    result = whole.podiums[final.id]
    names = [f"**{_name(whole, item.id, 70)}**" for item in result.items if item.rank == 1]
    how = _("It won the final clearly.")
    if len(names) > 1:
        how = _("They tied in the final.")
    elif result.model is None:
        how = _("It had the best average in the final.")
    elif result.verdict == "close":
        runner_up = _name(whole, result.items[1].id, 70)
        how = _("It won the final, though its lead over {runner_up} could be luck.", runner_up=runner_up)
    elif result.verdict == "single":
        how = sentences.headline(result, lambda glass: _name(whole, glass, 70))
    return lines("## 🏆 " + _("Best of show: {names}", names=listed(names, 4)), how)


def voided_in_heats(whole: Overall) -> str:
    """Name the finalists that the heats have set aside, and say whether the final has too."""
    voided = {glass: whole.samples[glass].voided for glass in whole.voided_in_heats}
    gone = listed([_name(whole, glass, 40) for glass in voided if voided[glass]], 4)
    kept = listed([_name(whole, glass, 40) for glass in voided if not voided[glass]], 4)
    return lines(
        gone and "ℹ️ " + _("Voided in the heats, and so in the final too: {names}.", names=gone),
        kept and "⚠️ " + _("Voided in the heats, but not in the final: {names}.", names=kept),
    )


def lot(whole: Overall) -> str | None:
    """Tell how a tie for a place in the final was settled."""
    if not whole.lot:
        return None
    through = [_name(whole, glass, 30) for glass, won in whole.lot.items() if won]
    out = [_name(whole, glass, 30) for glass, won in whole.lot.items() if not won]
    return "🎲 " + _(
        "Lots settled a tie for the final. Through by lot: {through}. Out by lot: {out}.",
        through=listed(through, 8),
        out=listed(out, 8),
    )


def _podium(whole: Overall, flight: Flight, separator: str) -> str:
    """A flight's podium, by its own result. Tied drinks share a medal."""
    result = whole.podiums[flight.id]
    placed = [(MEDALS[item.rank], item.id) for item in result.items if item.rank in MEDALS]
    steps = [f"{medal} {_name(whole, glass, 40)}" for medal, glass in placed]
    doubt = " · " + _("too close to call") if result.verdict == "close" and not whole.final else ""
    return lines(f"**{plain(flight.name or '', 45)}**{doubt}", within(steps, 300, separator))


def of_flights(whole: Overall, room: int) -> str:
    return within((_podium(whole, whole.flights[one], "\n") for one in whole.podiums), room, "\n\n")


def of_final(whole: Overall, final: Flight) -> str:
    """The final's podium, and below it the heats' in fewer lines, so that the winner stays on the screen."""
    heats = [_podium(whole, whole.flights[one], " · ") for one in whole.podiums if one != final.id]
    return lines(_podium(whole, final, "\n"), within(heats, 1200))
