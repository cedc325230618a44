"""What the page shows of a game. The other side's phones are left out, not merely hidden."""

import re
from dataclasses import dataclass

from scotland_yard_sms.language.wording.prompts import next_step
from scotland_yard_sms.language.wording.terms import map_path, replay_path
from scotland_yard_sms.rules.state import X_SIDE, Phase, Role
from scotland_yard_sms.rules.views import View
from scotland_yard_sms.simulator.bots.situation import Cue
from scotland_yard_sms.simulator.calls import Call
from scotland_yard_sms.simulator.cast import CAST, TITLES, Character
from scotland_yard_sms.simulator.page.room import Room
from scotland_yard_sms.simulator.party import Party
from scotland_yard_sms.simulator.twilio.account import TwilioMessage


@dataclass(frozen=True)
class Phone:
    player: Character
    view: View | None
    texts: list[TwilioMessage]
    yours: bool
    cue: Cue | None
    call: Call | None

    @property
    def name(self) -> str:
        return self.view.me.name if self.view and self.view.me.playing else self.player.name

    @property
    def role(self) -> Role:
        dealt = self.view.me.role if self.view and self.view.phase is not Phase.LOBBY else None
        return dealt or self.player.part

    @property
    def title(self) -> str:
        return TITLES[self.role]

    @property
    def on_x_side(self) -> bool:
        return self.role in X_SIDE

    @property
    def hint(self) -> str:
        return next_step(self.view) if self.view else "Click a suggestion, or type your own text."

    @property
    def shortcuts(self) -> list[str]:
        """Commands that are worth a click whether or not it is this seat's turn."""
        if not self.view:
            return []
        last = self.texts[-1] if self.texts else None
        ours = last and not last.inbound and " says" not in last.body
        offers = re.findall(r'"([A-Z][^"]*)"', last.body) if last and ours else []
        return [*offers, *(["RESUME"] if self.view.paused else []), "STATUS", "COMMANDS"]


@dataclass(frozen=True)
class Display:
    phones: list[Phone]
    can_peek: bool
    over: bool
    idle: bool
    map_holder: Phone
    map_url: str | None
    replay_url: str | None


def display_of(room: Room, party: Party, *, peek: bool, map_of: str | None) -> Display:
    moment = party.now()
    everyone = [
        Phone(
            player=player,
            view=moment.views.get(player),
            texts=party.screen(player),
            yours=player in party.people,
            cue=moment.cues.get(player),
            call=room.calls.get(player),
        )
        for player in CAST
    ]
    held = [phone for phone in everyone if phone.player in room.ever_held]
    sides = {phone.on_x_side for phone in held}
    can_peek = len(sides) == 1 and not moment.over
    phones = [phone for phone in everyone if peek or not can_peek or phone.on_x_side in sides]
    holder = next((phone for phone in phones if phone.player.name == map_of), (held or phones)[0])
    view = holder.view
    replay = replay_path(view) if view else None
    return Display(
        phones=phones,
        can_peek=can_peek,
        over=moment.over,
        idle=not moment.cues,
        map_holder=holder,
        map_url=room.stack.url + map_path(view) if view else None,
        replay_url=room.stack.url + replay if replay else None,
    )
