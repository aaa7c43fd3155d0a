"""Has a walk played in the made-up language, and finds the English that slips through."""

import re
import zoneinfo
from contextlib import asynccontextmanager
from unittest.mock import patch

from blindpour.bot.demo.simulator import Phone, Seen
from blindpour.languages import AVAILABLE
from blindpour.storage.tasting import channel_language
from blindpour.storage.tasting.tasters import Member
from tests.languages.made_up import CODE, in_english, installed
from tests.pdfs import page_texts

_SHOWN = ("content", "label", "description", "placeholder", "title")
# Markup, links, a sheet's quoted headings and the names of files.
_NO_WORDS = re.compile(r"<t:\d+:\w>|https?://\S+|“[a-z]+”|\S+\.(?:csv|xlsx|pdf|png|jpg|zip|json)\b")
_WORD = re.compile("[a-z]{2,}")
_ZONES = zoneinfo.available_timezones()  # whose names are the same everywhere
TEXT_INPUT = 4


def _nodes(payload):
    if isinstance(payload, dict):
        yield payload
    if isinstance(payload, dict | list):
        for part in payload.values() if isinstance(payload, dict) else payload:
            yield from _nodes(part)


def _texts(payload):
    for node in _nodes(payload):
        yield from (node[key] for key in _SHOWN if isinstance(node.get(key), str))
        yield from (choice["name"] for choice in node.get("choices") or [] if choice["value"] not in _ZONES)
        if node.get("type") == TEXT_INPUT and node.get("value"):
            yield node["value"]


class Slips:
    """Words in plain letters that the bot sends, although nobody has typed them."""

    def __init__(self, sim):
        self._env = sim.env
        self._checked = len(sim.env.http_requests)
        self._files = set()
        self._known = set()
        self._found = []
        self.learn(["blindpour UTC", *(language.name for language in AVAILABLE.values())])

    def learn(self, texts):
        self._known.update(_WORD.findall(" ".join(map(str, texts)).lower()))

    def hear(self, event, payload):
        """Learn what someone types, but only after judging what they were shown."""
        if event == "INTERACTION_CREATE":
            self._look()
            self.learn(node.get("value") or "" for node in _nodes(payload["data"]))
            for upload in (payload["data"].get("resolved") or {}).get("attachments", {}).values():
                if upload["filename"].endswith(".csv"):
                    self.learn(self._env.backend.cdn.get(upload["url"]).decode().splitlines()[1:])
            self.learn([payload["member"].get("nick")])

    def _look(self):
        backend = self._env.backend
        self.learn(one.name for named in (backend.users, backend.guilds) for one in named.values())
        for request in self._env.http_requests[self._checked :]:
            if isinstance(request.json, dict):
                self._judge(_texts(request.json))
        self._checked = len(self._env.http_requests)

    def read_pdfs(self, seen):
        for name, data in seen.files.items():
            if name.endswith(".pdf") and data not in self._files:
                self._files.add(data)
                self._judge(page_texts(data))

    def _judge(self, texts):
        for text in texts:
            plain = _NO_WORDS.sub(" ", text.replace("\u200b", "")).lower()
            words = _WORD.findall(re.sub("[a-z]+…", "", plain))  # a name may be cut short
            if strange := [word for word in words if word not in self._known]:
                self._found.append(f"{strange} in: {in_english(text)}")

    def take(self):
        """The slips since the last call."""
        self._look()
        found, self._found = self._found, []
        return found


@asynccontextmanager
async def made_up_language(sim, folder):
    """Everyone's Discord and the server speak it. Screens are read back into English, for the walk's sake."""
    see, emit = Seen.__init__, sim.env.backend.emit

    def see_in_english(seen, env, message):
        see(seen, env, message)
        slips.read_pdfs(seen)
        for name in ("text", "components", "buttons", "menus", "options"):
            setattr(seen, name, in_english(getattr(seen, name)))

    async def tap(phone, *labels, on=None):
        seen = on or phone.screen
        for label in labels:
            (key,) = (part for part in seen.components if part.get("label") == label)
            seen = phone._look(await phone.actor.click(seen.handle, custom_id=key["custom_id"]))
        return seen

    def listen(event, payload, *rest, **named):
        slips.hear(event, payload)
        return emit(event, payload, *rest, **named)

    with (
        installed(folder) as language,
        patch.object(Seen, "__init__", see_in_english),
        patch.object(Phone, "tap", tap),
        patch.object(sim.env.backend, "emit", listen),
    ):
        slips = Slips(sim)
        sim.locales.default_factory = lambda: CODE
        manager = Member(sim.server.id, 0, "", is_manager=True)
        await sim.bot.db.write(channel_language.choose, manager, language)
        yield slips
