"""Getting a demo going: the organizer invites, everyone joins, and the organizer seats them."""

from collections.abc import Iterator, Mapping

from scotland_yard_sms.rules import commands as cmd
from scotland_yard_sms.rules import legal
from scotland_yard_sms.rules.seen.views import View
from scotland_yard_sms.rules.state import Phase, Role
from scotland_yard_sms.simulator.bots.cue import Cue
from scotland_yard_sms.simulator.cast import CAST, ORGANIZER, PAIRS, Character


def lobby_cue(player: Character, views: Mapping[Character, View]) -> Cue | None:
    """A player's next step in the lobby. Of others' views it reads only the code and names."""
    code = next((view.code for view in views.values() if view.phase is Phase.LOBBY), None)
    names = {each: view.me.name for each, view in views.items() if view.me.playing}
    if not code:
        return Cue("Open a game.", ((cmd.NewGame(),),)) if player == ORGANIZER else None
    if player not in names:
        is_taken = player.name.casefold() in map(str.casefold, names.values())
        join = cmd.Join(code, f"{player.name} Two" if is_taken else player.name)
        return Cue(f"An invitation to game {code} has been forwarded to you.", ((join,),))
    view = views[player]
    if not view.organizing or (view.round == 1 and len(names) < len(CAST)):
        return None
    orders = (*_seating(view, names), cmd.Begin().confirmed(view))
    allowed = [(order,) for order in orders if not legal.refusal_of(view, order)]
    return Cue("Everyone is here. Seat them, and begin.", tuple(allowed[:1])) if allowed else None


def _seating(view: View, names: Mapping[Character, str]) -> Iterator[cmd.Command]:
    """What is left to do of the usual cast. A rematch keeps the seats that it is dealt."""
    if view.round > 1:
        return
    if not view.cast(Role.MR_X):
        yield cmd.CastMrX(names[PAIRS[0][0]])
    paired = {name for s in view.seats if s.dispatcher for name in (s.name, s.dispatcher)}
    for agent, dispatcher in ((names[one], names[other]) for one, other in PAIRS):
        if paired.isdisjoint((agent, dispatcher)) and not view.seat(dispatcher).on_x_side:
            yield cmd.Pair(agent, dispatcher)
