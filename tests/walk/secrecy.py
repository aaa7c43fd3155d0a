"""Nobody is shown what they may not see: each traceable word has a circle of readers, which only grows."""

import io
import zipfile
from collections import defaultdict

from tests.pdfs import page_texts
from tests.walk.answers import SECRET


def everything_in(seen):
    """A message's text, labels and files. Charts count with their descriptions."""
    texts = [seen.handle.content, str(seen.components)]
    for name, data in seen.files.items():
        if name.endswith((".xlsx", ".zip")):
            archive = zipfile.ZipFile(io.BytesIO(data))
            texts += [str(archive.read(part)) for part in archive.namelist()]
        elif name.endswith(".pdf"):
            texts += page_texts(data)
        elif not name.endswith(".png"):
            texts.append(str(data))
    return "\n".join(texts)


class Secrecy:
    def __init__(self, club):
        self._club = club
        self._may_see = defaultdict(set)
        self._guarded = set()  # words that a flight has held; any other is nobody's secret

    def typed(self, member, values):
        self._allow(str(values), {member.id})

    def _allow(self, text, user_ids):
        for word in SECRET.findall(text):
            self._may_see[word] |= user_ids

    def update(self, flights):
        for flight in flights:
            self._guarded.update(SECRET.findall(flight.title + flight.drinks + flight.notes))
            audience = self._club.members if flight.open_to_all else self._club.readers[flight.channel_id]
            readers = {member.id for member in audience}
            self._allow(flight.title, readers)
            self._allow(
                flight.drinks, readers if flight.unveiled or flight.names_are_public else flight.pourers
            )
            for user_id, *contents in flight.granted:
                self._allow(str(contents), {user_id})
            if flight.unveiled:
                self._allow(flight.notes, readers)

    def faults(self, viewers, shown):
        for word in dict.fromkeys(SECRET.findall(shown)):
            strangers = [member.name for member in viewers if member.id not in self._may_see[word]]
            if strangers and word in self._guarded:
                start = max(0, shown.index(word) - 200)
                return [("nothing leaks", f"{strangers} can read {word} in: {shown[start : start + 400]}")]
        return []

    def mention_faults(self, seen, flights):
        for flight in flights:
            here = flight.channel_id == seen.handle.channel_id and not seen.private
            if here and flight.anonymous and flight.scoring and "<@" in seen.text.replace("<@&", ""):
                return [("nothing leaks", f"An anonymous tasting mentions someone:\n{seen.text}")]
        return []
