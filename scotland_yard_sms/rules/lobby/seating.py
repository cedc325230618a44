"""Dealing the roles: what the organizer fixed stands, then wishes, then the luck of the draw."""

from scotland_yard_sms.rules import limits
from scotland_yard_sms.rules.commands import Post
from scotland_yard_sms.rules.state import Game, Player, Role

FEWEST_DETECTIVES = 2  # for a good chase
SMALL_GROUP = 4  # players, who are too few for that and a desk for each side
KEENNESS = {Post.FIELD: 0, None: 1, Post.DESK: 2}


def deal(game: Game) -> bool:
    """Give everyone a role. It deals none, and gives False, if nobody is left to be a detective."""
    players = sorted(
        game.roster,
        key=lambda player: (KEENNESS[player.wish], player.rode_last_round, game.draw(player.lot)),
    )
    desks = {player.dispatcher for player in players}
    unseated = [player for player in players if player.name not in desks]
    mr_x = _choose_mr_x(game, unseated)
    detectives = [player for player in unseated if player is not mr_x and player.dispatcher]
    free = [player for player in unseated if player is not mr_x and not player.dispatcher]
    if not detectives and not free:
        return False
    if not detectives:
        detectives.append(free.pop(0))
    if game.options.desks:
        # Wishes decide who has a desk but not whose, or a hunter's second phone could have his.
        agents = _agents_to_pair(game, mr_x, detectives, free)
        dispatchers = [free.pop() for _ in agents]
        while len(free) > 1:
            detectives.append(free.pop(0))
            agents.append(detectives[-1])
            dispatchers.append(free.pop())
        _match(agents, _by_lot(game, dispatchers))

    for player in players:
        player.role = Role.X_DISPATCHER if player.name == mr_x.dispatcher else Role.DISPATCHER
    for detective in (*detectives, *free):
        detective.role = Role.DETECTIVE
    mr_x.role, mr_x.last_round_as_x = Role.MR_X, game.round
    for odd_one in free:
        enlist(game, odd_one)
    game.insiders = {player.contact for player in players if player.on_x_side}
    return True


def proposal(game: Game) -> list[Player]:
    """The players as BEGIN would seat them now, if it could."""
    trial = game.copy()
    return trial.roster if len(trial.roster) >= limits.MIN_PLAYERS and deal(trial) else []


def enlist(game: Game, player: Player) -> None:
    """Make one more detective, under the dispatcher with the least to do."""
    player.role = Role.DETECTIVE
    desks = (each for each in game.cast(Role.DISPATCHER) if each.reachable)
    desk = min(desks, key=lambda each: len(game.agents_of(each)), default=None)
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


def _agents_to_pair(
    game: Game, mr_x: Player, detectives: list[Player], free: list[Player]
) -> list[Player]:
    """Those who get a dispatcher from among the `free`. A second detective comes first."""
    is_short = len(game.roster) <= SMALL_GROUP and len(detectives) < FEWEST_DETECTIVES
    agents, desks = [mr_x, *detectives], len(free)
    if is_short and free and free[0].wish is not Post.DESK:
        agents, desks = detectives, desks - 1
    return _by_lot(game, [each for each in agents if not each.dispatcher])[:desks]


def _by_lot(game: Game, players: list[Player]) -> list[Player]:
    return sorted(players, key=lambda player: game.draw(f"desk/{player.lot}"))


def _match(agents: list[Player], dispatchers: list[Player]) -> None:
    """Give each agent a dispatcher. Last round's pairs stay together, having traded places."""
    strangers = []
    for agent in agents:
        if known := next((d for d in dispatchers if d.last_dispatcher == agent.name), None):
            dispatchers.remove(known)
            agent.dispatcher = known.name
        else:
            strangers.append(agent)
    for agent, dispatcher in zip(strangers, dispatchers, strict=True):
        agent.dispatcher = dispatcher.name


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
            player.wish is Post.DESK,
            player.rode_last_round,
            player.last_round_as_x,
        ),
    )
    keep_desk_to_himself(game, mr_x)
    return mr_x
