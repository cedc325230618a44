"""Back-off, and what is said when the disk is full."""

import errno
import os
import re
import signal
from itertools import pairwise
from types import SimpleNamespace

import pytest

from scotland_yard_sms import process
from scotland_yard_sms.process import Process
from scotland_yard_sms.storage import private_redis
from scotland_yard_sms.storage.private_redis import NoRedis, PrivateRedis
from tests.processes import Command, eventually

NO_SPACE = 'echo "Error writing to the AOF file: No space left on device" >> redis/redis.log'


def test_restarts_slow_down_to_a_limit_until_a_run_is_steady(monkeypatch):
    clock = SimpleNamespace(now=0, monotonic=lambda: clock.now)
    monkeypatch.setattr(process, "time", clock)
    starts = [0]
    with Process("failing", ["false"]) as child:
        for lives_for in [0] * 7 + [100, 0]:
            child.popen.wait()
            clock.now += lives_for
            while child.keep_running() or child.started == starts[-1]:
                clock.now += 1
            starts.append(child.started)
    assert [b - a for a, b in pairwise(starts)] == [1, 2, 4, 8, 16, 30, 30, 100, 2]


def test_a_job_is_repeated_only_until_it_succeeds(tmp_path, monkeypatch):
    monkeypatch.setattr(process, "SHORTEST_GAP", 0)
    command = ["sh", "-c", "echo try; test -e tried || ! touch tried"]
    with Process("job", command, folder=tmp_path, is_job=True) as job:
        for _ in range(3):
            job.popen.wait()
            job.keep_running()
        assert job.log == "try\ntry\n"


def fill_the_disk(monkeypatch):
    def full(**_):
        raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))

    monkeypatch.setattr(private_redis, "TemporaryFile", full)


def test_a_full_disk_is_named_at_the_start(tmp_path, monkeypatch):
    fill_the_disk(monkeypatch)
    with pytest.raises(NoRedis, match="is full"), PrivateRedis(tmp_path).running():
        pass


def test_a_full_disk_is_named_though_redis_could_not_log_it(tmp_path, monkeypatch, caplog):
    with PrivateRedis(tmp_path).running() as redis:
        fill_the_disk(monkeypatch)
        redis.kill()
        redis.keep_running()
    assert f"The disk that holds {tmp_path}/redis is full" in caplog.text


def test_serve_says_when_redis_dies_of_a_full_disk_and_carries_on(tmp_path):
    real = private_redis.server_program()
    (program := tmp_path / "redis-server").write_text(f'#!/bin/sh\n"{real}" "$@"\n{NO_SPACE}\n')
    program.chmod(0o755)
    with Command("serve", tmp_path, PATH=f"{tmp_path}{os.pathsep}{os.environ['PATH']}") as serve:
        eventually(lambda: serve.health() == 200)
        with private_redis.Redis.from_url(PrivateRedis(tmp_path).url) as client:
            client.shutdown()
        eventually(lambda: re.search("redis ended.*is full", serve.log) and serve.health() == 200)
        assert serve.text("NEW GAME") == 200


def test_a_child_that_will_not_stop_still_goes_when_its_parent_does(tmp_path, monkeypatch):
    sooner = [part.replace(f"left={process.STOP_SECONDS}", "left=1") for part in process.LEASH]
    monkeypatch.setattr(process, "LEASH", sooner)
    deaf = Process("deaf", ["sh", "-c", "trap '' TERM; echo ready; exec sleep 60"], folder=tmp_path)
    with deaf:
        eventually(lambda: "ready" in deaf.log)
        deaf.popen.stdin.close()  # as the parent's death does
        assert deaf.popen.wait(30) == -signal.SIGKILL
