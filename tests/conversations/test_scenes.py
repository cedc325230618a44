"""Plays the scenes in scenes/, which list every text to every phone.

    == title          a scene
    given NAME        start from a scene of openings.txt
    board NAME        play on a shipped board, and not on the small one of tests/town.py
    Sam > AT 3        Sam texts. {code} is the game's code, {spaced} its words, and {Sam} Sam's PIN
    Ana, Ben < ...    each of them is sent this, and nobody is sent anything unlisted
    Sam ! filtered    Twilio reports that a text to Sam failed
    +30               thirty seconds pass

After a deliberate change of wording, RECORD=1 rewrites the texts, if pytest runs without -n. Read
the diff.
"""

import os
import re
from datetime import datetime
from pathlib import Path

import pytest
from msgspec.structs import replace

from scotland_yard_sms.board.file import load_board
from scotland_yard_sms.language.codes import WORDS
from scotland_yard_sms.rules.commands import Bounce, OptOut, Trouble
from tests.game import Game

FOLDER = Path(__file__).with_name("scenes")
SCENES = {
    (path.stem, title): script.strip()
    for path in sorted(FOLDER.glob("*.txt"))
    for title, script in re.findall(r"^== (.+)\n((?:(?!== ).*\n)+)", path.read_text(), re.MULTILINE)
}
START = datetime.fromisoformat("2027-05-01 16:00Z").timestamp()
RECEIVED = re.compile(r"[\w, ]+ < ")


def cues(script):
    return [line for line in script.splitlines() if not RECEIVED.match(line)]


class Stage:
    def __init__(self, redis):
        self.game, self.blanks = Game(redis, now=START), {}

    def perform(self, script):
        lines = (line for cue in cues(script) for line in (cue, *self._received(self._act(cue))))
        return "\n".join(lines)

    def _act(self, cue):
        match cue.split(" ", 2):
            case ["given", opening]:
                for each in cues(SCENES["openings", opening]):
                    if "{" in each and "code" not in self.blanks:
                        self._fill_blanks()
                    self._act(each)
            case ["board", name]:
                board = replace(load_board(name), fair_rules=())  # a new search may change them
                self.game = Game(self.game.redis, board, now=self.game.now)
            case [name, ">", *body]:
                text = "".join(body).replace("\\n", "\n")
                self.game.text(name, text.format_map(self.blanks))
            case [name, "!", cause]:
                report = OptOut() if cause == "opted_out" else Bounce(Trouble(cause))
                self.game.receipt(name, report)
            case [wait] if wait.startswith("+"):
                self.game.wait(int(wait))
            case words:
                assert words[0] == "#", f"not a cue: {cue}"
        return self.game.unread()

    def _fill_blanks(self):
        games = {player.contact: game for game in self.game.states for player in game.players}
        for name, phone in self.game.phones.items():
            if game := games.get(phone):
                self.blanks[name] = game.by_contact(phone).pin
                if not game.result:
                    self.blanks["code"] = game.code
                    self.blanks["spaced"] = " ".join(re.findall("|".join(WORDS), game.code)).title()

    def _received(self, messages):
        self._fill_blanks()
        recipients = {}
        for name, body in messages:
            body = re.sub(r"(/[jmrk])/\w+/\w+", r"\1/...", re.sub(r"PIN \d{4}", "PIN ####", body))
            recipients.setdefault(
                body.replace(self.blanks.get("code", "{code}"), "{code}"), []
            ).append(name)
        return [f"{', '.join(names)} < {body}" for body, names in recipients.items()]


@pytest.mark.parametrize("scene", SCENES, ids=": ".join)
def test_scene(scene, redis):
    performed = Stage(redis).perform(SCENES[scene])
    if os.environ.get("RECORD"):
        assert "PYTEST_XDIST_WORKER" not in os.environ, "two writers would cut a file short"
        path, heading = FOLDER / f"{scene[0]}.txt", f"== {scene[1]}\n"
        path.write_text(path.read_text().replace(heading + SCENES[scene], heading + performed))
    assert performed == SCENES[scene]
