"""`/privacy`. No button names a person: each acts on whoever taps it."""

import msgspec
from discord import app_commands

from blindpour.bot.help import operator_details
from blindpour.bot.privacy.retention import Retention
from blindpour.bot.tasting.boards import Boards
from blindpour.bot.ui.context import Context, Interaction
from blindpour.bot.ui.routing import Route
from blindpour.bot.ui.screen import Attachment, Item, Screen, button, choice, danger, rows
from blindpour.bot.ui.text import lines, plain
from blindpour.bot.ui.twins import consent_button
from blindpour.languages import N_, _, ngettext
from blindpour.languages.formats import listed
from blindpour.storage.photos import albums
from blindpour.storage.privacy import erasure, holdings, personal, servers
from blindpour.storage.privacy.holdings import Holdings
from blindpour.storage.tasting import tasters
from blindpour.storage.tasting.flights import UNFINISHED

OVERVIEW = Route[()]("privacy")
CONSENT = Route[bool]("privacytwin")
STAY_OUT = Route[bool]("privacyranks")
_PHOTOS_A_FILE = 80  # Discord takes 10 MiB

PHOTOS = Route[int]("myphotos")  # the first to hand over, from 0
COPY = Route[()]("mydata")
ASK_ERASE = Route[()]("erase?")
ERASE = Route[bool]("erase!")  # in every server?

WHAT_REMAINS = N_("Messages that are already posted, and the operator's old backups, remain as they are.")


@app_commands.command(name="privacy", description=N_("See, copy or erase what the bot stores about you"))
async def privacy_command(interaction: Interaction) -> None:
    await _overview(Context(interaction))


def _names(names: list[str]) -> str:
    return listed([f"**{plain(name, 120)}**" for name in names], 3)


def _stored(held: Holdings) -> str:
    if not held.stored:
        return _(
            "Nothing is stored about you in this server. Once you take part, the bot keeps your "
            "Discord id and name, and the scores, notes, guesses, bottles, photos and guests that "
            "you enter."
        )
    kept = [
        _("your Discord id and name"),
        ngettext(
            "your part in {count} tasting, with any guesses, bottles and photos",
            "your part in {count} tastings, with any guesses, bottles and photos",
            held.tastings,
        ),
        ngettext("{count} score", "{count} scores", held.scores)
        + ", "
        + ngettext("{count} note", "{count} notes", held.notes),
    ]
    if held.guests:
        kept.append(_("what you entered for {names}", names=_names(held.guests)))
    if held.sheet_names:
        kept.append(_("what was imported or typed under {names}", names=_names(held.sheet_names)))
    # TRANSLATORS: a list follows, of the messages above
    return lines(_("In this server the bot stores:"), *(f"- {one}" for one in kept))


def _choices(held: Holdings) -> list[Item]:
    if held.twin_consent:
        twins = _("Others may see you as their taste twin.")
    else:
        twins = _("Others do not see you as their taste twin.")
    if held.stays_out:
        ranked, switch = _("`/leaderboard` does not rank you by your bottles and guesses."), _("Count me in")
    else:
        ranked, switch = _("`/leaderboard` ranks you by your bottles and guesses."), _("Leave me out")
    return [
        *choice(f"🤝 {twins}", consent_button(held.twin_consent, CONSENT)),
        *choice(f"👥 {ranked}", button(switch, STAY_OUT(not held.stays_out))),
    ]


@OVERVIEW.handler
async def _overview(ctx: Context) -> None:
    held = await ctx.db.read(holdings.count_for, ctx.member)
    actions = rows(
        button(_("Get a copy"), COPY()) if held.stored else None,
        danger(_("Erase me…"), ASK_ERASE()) if held.stored or held.other_servers else None,
    )
    unlinked = "-# " + _(
        "A name in an imported sheet counts as yours only once a server manager has linked it to you."
    )
    heading = lines("### " + _("Your data"), _stored(held), unlinked if held.unlinked_sheets else None)
    who_sees = "-# " + _(
        "Nobody else sees your scores or notes before the reveal. Whoever runs the bot can read its "
        "database. A server's data is deleted {days} days after the bot is removed from it.",
        days=servers.KEPT_DAYS,
    )
    await ctx.show(
        Screen(heading, _choices(held) if held.stored else None, actions, who_sees, operator_details(ctx))
    )


@CONSENT.handler
async def _set_consent(ctx: Context, consent: bool) -> None:
    await ctx.db.write(tasters.set_twin_consent, ctx.member, consent)
    await _overview(ctx)


@STAY_OUT.handler
async def _set_stays_out(ctx: Context, out: bool) -> None:
    await ctx.db.write(tasters.set_stays_out, ctx.member, out)
    await _overview(ctx)


@COPY.handler
async def _copy(ctx: Context) -> None:
    await ctx.defer()
    copy = await ctx.db.read_list(personal.copy, ctx.member)
    has_photos = await ctx.db.read(albums.added_by, ctx.member)
    await ctx.show(
        Screen(
            lines(
                "### " + _("Your copy"),
                _("A sample that you did not name yourself has no name until its reveal."),
                _("What your guests entered is in it once revealed, unless the tasting is anonymous.")
                if copy.guests
                else None,
            ),
            Attachment("my-blindpour-data.json", msgspec.json.format(msgspec.json.encode(copy))),
            rows(button(_("My photos"), PHOTOS(0)) if has_photos else None),
            rows(button(_("Back"), OVERVIEW())),
        )
    )


@PHOTOS.handler
async def _photos(ctx: Context, start: int) -> None:
    await ctx.defer()
    archive, more = await ctx.db.read_list(albums.as_zip, ctx.member, max(start, 0), _PHOTOS_A_FILE)
    onward = button(_("More photos"), PHOTOS(start + _PHOTOS_A_FILE)) if more else None
    file = Attachment("my-blindpour-photos.zip", archive)
    await ctx.show(
        Screen("### " + _("The photos that you added"), file, rows(button(_("Back"), OVERVIEW()), onward))
    )


async def _namesakes(ctx: Context, everywhere: bool) -> str:
    """The imported names like theirs that erasing leaves alone, ready for a sentence."""
    member = ctx.member
    server_id = None if everywhere else member.server_id
    found = await ctx.db.read(erasure.namesakes, member.user_id, server_id, member.name)
    return _names(sorted(set(found.values())))


def _namesakes_stay(names: str) -> str:
    if not names:
        return ""
    return "⚠️ " + _(
        "{names} in an imported sheet is not linked to you, so that name and its notes "
        "**stay**. If that is you, have a server manager link it to you in `/import`, and "
        "erase yourself then.",
        names=names,
    )


@ASK_ERASE.handler
async def _ask_erase(ctx: Context) -> None:
    held = await ctx.db.read(holdings.count_for, ctx.member)
    guests, running, hosting = _names(held.guests), _names(held.running), _names(held.hosting)
    consequences = lines(
        "### " + _("Erase your data?"),
        "- " + _("Your id, name, notes and photos are deleted for good."),
        guests and "- " + _("The same goes for whoever scored on your phone: {guests}.", guests=guests),
        "- " + _("Past rankings stand, with your scores under “{name}”.", name=_("Former member")),
        running and "- " + _("Your unrevealed scores in {tastings} are deleted.", tastings=running),
        hosting
        and "- "
        + _("You stop hosting {tastings}. A co-host or server manager can finish it.", tastings=hosting),
        "- " + _(WHAT_REMAINS),
        _namesakes_stay(await _namesakes(ctx, everywhere=held.other_servers > 0)),
    )
    everywhere = choice(
        ngettext(
            "The bot also knows you in {count} other server.",
            "The bot also knows you in {count} other servers.",
            held.other_servers,
        ),
        danger(_("Erase everywhere"), ERASE(True)),
    )
    here = danger(_("Erase me here") if held.other_servers else _("Erase me"), ERASE(False))
    await ctx.show(
        Screen(
            consequences,
            rows(button(_("Keep my data"), OVERVIEW()), here if held.stored else None),
            everywhere if held.other_servers else None,
        )
    )


@ERASE.handler
async def _erase(ctx: Context, everywhere: bool) -> None:
    namesakes = await _namesakes(ctx, everywhere)
    touched = await ctx.db.write(erasure.erase, ctx.member.user_id, None if everywhere else ctx.server_id)
    for flight in touched:
        if flight.state in UNFINISHED:
            ctx.service(Boards).refresh(flight.server_id, flight.id)
    ctx.service(Retention).erased()
    if everywhere:
        gone = _("The bot no longer knows you in any server. If you take part again, you start afresh.")
    else:
        gone = _("The bot no longer knows you in this server. If you take part again, you start afresh.")
    await ctx.show(
        Screen(lines("### " + _("Erased"), gone, _namesakes_stay(namesakes), "-# " + _(WHAT_REMAINS)))
    )
