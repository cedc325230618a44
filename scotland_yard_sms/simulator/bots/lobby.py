"""Getting a game going: the organizer invites, everyone joins, and the organizer seats them."""

from collections.abc import Mapping, Sequence

from scotland_yard_sms.rules.seen.views import View
from scotland_yard_sms.rules.state import Phase
from scotland_yard_sms.simulator.bots.situation import Cue, Option, Priority
from scotland_yard_sms.simulator.cast import CAST, ORGANIZER, PAIRS, Character


def lobby_cue(
    player: Character, views: Mapping[Character, View], said: Sequence[str]
) -> Cue | None:
    """A player's next step in the lobby. Of others' `views`, it reads only the code and names."""
    code = next((view.code for view in views.values() if view.phase is Phase.LOBBY), None)
    names = {each: view.me.name for each, view in views.items() if view.me.playing}
    if not code:
        scene, script = "Open a game.", ["NEW GAME"] if player == ORGANIZER else []
    elif player not in names:
        scene = f"An invitation to game {code} has been forwarded to you."
        taken = player.name.casefold() in map(str.casefold, names.values())
        script = [f"JOIN {code} {player.name}{' Two' if taken else ''}"]
    elif views[player].round > 1 and views[player].organizing:
        return Cue(Priority.AT_ONCE, "The seats are proposed.", (Option("BEGIN"),))
    elif len(names) == len(CAST) and views[player].organizing:
        scene, script = "Everyone is here. Seat them, and begin.", _seating(names)
    else:
        return None
    opened = max((at for at, text in enumerate(said) if text.upper() == "NEW GAME"), default=0)
    # A BEGIN that came too early was refused, and is still needed.
    line = next((line for line in script if line == "BEGIN" or line not in said[opened:]), None)
    return Cue(Priority.AT_ONCE, scene, (Option(line),)) if line else None


def _seating(names: Mapping[Character, str]) -> list[str]:
    return [
        f"MRX {names[PAIRS[0][0]]}",
        *(f"PAIR {names[agent]} {names[dispatcher]}" for agent, dispatcher in PAIRS),
        "BEGIN",
    ]
