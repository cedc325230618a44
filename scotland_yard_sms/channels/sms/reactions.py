"""How our latest texts to each phone began, so that a reaction is known by what it quotes.

sent:<phone>  a checksum for each of its last 200 texts, for a day
"""

from collections.abc import Iterable
from zlib import crc32

from redis import Redis

from scotland_yard_sms.rules.limits import DAY

TEXTS_KEPT = 200
OPENING = 16  # letters and digits: a phone may cut a long quotation short


def remember(redis: Redis, texts: Iterable[tuple[str, str]]) -> None:
    """Note how each text began. Each is a phone and a body."""
    pipeline = redis.pipeline()
    for phone, body in texts:
        key = f"sent:{phone}"
        pipeline.lpush(key, _checksum(body))
        pipeline.ltrim(key, 0, TEXTS_KEPT - 1)
        pipeline.expire(key, DAY)
    pipeline.execute()


def was_sent(redis: Redis, phone: str, quotation: str) -> bool:
    return redis.lpos(f"sent:{phone}", str(_checksum(quotation))) is not None


def _checksum(text: str) -> int:
    """A checksum of a text's opening, since chat is not stored. Merged texts are a line each."""
    first_line = text.strip().partition("\n")[0]
    return crc32("".join(filter(str.isalnum, first_line)).casefold()[:OPENING].encode())
