"""Phones with no seat. Anyone can text the number, and every reply is paid for."""

from scotland_yard_sms.post import Letter, Urgency
from scotland_yard_sms.rules.limits import DAY, HOUR, MINUTE
from scotland_yard_sms.storage.games import Transaction

REPLIES_AN_HOUR = 5
ALL_REPLIES_AN_HOUR = 200
# So a day's guessing finds a given game once in 1,550. Past it even the right code is refused.
WRONG_CODES_A_DAY = 15
NAME_SECONDS = 30 * MINUTE


class Stranger:
    def __init__(self, transaction: Transaction, phone: str, now: float) -> None:
        hour = f"stranger:{int(now // HOUR)}"
        self._transaction = transaction
        self._reply_keys = (f"{hour}:{phone}:replies", f"{hour}:replies")
        self._codes_key, self._naming_key = f"stranger:{phone}:codes", f"stranger:{phone}:naming"
        *counts, wrong, code = transaction.read(
            *self._reply_keys, self._codes_key, self._naming_key
        )
        replies, all_replies = (int(count or 0) for count in counts)
        self._may_be_answered = replies < REPLIES_AN_HOUR and all_replies < ALL_REPLIES_AN_HOUR
        # The times of its wrong codes. A count that began afresh would let a day hold two lots.
        self._wrong = [at for at in map(int, (wrong or b"").split()) if at > now - DAY]
        self._now = now
        self.may_try_a_code = len(self._wrong) < WRONG_CODES_A_DAY
        self.owes_name_for = code.decode() if code else None

    def gave_wrong_code(self) -> None:
        times = " ".join(map(str, [*self._wrong, int(self._now) + 1]))
        self._transaction.pipeline.set(self._codes_key, times, ex=DAY + 1)

    def owe_name_for(self, code: str | None) -> None:
        """Its next text, if it could be a name, joins the game with this code."""
        if code:
            self._transaction.pipeline.set(self._naming_key, code, ex=NAME_SECONDS)
        elif self.owes_name_for:
            self._transaction.pipeline.delete(self._naming_key)

    def ration(self, letters: list[Letter]) -> list[Letter]:
        """Count the replies, or drop them. A welcome is a notice, and always goes."""
        notices = [letter for letter in letters if letter.urgency is not Urgency.REPLY]
        if notices == letters or not self._may_be_answered:
            return notices
        for key in self._reply_keys:
            self._transaction.pipeline.incr(key)
            self._transaction.pipeline.expire(key, HOUR)
        return letters
