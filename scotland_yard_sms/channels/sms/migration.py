"""Moves the unsent texts of earlier releases into the outbox, and deletes their keys.

They were in `post:tray` (unsorted), `post:box:<phone>` (sorted) and `post:out` (in flight).
"""

from typing import Any, cast

from msgspec import convert, json
from redis import Redis
from redis.client import Pipeline

from scotland_yard_sms.channels.jobs import job_queue
from scotland_yard_sms.channels.sms.attempts import Attempt, Attempts, Stage, checksum, sids_key
from scotland_yard_sms.channels.sms.outbox import COUNT, ROWS, Envelope, Row, cut_key
from scotland_yard_sms.channels.sms.schedule import Wait

OLD_KEYS = (
    "tray box out sids count leases line pace serving turn tries owed clock receipt cut fetched"
)
OLD_QUEUES = ("post", "texts")


def migrate(redis: Redis) -> None:
    """Move the texts in one transaction, so it may crash, be repeated, or run twice at once."""
    for name in OLD_QUEUES:
        job_queue(redis, name).delete()
    found = {key.decode() for key in redis.scan_iter("post:*", count=1000)}
    if keys := [key for key in found if key.split(":")[1] in OLD_KEYS.split()]:
        redis.transaction(lambda transaction: _move(redis, transaction, keys), *keys, COUNT)
    redis.delete("web:downtime")


def _move(redis: Redis, transaction: Pipeline, keys: list[str]) -> None:
    # Ids below all others, since these are older than whatever a new web process has queued.
    messages, lowest = _unsent(redis, keys), min([0, *map(int, redis.hkeys(ROWS))])
    unsent = dict(enumerate(messages, lowest - len(messages)))
    transaction.multi()
    for id, message in unsent.items():
        row = convert({**message, "envelope": message, "move": message["game"]}, Row)
        transaction.hset(ROWS, str(id), json.encode(row))
    for sent in map(json.decode, redis.hvals("post:out")):
        if ids := [id for id, message in unsent.items() if message.get("rank") in sent["ranks"]]:
            envelope, at = convert(unsent[ids[0]], Envelope), sent["at"] / 1000
            in_doubt = Attempt(
                sent["id"], envelope, ids, Stage.IN_DOUBT, Wait(), at, checksum(sent["body"])
            )
            Attempts(redis).start(transaction, in_doubt)
    for key in keys:
        if key.startswith("post:sids:") and redis.exists(key):
            transaction.rename(key, sids_key(key.removeprefix("post:sids:")))
    transaction.delete(*keys)


def _unsent(redis: Redis, keys: list[str]) -> list[dict[str, Any]]:
    """The old messages, oldest first within each urgency, but for phones since cut off."""
    boxes = (redis.zrange(key, 0, -1) for key in keys if key.startswith("post:box:"))
    messages = [json.decode(cast(bytes, each)) for box in boxes for each in box]
    messages.sort(key=lambda message: message["rank"])
    for batch in map(json.decode, redis.lrange("post:tray", 0, -1)):
        messages = [each for each in messages if each["phone"] not in batch["cut_off"]]
        messages += batch["letters"]
    return [each for each in messages if not redis.exists(cut_key(each["phone"]))]
