import re
from pathlib import Path

from scotland_yard_sms.board.file import load_board
from tests.game import NOON, PAIRS, Game

README = Path(__file__).parents[2] / "README.md"


def test_the_readmes_conversation_is_real(redis):
    game = Game(redis, load_board("toronto"), now=NOON).gather(PAIRS[:3]).begin()
    lines = re.findall(r"^(\w+) ([<>]) (.+)$", README.read_text(), re.MULTILINE)
    assert len(lines) > 5
    for name, way, body in lines:
        if way == ">":
            sent = game.text(name, body)
        else:
            assert (name, body) in sent
