"""The texts that the docs quote are the ones that are sent."""

import re
from pathlib import Path

from scotland_yard_sms.board.file import load_board
from tests.game import NOON, PAIRS, Game

ROOT = Path(__file__).parents[2]


def test_the_readmes_conversation_is_real(redis):
    game = Game(redis, load_board("toronto"), now=NOON).gather(PAIRS[:3]).begin()
    lines = re.findall(r"^(\w+) ([<>]) (.+)$", (ROOT / "README.md").read_text(), re.MULTILINE)
    assert len(lines) > 5
    for name, way, body in lines:
        if way == ">":
            sent = game.text(name, body)
        else:
            assert (name, body) in sent


def test_the_samples_for_verification_are_real(redis):
    game = Game(redis, load_board("toronto"), now=NOON).gather(PAIRS[:3]).begin()
    game.rob(65, "streetcar subway subway").text("Dee", "AT 44")
    game.text("Ana", "he must be on the subway")
    bodies = (each.body.replace(game.state.code, "MAPLEOTTER") for each in game.sent)
    sent = {re.sub(r"/j/\S+", "/j/...", body) for body in bodies}
    blocks = re.findall(r"(?s)```text\n(.*?)```", (ROOT / "docs/verification.md").read_text())
    samples = "".join(blocks).splitlines()
    assert len(samples) == 5
    assert [each for each in samples if each not in sent] == []
