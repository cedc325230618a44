import pytest

from tests.voice.smalltown import ROBBERY, lobby_in


@pytest.fixture
def lobby(redis):
    return lobby_in(redis)


@pytest.fixture
def robbery(lobby):
    return lobby.begin()


@pytest.fixture
def chase(robbery):
    return robbery.rob(*ROBBERY)
