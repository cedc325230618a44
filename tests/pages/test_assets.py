"""How scripts are joined, and how answers are kept small."""

import gzip

import pytest

from scotland_yard_sms.channels.web import assets
from scotland_yard_sms.channels.web.linking import linked
from tests.game import Game

MODULES = {
    "main.js": 'import "./noisy.js";\nimport {\n  twice,\n} from "./sums.js";\n'
    "const name = 'main';\n// a remark\nself.result = [name, twice(2), self.runs];\n",
    "noisy.js": 'import { twice } from "./sums.js";\nconst name = `a//b ${twice(1)}`;\n',
    "sums.js": "self.runs = (self.runs ?? 0) + 1;\n/**\n * Doubles.\n */\n"
    "export function twice(n) {\n  return 2 * n;\n}\n",
}


def test_each_module_keeps_its_scope_and_runs_once(page):
    page.add_script_tag(content=linked("main.js", MODULES.get))
    assert page.evaluate("result") == ["main", 4, 1]


@pytest.mark.parametrize("line", ["export let a = 1;", 'import * as sums from "./sums.js";'])
def test_a_form_that_would_not_survive_joining_is_refused(line):
    with pytest.raises(ValueError, match="cannot be linked"):
        linked("main.js", lambda _: line)


def test_only_this_release_s_assets_are_kept_and_no_other_file_is_served(redis):
    game = Game(redis)
    assert "immutable" in game.get(assets.url("seat.js")).headers["Cache-Control"]
    assert game.get("/assets/older/seat.js").headers["Cache-Control"] == "no-store"
    assert game.get(assets.url("..%2Fassets.py")).status_code == 404


def test_a_page_is_compressed_only_for_a_browser_that_asks(redis):
    tab = Game(redis).invite("Sam").tab_of("Sam")
    plain, packed = (tab.get(headers={"Accept-Encoding": each}) for each in ("identity", "gzip"))
    assert gzip.decompress(packed.data) == plain.data
    assert len(packed.data) < len(plain.data) / 2
