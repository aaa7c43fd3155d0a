"""The channel shows the result that stands, and that moves only by a revision which it is told about."""

import re

from tests.walk import anchors
from tests.walk.answers import SECRET


class Standing:
    def __init__(self, club):
        self._club = club
        self._posts = {}  # every message that ever showed a result: its flight and its revision
        self._last = {}  # each flight's ranking as the channel last saw it
        self._newest_post = 0
        self.revisions = {}
        self.overalls = set()

    async def faults(self, flights):
        newest = max((seen.id for seen in self._club.messages.values() if not seen.private), default=0)
        announced, self._newest_post = newest > self._newest_post, max(newest, self._newest_post)
        found = []
        for flight in flights:
            self._posts |= {message: (flight.id, revision) for message, revision in flight.posts.items()}
            self.revisions[flight.id] = flight.revision
            unmarked = self._unmarked(flight)
            for seen, revision in unmarked:
                if not flight.unveiled or revision != flight.revision:
                    found.append(("one result stands", f"This is out of date, and unmarked:\n{seen.text}"))
                if flight.anonymous and self._people(seen.text):
                    found.append(("nothing leaks", f"An anonymous result names someone:\n{seen.text}"))
            if flight.revealed:
                rankings = [seen.text for seen, _ in unmarked if anchors.ranking_in(seen.text)]
                found += await self._check_ranking(flight, rankings, announced)
        for tasting_id in {flight.tasting_id for flight in flights if flight.id != flight.tasting_id}:
            found += await self._check_overall([one for one in flights if one.tasting_id == tasting_id])
        return found + await self._check_hidden_notes()

    async def _check_hidden_notes(self):
        words = SECRET.findall(await self._club.sim.bot.db.read(anchors.hidden_notes))
        public = [seen.text for seen in self._club.messages.values() if not seen.private]
        return [
            ("nothing leaks", f"{word} is hidden, but:\n{text}")
            for word in words
            for text in public
            if word in text
        ]

    async def _check_overall(self, flights):
        posts, standing = await self._club.sim.bot.db.read(anchors.overall_posts, flights[0].tasting_id)
        shown = [post for post in posts if anchors.OVERALL in self._club.messages[post].text]
        is_due = sum(one.revealed for one in flights) > 1 and not any(one.unfinished for one in flights)
        self.overalls.update(shown)
        if shown != ([standing] if standing or is_due else []):
            return [("one result stands", f"The overall rankings {shown} are shown, but {standing} stands.")]
        return []

    def _unmarked(self, flight):
        """Its posts that still give places or medals."""
        found = []
        for message, (flight_id, revision) in self._posts.items():
            seen = self._club.messages.get(message)
            if (
                flight_id == flight.id
                and seen
                and (anchors.MEDAL in seen.text or anchors.ranking_in(seen.text))
            ):
                found.append((seen, revision))
        return found

    async def _check_ranking(self, flight, rankings, announced):
        if len(rankings) != 1:
            return [("one result stands", f"{len(rankings)} rankings stand:\n" + "\n\n".join(rankings))]
        (text,) = rankings
        stored = await self._club.sim.bot.db.read(anchors.stored_ranking, flight)
        if anchors.ranking_in(text) != stored:
            return [("one result stands", f"{stored} is stored, but the channel shows:\n{text}")]
        before, self._last[flight.id] = self._last.get(flight.id, text), text
        if before != text and not announced and (what := self._moved(before, text)):
            return [("revisions are announced", f"{what} moved, from:\n{before}\n\nto:\n{text}")]
        return []

    def _moved(self, before, after):
        """A name may be corrected or erased in place. It may not go to another drink's figures."""
        old, new = anchors.ranking_in(before), anchors.ranking_in(after)
        if [figure for _, figure in old] != [figure for _, figure in new]:
            return "The figures"
        places = {name: place for place, (name, _) in enumerate(old)}
        if any(places.get(name, place) != place for place, (name, _) in enumerate(new)):
            return "A name"
        someone_left = after.count(anchors.ERASED) != before.count(anchors.ERASED)
        # An award that first prices make possible replaces nothing.
        if not someone_left and not self._awards(before).items() <= self._awards(after).items():
            return "An award"
        return None

    def _awards(self, text):
        """Who holds each: members by name, and drinks by place."""
        drinks = [name for name, _ in anchors.ranking_in(text)]
        awards = {}
        for title, holder in anchors.AWARD.findall(text):
            places = [place for place, name in enumerate(drinks) if f"{holder},".startswith(f"{name},")]
            awards[title] = (*self._people(holder), *places)
        return awards

    def _people(self, text):
        return [member.name for member in self._club.members if re.search(rf"\b{member.name}\b", text)]
