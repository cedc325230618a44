import os
import signal

import pytest
from redis import Redis

from scotland_yard_sms.storage.private_redis import PrivateRedis


def pytest_configure():
    """The server checks its own public address, and no test may look that up."""
    os.environ.update(https_proxy="http://127.0.0.1:1", no_proxy="127.0.0.1")
    # A shell's background job ignores Ctrl-C, and so would the programs that tests stop with it.
    signal.signal(signal.SIGINT, signal.default_int_handler)


@pytest.fixture(scope="session")
def redis_url(tmp_path_factory):
    server = PrivateRedis(tmp_path_factory.mktemp("redis"))
    with server.running():
        with Redis.from_url(server.url) as client:
            client.config_set("appendonly", "no")  # tests about durability start their own
        yield server.url


@pytest.fixture
def redis(redis_url):
    with Redis.from_url(redis_url) as client:
        client.flushall()
        yield client
