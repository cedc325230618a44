import pytest

from scotland_yard_sms.channels.sms.leases import Leases
from tests.sms.sending import (
    ANN,
    BOB,
    OTHER_NUMBER,
    chat,
    clue,
    long,
    notice,
    phone,
    reply,
    safety,
    team,
)


def test_urgent_messages_overtake_whatever_waits_for_other_phones(sending):
    for index, kind in enumerate((team, reply, notice, clue, safety)):
        sending.queue(kind(phone(index), kind.args[0].name))
    assert sending.in_order() == ["SAFETY", "CLUE", "REPLY", "NOTICE", "TEAM"]


def test_a_talkative_game_does_not_starve_a_quiet_one(sending):
    for index in range(30):
        sending.queue(chat(phone(index), "loud", game="loud"))
    for _ in range(5):
        sending.accept(sending.claim(room=1)[0])
    for index in range(3):
        sending.queue(chat(phone(100 + index), "quiet", game="quiet"))
    assert sending.in_order()[:6] == ["quiet", "loud"] * 3


def test_the_clues_of_one_move_leave_together_and_games_in_the_order_they_moved(sending):
    for index, game in enumerate("cab"):
        sending.queue(*(clue(phone(index + 10 * desk), game, game=game) for desk in range(3)))
    assert "".join(sending.in_order()) == "cccaaabbb"


def test_a_number_is_paced_by_segments_across_workers(sending, redis):
    sending.queue(clue(ANN, "x" * 400), clue(BOB, "short"))
    [_], _ = sending.leases.claim(10, rate=0.1)
    attempts, _ = Leases(redis).claim(10, rate=0.1)
    [(_, free_at)] = redis.zrange("post:pace", 0, -1, withscores=True)
    assert attempts == []
    assert free_at / 1000 - redis.time()[0] == pytest.approx(30, abs=3)


def test_a_worker_is_told_when_the_next_slot_comes(sending):
    sending.queue(clue(ANN, "one"), clue(BOB, "two"))
    _, ready_in = sending.leases.claim(10, rate=2)
    assert ready_in == 0.5


def test_each_number_has_its_own_pace(sending):
    sending.queue(clue(ANN, "one"), clue(BOB, "two"), clue(phone(1, OTHER_NUMBER), "three"))
    assert {attempt.body for attempt in sending.claim(rate=0.1)} == {"one", "three"}


def test_unpaced_every_phone_is_served_at_once_but_one_text_each(sending):
    sending.queue(*(clue(phone(index % 8), long("clue")) for index in range(16)))
    assert len({attempt.phone for attempt in sending.claim()}) == 8
    assert sending.claim() == []


def test_a_dead_workers_attempt_is_handed_on_in_doubt(sending):
    sending.queue(clue(ANN, "Turn 1"))
    [attempt] = sending.claim()
    sending.let_leases_lapse()
    [orphan] = sending.claim()
    assert (orphan.id, orphan.in_doubt, attempt.in_doubt) == (attempt.id, True, False)


def test_a_renewed_lease_is_not_taken(sending):
    sending.queue(clue(ANN, "Turn 1"))
    attempts = sending.claim()
    sending.let_leases_lapse()
    sending.leases.renew(attempts)
    assert sending.claim() == []


def test_a_worker_that_wakes_late_cannot_free_its_successors_lease(sending):
    sending.queue(clue(ANN, long("first")), clue(ANN, long("second")))
    [first] = sending.claim()
    sending.accept(first)
    [_] = sending.claim()
    sending.accept(first)
    assert sending.claim() == []


def test_a_phone_that_rests_holds_up_nobody_else(sending):
    sending.queue(clue(ANN, "refused"), chat(BOB, "next"))
    sending.leases.release(sending.claim(room=1)[0], rest=60)
    assert sending.in_order() == ["next"]


def test_a_clue_overtakes_chat_that_is_being_retried(sending):
    sending.queue(chat(ANN, "Bob: hi"))
    sending.leases.release(sending.claim()[0], rest=60)
    sending.queue(clue(ANN, "Turn 1"))
    sending.let_leases_lapse()
    assert sending.in_order() == ["Turn 1", "Bob: hi"]


def test_partner_chat_overtakes_team_chat_and_shares_with_other_games_notices(sending):
    sending.queue(*(team(phone(index), long("team")) for index in range(30)))
    sending.queue(*(notice(phone(100 + index), "notice", game="loud") for index in range(30)))
    sending.queue(chat(phone(3), long("HES HERE")))
    assert sending.in_order()[:2] == ["notice", "HES HERE"]


def test_an_alarm_goes_first_and_then_shares_the_number_with_other_games_clues(sending):
    sending.queue(*(clue(phone(100 + desk), "c", game="other") for desk in range(4)))
    sending.queue(clue(phone(200), "own"), *(safety(phone(index), "S") for index in range(24)))
    assert "".join(sending.in_order()) == "ScccSc" + "S" * 22 + "own"


def test_sending_goes_on_when_redis_clock_is_set_back(sending, redis):
    sending.queue(clue(ANN, "one"), safety(BOB, "two"))
    later = (redis.time()[0] + 600) * 1000
    redis.set("post:clock", later)
    redis.zadd("post:pace", {ANN.number: later})
    redis.zadd("post:leases", {BOB.phone: later})
    assert sending.in_order() == ["two", "one"]
