"""The history where a member's language is not the channel's."""

import asyncio

import pytest

from blindpour.bot.history.leaderboard.fitting import ClubFits
from blindpour.languages import ENGLISH, speaking
from blindpour.storage.history import sizes
from blindpour.storage.history.audience import unrestricted
from blindpour.storage.history.leaderboard import leaderboards
from blindpour.storage.tasting import channel_language
from blindpour.storage.tasting.tasters import Member
from tests.bot.history.club import HEADER, MARCH, TWO_NIGHTS, bring_in, link, night, other_server, upload
from tests.bot.history.test_faithful import export_file
from tests.evening import play
from tests.languages.made_up import CODE, in_english, installed

NUMBERED = HEADER + MARCH + night("April", "2024-04-04", {"1": 3.5, "2": 4, "Orval": 4})


@pytest.fixture
def language(tmp_path):
    with installed(tmp_path) as made_up:
        yield made_up


async def set_channels(sim, language, phone):
    manager = Member(phone.actor.guild.id, 0, "", is_manager=True)
    await sim.bot.db.write(channel_language.choose, manager, language)


async def abroad(sim, phone):
    """Change a member's language, in a server that has chosen English and so is not offered theirs."""
    await set_channels(sim, ENGLISH, phone)
    sim.locales[phone.actor.id] = CODE
    return phone


async def tap(phone, english, on=None):
    (label,) = (label for label in (on or phone.screen).buttons if in_english(label) == english)
    return await phone.tap(label, on=on)


def is_translated(english, seen):
    assert english in in_english(seen.text), seen.text
    return english not in seen.text


async def test_a_leaderboard_is_fitted_once_and_told_in_each_language(sim, manager, language, club_fits):
    await bring_in(manager, NUMBERED)
    english = await (await abroad(sim, manager)).command("leaderboard")
    assert not english.private and not is_translated("1 of April", english)
    people = await tap(manager, "People")
    assert people.private and is_translated("Who guesses best?", people)

    await set_channels(sim, language, manager)
    translated = await sim.join("Ann").command("leaderboard")
    assert is_translated("1 of April", translated) and is_translated("All time", translated)
    assert len(club_fits) == 1 and len(translated.files) == 1 and translated.files != english.files


async def test_what_is_shared_is_in_the_language_of_the_channel(sim, manager, language):
    await bring_in(manager, TWO_NIGHTS)
    await link(manager, "Ann", ann := sim.join("Ann"))
    assert is_translated("Ann's palate", await (await abroad(sim, ann)).command("palate"))
    await tap(ann, "Share in this channel")
    assert not is_translated("Ann's palate", sim.messages()[-1])

    await ann.command("leaderboard")
    assert is_translated("The club's year", await tap(ann, "Year in review"))
    await tap(ann, "Share in this channel")
    assert not is_translated("The club's year", sim.messages()[-1])


async def test_the_posts_of_a_deleted_tasting_say_so_in_the_language_of_the_channel(sim, manager, language):
    await play(sim)
    await (await abroad(sim, manager)).command("history")
    for label in ("Open", "Delete", "Delete for good"):
        await tap(manager, label)
    await sim.env.settle()
    assert is_translated("The tasting is deleted.", manager.screen)
    assert not is_translated("This tasting was deleted.", sim.messages()[-1])


async def test_the_suggestion_of_no_category_is_understood(sim, manager, language):
    await bring_in(manager, TWO_NIGHTS)
    (suggested,) = await (await abroad(sim, manager)).suggestions("leaderboard", "category")
    assert suggested != in_english(suggested) == "no category"
    assert "Orval" in (await manager.command("leaderboard", category=suggested)).text


async def test_imports_and_exports_are_the_same_in_every_language(sim, manager, language):
    await bring_in(manager, NUMBERED)
    stranger = await abroad(sim, await other_server(sim))
    await upload(stranger, NUMBERED)
    await tap(stranger, "Import")
    english = await export_file(manager)
    assert await export_file(stranger) == english == await export_file(await abroad(sim, manager))


async def test_a_refused_leaderboard_is_in_the_language_of_whoever_reads_it(
    sim, manager, language, monkeypatch
):
    await bring_in(manager, TWO_NIGHTS)
    monkeypatch.setattr(sizes, "HISTORY", sizes.Size(scores=12))
    public = await (await abroad(sim, manager)).command("leaderboard")
    assert not public.private and not is_translated("too many for one leaderboard", public)
    await manager.command("leaderboard", year=2024)
    private = await manager.pick(next(one for one in manager.screen.options if in_english(one) == "All time"))
    assert private.private and is_translated("too many for one leaderboard", private)


async def test_members_who_ask_at_once_share_a_fit_but_not_the_words_of_a_refusal(
    sim, manager, language, club_fits, monkeypatch
):
    def ask(spoken):
        with speaking(spoken):
            return sim.bot.services[ClubFits].start(scope)

    await bring_in(manager, TWO_NIGHTS)
    scope = await sim.bot.db.read(leaderboards.scope, unrestricted(sim.server.id), None, 0, sim.bot.model)
    with monkeypatch.context() as lowered:
        lowered.setattr(sizes, "HISTORY", sizes.Size(scores=12))
        english, other = map(str, await asyncio.gather(ask(ENGLISH), ask(language), return_exceptions=True))
    assert "too many" in english and "too many" not in other and "too many" in in_english(other)

    first, second = await asyncio.gather(ask(ENGLISH), ask(language))
    assert first.result == second.result and len(club_fits) == 1


async def test_a_members_year_names_a_nameless_glass_in_their_language(sim, language, no_model):
    _host, phones = await play(sim, {"Ann": [5, 2, 1], "Ben": [3, 4, 2]}, names=["-", "Pils", "Bock"])
    ann = await abroad(sim, phones["Ann"])
    await ann.command("leaderboard")
    await tap(ann, "Year in review")
    assert is_translated("Glass 1 of ", await tap(ann, "My year"))
