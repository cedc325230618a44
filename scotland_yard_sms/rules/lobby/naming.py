"""Players' names: which will do, and changing one wherever the game has it."""

import re

from msgspec.structs import replace

from scotland_yard_sms.rules import commands as cmd
from scotland_yard_sms.rules import events as ev
from scotland_yard_sms.rules import limits
from scotland_yard_sms.rules.chase.trail import Step
from scotland_yard_sms.rules.context import Context, names
from scotland_yard_sms.rules.lobby.setup import ORGANIZER
from scotland_yard_sms.rules.refusals import Refusal, Why
from scotland_yard_sms.rules.seen.replay import Deed, Entry
from scotland_yard_sms.rules.state import Game, Phase, Player, same_name

# No colon, so that no name can be made to look like the start of a clue.
NAME = re.compile(rf"[^\W\d_][\w .'-]{{0,{limits.MAX_NAME - 1}}}")
BLANK_LETTER = re.compile("[\u115f\u1160\u3164\uffa0]")  # Unicode's only letters with no shape
TITLE = re.compile(rf"{ORGANIZER}|(mr|mister)\W*x|scotland yard", re.IGNORECASE)
# After SHOOTOUT, a detective called Lost would end the game.
COMMAND_WORDS = {"ANYWAY"} | {word for _, form in cmd.catalogue() for word in form.keyword.split()}


def mend(context: Context, sender: Player, command: cmd.Rename) -> None:
    game = context.game
    player = game.player(command.name)
    need_good_name(game, player, command.new_name)
    rename(context, player, command.new_name)
    told = (sender, player) if game.phase is Phase.LOBBY else game.players
    context.tell(ev.Renamed(names(told), command.name, player.name))


def need_good_name(game: Game, player: Player | None, name: str) -> None:
    """Refuse a name that is malformed, taken, or could be read as a command."""
    if not NAME.fullmatch(name) or BLANK_LETTER.search(name):
        raise Refusal(Why.BAD_NAME)
    others = (other.name for other in game.players if other is not player)
    if TITLE.fullmatch(name) or any(same_name(other, name) for other in others):
        raise Refusal(Why.NAME_TAKEN, name=name)
    first_name = re.split(r"[\W\d_]", name.replace("'", ""))[0]
    if first_name.upper() in COMMAND_WORDS:
        raise Refusal(Why.NAME_IS_COMMAND, name=first_name)


def rename(context: Context, player: Player, name: str) -> None:
    """Change a player's name wherever the game has it."""
    game, old = context.game, player.name

    def new(each: str) -> str:
        return name if each == old else each

    def reported(route: tuple[Step, ...]) -> tuple[Step, ...]:
        return tuple(replace(step, reporter=new(step.reporter)) for step in route)

    player.joined_as = player.lot
    player.name, game.organizer, game.alarm_from = name, new(game.organizer), new(game.alarm_from)
    player.position = player.position and replace(player.position, detective=name)
    if player.position_before:
        player.position_before = replace(player.position_before, detective=name)
    for each in game.players:
        each.dispatcher = each.dispatcher and new(each.dispatcher)
    for showdown in game.showdowns:
        showdown.detective = new(showdown.detective)
    game.nominee = game.nominee and new(game.nominee)
    game.timers = [replace(timer, name=new(timer.name)) for timer in game.timers]
    game.unsent = {new(each): count for each, count in game.unsent.items()}
    game.seat_requests = tuple(
        replace(each, name=new(each.name), shown_to=tuple(map(new, each.shown_to)))
        for each in game.seat_requests
    )
    game.trail = replace(game.trail, route=reported(game.trail.route))
    if before := game.checkpoint:
        trail = replace(before.trail, route=reported(before.trail.route))
        game.checkpoint = replace(before, trail=trail)
    if player.role and game.phase is not Phase.LOBBY:
        context.log.append(Entry(context.now, old, Deed.RENAMED, new_name=name))
