"""The one rule for outages: a game moves on only as far as every channel has been heard.

Texts have Twilio's dates, so a game waits for any that it missed and judges each at its own time.
Taps have no date that can be believed, so a game with a seat on a page gets the lost time back.
"""

from collections.abc import Callable, Sequence
from math import inf

from msgspec import Struct

from scotland_yard_sms.games.messages import Input, is_browser
from scotland_yard_sms.games.outages import HAND_IN_SECONDS, Outage, Reach
from scotland_yard_sms.rules.limits import MINUTE
from scotland_yard_sms.rules.state import IN_PLAY, Alarm, Contact, Game, Timer
from scotland_yard_sms.storage.snapshots import Record

# No game is held for ever. These are the seconds after which a wait is given up.
LOBBY_PATIENCE = 10  # for Twilio's list, outside a chase, where little hangs on the order
MOVE_PATIENCE = 2 * MINUTE  # for a list that cannot be read after an outage
SEQUEL_PATIENCE = MINUTE  # for the text before an UNDO or the like, with no sign that one is lost
RETURN_PATIENCE = 10 * MINUTE  # for players to come back at a new address
LONGEST_HOLD = 30 * MINUTE  # for anything else


class TooSoon(Exception):
    """An input must wait its turn, and be given again."""

    def __init__(self, game_id: str) -> None:
        self.game_id = game_id


class Timekeeper(Struct, frozen=True):
    """Says whether a game may move on, from the time and how much of the past has been heard."""

    now: float
    reach: Reach
    # For a game and its contacts: when each of them that has a page came to the present address.
    pages_in: Callable[[str, list[Contact]], list[float]]
    texts_until: float = inf  # no text from before this is still to come
    looked_at: float = inf  # when Twilio's list was last read
    waiting: Sequence[Input] = ()  # those that came too soon, oldest first
    last_webhook: float = 0  # when a text last came by one

    @property
    def gap_end(self) -> float:
        """The latest moment at which a text may have passed us by."""
        return max(self.reach.back_at(), self.reach.missed_at)

    def hold(self, record: Record, until: float) -> Outage | None:
        """The next stretch before `until` for which the game's clocks have yet to stand still."""
        if self.looked_at == inf and record.run_until > self.now + MINUTE:
            return Outage(record.run_until, self.now)  # no Twilio will put this clock right
        holds = self.holds(record, after=record.run_until) if record.game.timers else ()
        left = (Outage(max(each.began, record.run_until), min(each.ended, until)) for each in holds)
        return next((each for each in left if each.seconds > 0), None)

    def holds(self, record: Record, after: float) -> list[Outage]:
        """The outages as this game has them: none, unless it has a seat on a page."""
        outages = [each for each in self.reach.outages if last_held(each) > after]
        pages = self._pages(record.game) if outages else []
        holds = []
        for outage in outages if pages else ():
            ended = min(last_held(outage), max(outage.ended, *pages) + HAND_IN_SECONDS)
            if outage.began < record.settled_at:
                ended = min(ended, record.settled_at)
            holds.append(Outage(outage.began, ended, outage.moved))
        return holds

    def has_heard(self, record: Record, moment: float) -> bool:
        """Whether every text that an outage hid before `moment` has been fetched."""
        moment = min(moment, self.gap_end)
        if record.game.phase not in IN_PLAY:
            return self.looked_at >= moment or self._is_in_vain(moment, LOBBY_PATIENCE)
        return self._has_texts(record, moment) or self.is_list_down()

    def is_list_down(self, within: float = 0) -> bool:
        """Whether Twilio's list has been unreadable for so long that moves stop waiting for it."""
        return self._is_in_vain(0, MOVE_PATIENCE - within)

    def may_ring(self, record: Record, timer: Timer) -> bool:
        """Whether all that could bear on a timer has been heard."""
        if self.is_behind(record, timer.due) or not self.has_heard(record, timer.due):
            return False
        # An ending waits to hear, even when nothing is known to have gone wrong.
        if not (decides(record.game, timer) or timer.alarm is Alarm.IDLE):
            return True
        has_taps = self.reach.heard_until >= timer.due or record.settled_at > self.reach.heard_until
        has_texts = self._has_texts(record, timer.due) or self._is_in_vain(timer.due, LONGEST_HOLD)
        return has_texts and (has_taps or not self._pages(record.game))

    def may_judge(self, record: Record | None, input: Input, *, is_sequel: bool) -> bool:
        """Whether nothing that came before an input is still missing or waiting."""
        if not record or not record.game.by_contact(input.sender):
            return all(each.sender != input.sender for each in self.waiting)
        at, game = input.sent_at or self.now, record.game
        if is_sequel and not self._has_texts(record, at) and self.now < at + SEQUEL_PATIENCE:
            return False
        # Outside a gap only one's own side goes first, or the wait would tell of a secret move.
        sides = {player.contact: player.on_x_side for player in game.players}
        if any(sides.get(each.sender) is sides[input.sender] for each in self.waiting):
            return False
        is_overdue = self.hold(record, at) or any(timer.due <= at for timer in game.ticking)
        is_behind = self.is_behind(record, self.gap_end)
        return not is_overdue and not is_behind and self.has_heard(record, at)

    def is_behind(self, record: Record, moment: float) -> bool:
        """Whether one of the game's inputs from before `moment` is still waiting."""
        earlier = (each for each in self.waiting if (each.sent_at or 0) <= moment)
        return any(record.game.by_contact(each.sender) for each in earlier)

    def _pages(self, game: Game) -> list[float]:
        return self.pages_in(game.id, [player.contact for player in game.players])

    def _has_texts(self, record: Record, moment: float) -> bool:
        has_phones = not all(is_browser(player.contact) for player in record.game.players)
        return max(self.texts_until, record.settled_at) >= moment or not has_phones

    def _is_in_vain(self, moment: float, patience: float) -> bool:
        return self.now > max(moment, self.reach.back_at(), self.looked_at) + patience


def decides(game: Game, timer: Timer) -> bool:
    """Whether a timer may give the result of the chase."""
    return game.trail.finished and timer.alarm in (Alarm.GRACE, Alarm.DISPUTE, Alarm.VERDICT)


def last_held(outage: Outage) -> float:
    """The latest that any game's clocks stand still for an outage."""
    return outage.ended + (RETURN_PATIENCE if outage.moved else HAND_IN_SECONDS)
