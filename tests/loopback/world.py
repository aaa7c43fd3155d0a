"""What the stand-in for Discord remembers: messages and interactions."""

import asyncio
import itertools
import secrets
import time
from dataclasses import dataclass, field

APPLICATION = 900_000_000_000_000_001
SERVER = 900_000_000_000_000_002
CHANNEL = 900_000_000_000_000_003
TOKEN = "a-token-for-the-stand-in"
EPHEMERAL = 64
INVITED_WITH = 274877959168
MEMBERS_MAY = INVITED_WITH | 1 << 16  # and Read Message History
PATIENCE = 120  # seconds until a wait counts as failed, however busy the machine

_serial = itertools.count()


def snowflake():
    return (int(time.time() * 1000) - 1_420_070_400_000) << 22 | next(_serial) % 2**22


def user(user_id, name):
    return {"id": str(user_id), "username": name, "discriminator": "0", "avatar": None}


BOT_USER = user(APPLICATION, "blindpour") | {"bot": True}


async def until(condition):
    """Wait for the condition to be true, and return its value."""
    async with asyncio.timeout(PATIENCE):
        while not (value := condition()):  # noqa: ASYNC110 (some conditions are files and processes)
            await asyncio.sleep(0.005)
    return value


def walk(components):
    for component in components:
        yield component
        children = [component[key] for key in ("accessory", "component") if key in component]
        yield from walk([*component.get("components", []), *children])


@dataclass
class Message:
    channel_id: int
    id: int = field(default_factory=snowflake)
    flags: int = 0
    nonce: str | None = None
    content: str = ""
    components: list = field(default_factory=list)
    files: dict[str, bytes] = field(default_factory=dict)
    history: list[tuple[float, list[str]]] = field(default_factory=list)  # each version's time and files

    def update(self, payload, files):
        self.flags |= payload.get("flags", 0)
        self.content = payload.get("content", self.content) or ""
        self.components = payload.get("components", self.components)
        if "attachments" in payload:
            kept = [str(attachment["id"]) for attachment in payload["attachments"]]
            self.files = {name: data for name, data in self.files.items() if name in kept} | files
        self.history.append((time.perf_counter(), list(self.files)))
        return self

    @property
    def text(self):
        return self.content or "\n".join(
            part["content"] for part in walk(self.components) if "content" in part
        )

    @property
    def buttons(self):
        """Custom ids by label."""
        return {part["label"]: part["custom_id"] for part in walk(self.components) if part["type"] == 2}

    def payload(self):
        return {
            "id": str(self.id),
            "channel_id": str(self.channel_id),
            "type": 0,
            "author": BOT_USER,
            "content": self.content,
            "flags": self.flags,
            "components": self.components,
        }


@dataclass
class Interaction:
    channel_id: int
    source: Message | None  # the message whose button was tapped
    id: int = field(default_factory=snowflake)
    token: str = field(default_factory=lambda: f"interaction-token-{secrets.token_hex(8)}")
    event: dict = field(default_factory=dict)
    expired: bool = False
    answered: asyncio.Event = field(default_factory=asyncio.Event)
    answer: Message | None = None
    form: dict | None = None
    followups: list[Message] = field(default_factory=list)
    sent_at: float = field(default_factory=time.perf_counter)
    seconds: float | None = None  # until it was answered

    async def wait(self):
        async with asyncio.timeout(PATIENCE):
            await self.answered.wait()
        return self
