"""How our latest texts to each phone began, so that a reaction is known by what it quotes."""

from collections.abc import Iterable
from zlib import crc32

from redis import Redis
from redis.client import Pipeline

from scotland_yard_sms.games.messages import Message
from scotland_yard_sms.rules.limits import DAY

TEXTS_KEPT = 200
OPENING = 16  # letters and digits: a phone may cut a long quotation short


def remember(transaction: Pipeline, messages: Iterable[Message]) -> None:
    for message in messages:
        key = f"sent:{message.to.phone}"
        transaction.lpush(key, _checksum(message.body))
        transaction.ltrim(key, 0, TEXTS_KEPT - 1)
        transaction.expire(key, DAY)


def was_sent(redis: Redis, phone: str, quotation: str) -> bool:
    return redis.lpos(f"sent:{phone}", str(_checksum(quotation))) is not None


def _checksum(text: str) -> int:
    """Never the words themselves: chat is not stored. Texts that went as one are a line each."""
    first_line = text.strip().partition("\n")[0]
    return crc32("".join(filter(str.isalnum, first_line)).casefold()[:OPENING].encode())
