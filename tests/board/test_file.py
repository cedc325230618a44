import pytest
from msgspec.structs import replace

from scotland_yard_sms.board.faults import FAIR_RANGES
from scotland_yard_sms.board.file import MAX_BYTES, BadBoard, board_toml, load_board, write_whole
from scotland_yard_sms.board.model import Mode
from scotland_yard_sms.board.report import hiding_places, report
from scotland_yard_sms.rules import limits


def stop(number, name):
    return f'[[stops]]\nid = {number}\nname = "{name}"\nlat = 43.6{number}\nlon = -79.4\n'


def line(name, mode, stops):
    return f'[[lines]]\nname = "{name}"\nmode = "{mode}"\nstops = {stops}\n'


def fair_rules(detectives, turns=5):
    return (
        f"[[fair_rules]]\ndetectives = {detectives}\nturns = {turns}\nblack_tickets = 1\n"
        "reveal_every = 2\nhead_start = 10\nescapes = 0.5\nminutes = 90\n"
    )


GOOD = (
    'name = "Little"\ntimezone = "America/Toronto"\nhq = 1\n'
    + "".join(stop(*each) for each in enumerate(("Ash", "Birch", "Café", "Elm"), 1))
    + line("M Metro", "subway", [1, 2, 3])
    + line("7 Hill", "bus", [3, 4])
)


@pytest.fixture
def load(tmp_path):
    def load(text, encoding="utf-8"):
        (tmp_path / "city.toml").write_bytes(text.encode(encoding))
        return load_board(tmp_path / "city.toml")

    return load


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("[3, 4]", "[3, 4, 9]", "line '7 Hill' lists unknown stop 9"),
        ("[3, 4]", "[3, 4, 4]", "line '7 Hill' lists stop 4 twice"),
        ("[3, 4]", "[3]", "line '7 Hill' is too short"),
        ("[1, 2, 3]", "[1, 2]", "line 'M Metro' is too short"),
        ("[3, 4]", "[3, 1]", "stop 4 Elm is on no line"),
        ("[3, 4]", '[3, "Elm"]', "line '7 Hill': expected `int`"),
        ("[3, 4]", "[3 4]", r"not valid TOML.*line 31.*stops = \[3 4\]"),
        ('"bus"', '"tram"', "line '7 Hill': invalid mode 'tram'.* The modes are subway, streetcar"),
        ("[1, 2, 3]", '[1, 2, 3]\ncolour = "red"', "line 'M Metro': colour must be six hex"),
        ("[3, 4]", '[3, 4]\nsigns = ["Elm"]', "line '7 Hill' needs two signs"),
        ("[3, 4]", '[3, 4]\nsigns = ["Elm", " "]', "a sign of line '7 Hill' has an empty name"),
        ("[3, 4]", f"[3, 4]\n{fair_rules(3, 13)}", "detectives = 3: turns must be from 1 to 12"),
        ("[3, 4]", f"[3, 4]\n{fair_rules(3) * 2}", "2 fair_rules have detectives = 3"),
        ("[3, 4]", "[3, 4]\n[[fair_rules]]\ndetectives = 3", "entry 1: missing .* `turns`"),
        ("id = 4", "id = 3", "duplicate stop id 3: it is given to Café and Elm"),
        ("id = 4", "id = 1000", "stop 1000 Elm: its id must be from 1 to 999"),
        ("id = 4\n", "", "stop Elm: missing required field `id`"),
        ('"Elm"', '"ASH "', "duplicate name 'ASH '.*1 Ash"),
        ('"Elm"', '"Cafe"', "duplicate name 'Cafe'.*3 Café"),
        ('"Elm"', '"Elm"\naliases = ["birch"]', "duplicate name 'birch'.*2 Birch or stop 4 Elm"),
        ('"Elm"', '" "', "stop 4 has an empty name"),
        ('"Elm"', '"12"', "stop 4: the name '12' would be read as a stop's number"),
        ('"Elm"', r'"Elm\nGame over"', "stop 4 has a line break"),
        ('"Elm"', f'"{"m" * 61}"', "stop 4 has a name of 61 characters"),
        ("lat = 43.64", "lat = 143.64", "stop 4 Elm: lat must be"),
        ("lat = 43.64", "lat = nan", "stop 4 Elm: lat must be"),
        ("lat = 43.64", "lat = -43.64", "stop 4 Elm is [0-9,]+ km from the rest"),
        ("lat = 43.64", "latitude = 43.64", "stop 4 Elm: contains unknown field `latitude`"),
        ("hq = 1", "hq = 8", "hq is 8, but there is no stop 8"),
        ("hq = 1", 'hq = 1\nmode_names = {subway = "Bus"}', "calls the subway 'Bus'"),
        ("America/Toronto", "Toronto", "timezone 'Toronto' is unknown"),
        ("America/Toronto", "America", "timezone 'America' is unknown"),
        ("[[lines]]", "[[line]]", r"needs lines, each under its own \[\[lines\]\]"),
    ],
)
def test_a_mistake_is_named_with_its_stop_or_line(load, old, new, cause):
    with pytest.raises(BadBoard, match=f"(?s)city.toml: .*{cause}"):
        load(GOOD.replace(old, new))


def test_a_part_that_no_line_joins_is_named(load):
    with pytest.raises(BadBoard, match=r"no line joins .*: 5 Oak, 6 Yew"):
        load(GOOD + stop(5, "Oak") + stop(6, "Yew") + line("8", "bus", [5, 6]))


def test_a_file_saved_on_windows_is_the_same_board(load):
    assert load(GOOD.replace("\n", "\r\n"), "utf-8-sig") == load(GOOD)


@pytest.mark.parametrize(
    ("old", "new"),
    [("é", "e\u0301"), (" ", "\u00a0"), ('"subway"', '"Subway"'), ("hq = 1", 'hq = "1"')],
)
def test_what_looks_the_same_to_an_editor_is_the_same_board(load, old, new):
    assert load(GOOD.replace(old, new)) == load(GOOD)


def test_another_encoding_is_refused_by_name(load):
    with pytest.raises(BadBoard, match="line 16 is not UTF-8"):
        load(GOOD, "cp1252")


def test_a_huge_file_is_refused(load):
    with pytest.raises(BadBoard, match="at most 1,000,000 bytes"):
        load(GOOD + "#" * MAX_BYTES)


def test_an_unknown_name_lists_the_shipped_boards():
    with pytest.raises(BadBoard, match=r"no such file.*toronto"):
        load_board("atlantis")


def test_a_written_board_reads_back_the_same(load):
    board = replace(load_board("toronto"), name='A "quoted" name', mode_names={Mode.BUS: "ônibus"})
    assert load(board_toml(board, "Two lines\nof heading")) == board


def test_a_line_is_signed_each_way_or_not_at_all(load):
    metro, hill = load(GOOD + 'signs = ["Elm", ""]').lines
    assert [line.sign(way) for line in (hill, metro) for way in (True, False)] == ["Elm"] + [""] * 3


def test_a_group_gets_the_rules_for_the_nearest_size(load):
    board = load(GOOD + fair_rules(6) + fair_rules(2))
    assert [board.rules_for(size).detectives for size in (1, 4, 5, 20)] == [2, 2, 6, 6]
    assert load(GOOD).rules_for(3) is None


def test_fair_rules_are_written_near_the_top_and_leave_the_version_alone(load):
    board = load(GOOD + fair_rules(3))
    text = board_toml(board)
    assert text.index("[[fair_rules]]") < text.index("[[stops]]")
    assert load(text) == board
    assert board.version == load(GOOD).version


def test_fair_rules_are_held_to_the_limits_of_a_game():
    assert FAIR_RANGES["detectives"] == (1, limits.MAX_PLAYERS - 1)
    assert FAIR_RANGES["turns"] == (1, limits.MAX_TURNS)
    assert FAIR_RANGES["head_start"] == (0, limits.MAX_HEADSTART)


def test_a_failed_write_leaves_the_old_file_and_nothing_else(tmp_path):
    (path := tmp_path / "city.toml").write_text("old")
    with pytest.raises(UnicodeEncodeError):
        write_whole(path, "new \ud800")
    assert [file.read_text() for file in tmp_path.iterdir()] == ["old"]


def test_the_report_names_dead_ends_and_a_station_that_is_only_passed(load):
    text = report(load(GOOD))
    assert "Dead ends: 1 Ash, 4 Elm." in text
    assert "Pass-through only: 2 Birch." in text
    assert ["subway", "3", "2", "about", "7"] in [row.split() for row in text.splitlines()]


def test_hiding_places_are_counted_from_each_start(load):
    street = load(GOOD.partition("[[lines]]")[0] + line("7", "bus", [1, 2, 3, 4]))
    assert hiding_places(street) == ([2, 2, 2, 2], [2, 2, 2, 2])


def test_a_path_may_start_at_home(tmp_path, monkeypatch):
    monkeypatch.setenv("HOME", str(tmp_path))
    (tmp_path / "b.toml").write_text(GOOD, "utf-8")
    assert load_board("~/b.toml").name == "Little"
