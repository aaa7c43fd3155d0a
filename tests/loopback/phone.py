"""A member of a server on the stand-in."""

from tests.loopback.world import (
    APPLICATION,
    CHANNEL,
    INVITED_WITH,
    MEMBERS_MAY,
    SERVER,
    Interaction,
    snowflake,
    user,
    walk,
)

COMMAND, BUTTON, FORM = 2, 3, 5


class Phone:
    """`send_*` returns the interaction at once. The other actions wait, and return what the member sees."""

    def __init__(self, discord, name, server_id=SERVER, channel_id=CHANNEL):
        self.discord, self.name, self.id = discord, name, snowflake()
        self.server_id, self.channel_id = server_id, channel_id
        self.channel_details = {}  # what sets it apart from a text channel
        self.locale = "en-GB"
        self.screen = None
        self.last = None  # their latest interaction

    async def _send(self, kind, data, source=None):
        interaction = self.last = Interaction(self.channel_id, source)
        member = {"user": user(self.id, self.name), "roles": [], "flags": 0, "permissions": str(MEMBERS_MAY)}
        channel = {"id": str(self.channel_id), "type": 0, "name": "tastings", "position": 0}
        interaction.event = {
            "id": str(interaction.id),
            "token": interaction.token,
            "type": kind,
            "data": data,
            "version": 1,
            "application_id": str(APPLICATION),
            "app_permissions": str(INVITED_WITH),
            "attachment_size_limit": 10 * 2**20,
            "guild_id": str(self.server_id),
            "channel": channel | self.channel_details,
            "member": member,
            "locale": self.locale,
            **({"message": source.payload()} if source else {}),
        }
        self.discord.interactions[interaction.token] = interaction
        await self.deliver(interaction)
        return interaction

    async def deliver(self, interaction):
        await self.discord.gateway.dispatch("INTERACTION_CREATE", interaction.event)

    async def send_command(self, name, /, **values):
        options = [
            {"name": key, "type": 4 if isinstance(value, int) else 3, "value": value}
            for key, value in values.items()
        ]
        name, _, subcommand = name.partition(" ")
        if subcommand:
            options = [{"name": subcommand, "type": 1, "options": options}]
        return await self._send(COMMAND, {"id": "1", "type": 1, "name": name, "options": options})

    async def send_tap(self, label, on=None):
        message = on or self.screen
        assert label in message.buttons, f"No {label!r} button on: {message.text}"
        return await self._send(BUTTON, {"component_type": 2, "custom_id": message.buttons[label]}, message)

    async def send_form(self, *texts):
        """Fill the open form's text boxes from the top."""
        form = self.last.form
        keys = [box["custom_id"] for box in walk(form["components"]) if box["type"] == 4]
        boxes = [{"type": 4, "custom_id": key, "value": text} for key, text in zip(keys, texts, strict=False)]
        labels = [{"type": 18, "component": box} for box in boxes]
        return await self._send(
            FORM, {"custom_id": form["custom_id"], "components": labels}, self.last.source
        )

    async def see(self, interaction):
        self.screen = (await interaction.wait()).answer or self.screen
        return self.screen

    async def command(self, name, /, **values):
        return await self.see(await self.send_command(name, **values))

    async def tap(self, *labels, on=None):
        """Tap buttons one after another, starting on a given message or else on their screen."""
        for label in labels:
            on = await self.see(await self.send_tap(label, on))
        return on

    async def pick_first(self):
        """The first option of their screen's first menu."""
        menu = next(part for part in walk(self.screen.components) if "options" in part)
        data = {"component_type": 3, "custom_id": menu["custom_id"], "values": [menu["options"][0]["value"]]}
        return await self.see(await self._send(BUTTON, data, self.screen))

    async def submit(self, *texts):
        return await self.see(await self.send_form(*texts))
