"""Finds its way by what the screens and the command tree offer, drawn to what has been tried least."""

from collections import defaultdict

from discord import AppCommandOptionType, ButtonStyle
from simcord.interactions import command_leaves

from tests.walk import anchors


class Explorer:
    def __init__(self, club, answers, moves):
        self.club = club
        self.answers = answers
        self.moves = moves
        self.rng = answers.rng
        self.reached = moves.reached
        self.open_forms = []
        self._leads_to = defaultdict(set)  # the routes that each one's answers have offered
        self.commands = {}
        tree = club.sim.bot.tree
        for command in tree.get_commands():
            for path, leaf in command_leaves(command.to_dict(tree)):
                self.commands[" ".join(path)] = leaf.get("options", [])

    def appeal(self, route, depth=3):
        """High for what is seldom used, and for what leads there."""
        onwards = [self.appeal(other, depth - 1) for other in self._leads_to[route]] if depth > 1 else []
        own = max(1 / (1 + self.reached[route]) ** 1.5, anchors.FAVOURITES.get(route, 0))
        patience = 0.7 / (1 + self.reached[route] / 30)  # or a dead end would draw people for ever
        return max(own, patience * max(onwards, default=0))

    def _choose(self, controls):
        by_route = defaultdict(list)
        for control in controls:
            by_route[anchors.route_of(control["custom_id"])].append(control)
        weights = []
        for route, (control, *_) in by_route.items():
            weights.append(
                self.appeal(route) * (0.5 if control.get("style") == ButtonStyle.danger.value else 1)
            )
        return self.rng.choice(self.rng.choices(list(by_route.values()), weights)[0])

    async def follow(self, place, route=None, blue=False, taps=6):
        """Go on from screen to screen, through any form. `route` is what led to this place."""
        for _ in range(taps):
            if place.form:
                asked, route = route, anchors.route_of(place.form.modal["custom_id"])
                self._leads_to[asked].add(route)
                if self.rng.random() < 0.1:
                    return self.open_forms.append(place)
                place = await self.moves.submit(place, changing=0 if self.rng.random() < 0.3 else 0.8)
            controls = place.controls
            self._leads_to[route].update(anchors.route_of(control["custom_id"]) for control in controls)
            if blue:
                controls = [
                    control for control in controls if control.get("style") == ButtonStyle.primary.value
                ]
            if not controls:
                return
            control = self._choose(controls)
            route = anchors.route_of(control["custom_id"])
            if "style" in control and self.rng.random() < 0.04:
                self.reached["a double tap"] += 1
                await self.moves.use(place, control)
            place = await self.moves.use(place, control)
        if place.form:
            await self.moves.submit(place, changing=0.8)

    async def run_command(self, place, name, blue=False, taps=6, **chosen):
        if name not in place.member.available_commands(place.channel):
            return
        options = {}
        for option in self.commands[name]:
            is_file = option["type"] == AppCommandOptionType.attachment.value
            if option["name"] in anchors.AHEAD[0]:  # or errands would find their tastings not yet open
                continue
            if option["name"] == anchors.LANGUAGE:
                continue
            if option.get("required") or self.rng.random() < (0.6 if is_file else 0.3):
                offered = []
                if option.get("autocomplete") and self.rng.random() < 0.5:
                    offered = await self.moves.suggestions(place, name, option["name"])
                value = self.rng.choice(offered) if offered else self.answers.option(option, place.channel)
                options[option["name"]] = value
        place = await self.moves.command(place, name, options | chosen)
        if name == anchors.EXPORT and place.member is self.club.outsider and place.seen:
            self.answers.exports += place.seen.files.items()
        await self.follow(place, f"/{name}", blue, taps)
