"""A call's only way to the game. Until an order is confirmed, it reads nothing but a view."""

from collections.abc import Sequence
from typing import TypeVar

from scotland_yard_sms.games.messages import Answer, Channel, giving
from scotland_yard_sms.games.queries import Queries
from scotland_yard_sms.games.referee import Referee
from scotland_yard_sms.rules.commands import Command

T = TypeVar("T")


class NoSeat(Exception):
    """The phone is in no game, or has just lost its place in one."""


class Caller:
    """The player on the line, and their latest view. Raises `NoSeat` if they have none."""

    def __init__(self, referee: Referee, queries: Queries, phone: str) -> None:
        self._referee = referee
        self._queries = queries
        self._phone = phone
        self.view = _seated(queries.view(phone))

    def act(self, commands: Sequence[Command], answer_id: str) -> Answer:
        answer = _seated(
            self._referee.take(giving(answer_id, self._phone, Channel.CALL, *commands))
        )
        self.view = answer.view
        return answer

    def partner_phone(self, partner: str) -> str:
        return _seated(self._queries.partner_contact(self._phone, partner))


def _seated(answer: T | None) -> T:
    if answer is None:
        raise NoSeat
    return answer
