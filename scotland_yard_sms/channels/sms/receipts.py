"""What Twilio says became of a text, by answer, callback or list, and what the game hears of it."""

import logging

from msgspec import Struct

from scotland_yard_sms.channels.sms.leases import Leases
from scotland_yard_sms.games.messages import Channel, giving
from scotland_yard_sms.games.referee import Referee
from scotland_yard_sms.rules.commands import Bounce, Command, OptOut, Trouble

FAILED = frozenset({"failed", "undelivered", "canceled"})
FINAL = FAILED | {"delivered", "read"}

OPTED_OUT = 21610
BAD_BODY = frozenset({21602, 21617})  # our fault, and no sign that the phone is out of reach
TROUBLES = {
    code: trouble
    for trouble, codes in {
        Trouble.NOT_A_MOBILE: (21211, 21612, 21614, 30005, 30006),
        Trouble.FILTERED: (30004, 30007),
        Trouble.ACCOUNT: (21408, 21608, 30002, 30032, 30034),
    }.items()
    for code in codes
}

log = logging.getLogger(__name__)


class Status(Struct, frozen=True):
    sid: str  # empty if Twilio refused to take the text at all
    state: str
    code: int | None = None

    @property
    def news(self) -> Command | None:
        if self.state not in FAILED or self.code in BAD_BODY:
            return None
        if self.code == OPTED_OUT:
            return OptOut()
        # Codes change. Twilio refuses for the account's sake, and carriers fail for the phone's.
        otherwise = Trouble.NO_SIGNAL if self.sid else Trouble.ACCOUNT
        return Bounce(TROUBLES.get(self.code or 0, otherwise))


class Receipts:
    def __init__(self, leases: Leases, referee: Referee) -> None:
        self._leases = leases
        self._referee = referee

    def file(self, attempt_id: str, status: Status) -> None:
        """Safe to repeat, and in any order: the first final status stands."""
        if status.state in FAILED and (phone := self._leases.addressee(attempt_id)):
            log.warning("Text %s failed with Twilio's error %s", attempt_id, status.code)
            # The game first, so that a crash in between repeats the news and cannot lose it.
            if news := status.news:
                self._referee.take(giving(f"report:{attempt_id}", phone, Channel.RECEIPT, news))
        self._leases.mark_sent(attempt_id, status.sid, final=status.state in FINAL)
