"""Dealing the roles: what the organizer fixed stands, then wishes, then the luck of the draw."""

from scotland_yard_sms.rules import limits
from scotland_yard_sms.rules.commands import Post
from scotland_yard_sms.rules.refusals import Refusal, Why
from scotland_yard_sms.rules.state import Game, Player, Role

KEENNESS = {Post.FIELD: 0, None: 1, Post.DESK: 2}


def deal(game: Game) -> None:
    players = sorted(
        game.roster, key=lambda player: (KEENNESS[player.wish], game.draw(player.name))
    )
    desks = {player.dispatcher for player in players}
    unseated = [player for player in players if player.name not in desks]
    mr_x = _choose_mr_x(game, unseated)
    detectives = [player for player in unseated if player is not mr_x and player.dispatcher]
    free = [player for player in unseated if player is not mr_x and not player.dispatcher]
    if not detectives and not free:
        raise Refusal(Why.NO_DETECTIVE)
    if not detectives:
        detectives.append(free.pop(0))

    for agent in (mr_x, *detectives):
        if free and not agent.dispatcher:
            agent.dispatcher = free.pop().name
    while len(free) > 1:
        detectives.append(free.pop(0))
        detectives[-1].dispatcher = free.pop().name

    for player in players:
        player.role = Role.X_DISPATCHER if player.name == mr_x.dispatcher else Role.DISPATCHER
    for detective in detectives:
        detective.role = Role.DETECTIVE
    mr_x.role, mr_x.last_round_as_x = Role.MR_X, game.round
    for odd_one in free:
        enlist(game, odd_one)
    game.insiders = {player.contact for player in players if player.on_x_side}


def enlist(game: Game, player: Player) -> None:
    """Make one more detective, under the dispatcher with the least to do."""
    player.role = Role.DETECTIVE
    desk = min(game.cast(Role.DISPATCHER), key=lambda each: len(game.agents_of(each)), default=None)
    if desk and len(game.agents_of(desk)) < limits.DETECTIVES_A_DESK:
        player.dispatcher = desk.name


def leave_desk(game: Game, player: Player) -> None:
    for agent in game.players:
        if agent.dispatcher == player.name:
            agent.dispatcher = None


def keep_desk_to_himself(game: Game, mr_x: Player) -> None:
    for player in game.players:
        if player is not mr_x and player.dispatcher == mr_x.dispatcher:
            player.dispatcher = None


def _choose_mr_x(game: Game, candidates: list[Player]) -> Player:
    def shares_a_desk(player: Player) -> bool:
        dispatcher = game.named(player.dispatcher)
        return dispatcher is not None and len(game.agents_of(dispatcher)) > 1

    mr_x = min(
        candidates,
        key=lambda player: (
            player.role is not Role.MR_X,
            not player.reachable,
            shares_a_desk(player),
            player.last_round_as_x,
        ),
    )
    keep_desk_to_himself(game, mr_x)
    return mr_x
