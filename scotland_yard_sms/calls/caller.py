"""A player on the line. Until an order is confirmed, a call reads nothing but their view."""

from collections.abc import Sequence
from typing import TypeVar

from scotland_yard_sms.clerk import Clerk
from scotland_yard_sms.referee import Answer
from scotland_yard_sms.rules.commands import Command

T = TypeVar("T")


class NoSeat(Exception):
    """The phone is in no game, or has just lost its place in one."""


class Caller:
    def __init__(self, clerk: Clerk, phone: str) -> None:
        self._clerk = clerk
        self._phone = phone
        self.view = _seated(clerk.view(phone))

    def act(self, commands: Sequence[Command], once: str) -> Answer:
        answer = _seated(self._clerk.act(self._phone, commands, once))
        self.view = answer.view
        return answer

    def partner_phone(self, partner: str) -> str:
        return _seated(self._clerk.partner_phone(self._phone, partner))


def _seated(answer: T | None) -> T:
    if answer is None:
        raise NoSeat
    return answer
