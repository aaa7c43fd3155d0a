"""What a member can do with a phone: run a command, tap, pick, and submit a form."""

from collections import Counter
from dataclasses import dataclass

import simcord
from discord import ComponentType
from simcord.actors import _component_interaction

from blindpour.bot.demo.simulator import Seen
from blindpour.bot.ui.drafts import AGAIN
from tests.walk import anchors
from tests.walk.answers import boxes


@dataclass
class Place:
    """Where a move has left someone: on a message, in a form, or neither."""

    member: simcord.MemberActor
    channel: simcord.ChannelHandle
    seen: Seen | None = None
    form: simcord.InteractionResult | None = None
    has_draft: bool = False  # the form holds what was refused, and not what is stored

    @property
    def controls(self):
        parts = self.seen.components if self.seen else []
        live = [part for part in parts if "custom_id" in part and not part.get("disabled")]
        return [part for part in live if not part["custom_id"].startswith(anchors.LANGUAGE)]


class Moves:
    """Each is checked by the watch, and returns the place that it leads to."""

    def __init__(self, club, answers, watch):
        self._club = club
        self._answers = answers
        self._watch = watch
        self.reached = Counter()  # routes, and commands with their slash

    async def _arrive(self, place, route, move, result):
        self.reached[route] += 1
        await self._watch.check(f"{place.member.name} in #{place.channel.name} {move}")
        if not result.acknowledged:
            self._watch.report([("nothing goes wrong", "There was no answer.")])
        if form := result.modal:
            self._watch.report(self._watch.secrecy.faults([place.member], str(form)))
            return Place(place.member, place.channel, form=result, has_draft=AGAIN in move)
        answer = result.followups[-1] if result.followups else result.response
        seen = answer or place.seen
        return Place(place.member, place.channel, seen and self._club.messages.get(seen.id))

    async def command(self, place, name, options):
        self._watch.secrecy.typed(place.member, options)
        result = await place.member.slash(place.channel, name, **options)
        return await self._arrive(place, f"/{name}", f"runs /{name} {str(options)[:200]}", result)

    async def suggestions(self, place, name, option):
        choices = await place.member.autocomplete(place.channel, name, option, "")
        await self._watch.check(f"{place.member.name} is offered a {option} for /{name}")
        self._watch.report(self._watch.secrecy.faults([place.member], str(choices)))
        return [choice["value"] for choice in choices]

    async def use(self, place, control):
        """A button is tapped even if it has gone from its message meanwhile, as on a slow phone."""
        custom_id, message = control["custom_id"], self._club.stored(place.seen)
        if message is None:
            return Place(place.member, place.channel)
        if control["type"] == ComponentType.button.value:
            move = f"taps {control.get('label')} ({custom_id})"
            data = {"custom_id": custom_id, "component_type": control["type"]}
            result = await _component_interaction(place.member, message, data)
        else:
            picks = self._answers.picks(control, place.channel)
            move = f"picks {[getattr(pick, 'name', pick) for pick in picks]} ({custom_id})"
            result = await place.member.select(place.seen.handle, picks, custom_id=custom_id)
        return await self._arrive(place, anchors.route_of(custom_id), move, result)

    async def submit(self, place, changing, fresh=True):
        """`changing` is the chance of touching each input. A form that has lain open is not `fresh`."""
        form, answers = place.form.modal, self._answers
        shown, values = {}, {}
        for box in boxes(form):
            key = box["custom_id"]
            shown[key] = values[key] = answers.as_shown(box, place.channel)
            needed = box.get("required", "options" in box) and not shown[key]
            if needed or answers.rng.random() < changing:
                values[key] = answers.changed(box | {"required": needed}, place.channel)
        self._watch.secrecy.typed(place.member, values)
        unchanged = fresh and values == shown and not place.has_draft
        before = self._watch.entered() if unchanged else None
        result = await place.member.submit_modal(place.form, values)
        custom_id = form["custom_id"].partition("#")[0]
        move = f"submits {custom_id} {'unchanged ' if unchanged else ''}{str(values)[:300]}"
        place = await self._arrive(place, anchors.route_of(custom_id), move, result)
        if unchanged:
            self.reached["an unchanged form"] += 1
            self._watch.check_unchanged(before)
        return place
