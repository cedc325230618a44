"""Mr. X keeps clear of the detectives and keeps them guessing. His dispatcher watches his back."""

from collections.abc import Callable, Iterable
from typing import TypeVar

from scotland_yard_sms.rules import commands as cmd
from scotland_yard_sms.rules.directions import Modes
from scotland_yard_sms.rules.legal import Action
from scotland_yard_sms.rules.tasks import Task
from scotland_yard_sms.rules.transit import transit
from scotland_yard_sms.rules.views import Secrets
from scotland_yard_sms.simulator.bots.city import city_of, detectives_in_play
from scotland_yard_sms.simulator.bots.situation import Cue, Option, Priority, Situation, stop_option

SAFE = 4  # moves from a detective, past which he is no safer
DANGER = 1
SHOWN = 4

T = TypeVar("T")


def flee(situation: Situation, secrets: Secrets) -> Cue | None:
    match situation.view.next_move:
        case Task.AWAIT_RESULT:
            return None
        case Task.ROB:
            return _rob(situation)
        case Task.DECLARE | Task.DIVERT if secrets.stop:
            return _declare(situation, secrets.stop)
    return _move(situation, secrets)


def keep_watch(situation: Situation, secrets: Secrets) -> Cue | None:
    view = situation.view
    detectives = detectives_in_play(view)
    if not (situation.has_news and detectives and (stop := secrets.stop)):
        return None
    city = city_of(view.board)
    name = min(detectives, key=lambda each: city.distance(stop, detectives[each]))
    close = city.distance(stop, detectives[name]) < SAFE
    warning = f"Careful, {name} is closing in" if close else f"All clear, {name} is nearest"
    options = Option(f"{warning}, around {view.board.stop(detectives[name])}"), _SILENCE
    return Cue(Priority.DESK, "Tell Mr. X where the danger is.", options)


_SILENCE = Option("", "Say nothing")


def _rob(situation: Situation) -> Cue:
    board = situation.view.board
    stops = _best_first(
        situation,
        sorted(situation.view.actions[cmd.At].stops),
        lambda stop: _safety(situation, stop) + min(len(board.any_moves(stop)), 4) / 2,
    )
    options = tuple(stop_option("AT", board, stop) for stop in stops[:SHOWN])
    return Cue(Priority.DECLARATION, "Choose a stop to rob.", options)


def _declare(situation: Situation, stop: int) -> Cue:
    board = situation.view.board
    ends = {plan: board.reach(stop, plan) for plan in situation.view.directions.plans}

    def worth(plan: Modes) -> float:
        safest = max(_safety(situation, end) for end in ends[plan])
        return safest + min(len(ends[plan]), 8) / 4 + len(set(plan)) / 2

    plans = _best_first(situation, ends, worth)
    options = tuple(Option("DECLARE " + " ".join(map(board.mode_name, plan))) for plan in plans)
    return Cue(Priority.DECLARATION, "Say what you will ride this turn.", options[:SHOWN])


def _move(situation: Situation, secrets: Secrets) -> Cue:
    board, been = situation.view.board, {step.stop for step in secrets.route}
    ride, black = (situation.view.actions.get(kind, Action()).stops for kind in (cmd.At, cmd.Black))

    def worth(end: int) -> float:
        onward = transit(board, secrets.closed).reach(end, secrets.modes_left[1:])
        outlook = max((_safety(situation, each) for each in onward), default=-3 * SAFE)
        return 2 * _safety(situation, end) + outlook - 2 * (end in been)

    planned = _best_first(situation, sorted(ride), worth)
    options = [stop_option("AT", board, end) for end in planned]
    if detours := black - ride:
        detour = _best_first(situation, sorted(detours), worth)[0]
        urgent = not planned or _is_ticket_time(situation, secrets, planned[0], detour)
        options.insert(0 if urgent else len(options), stop_option("BLACK", board, detour))
    if not planned:
        options.append(stop_option("STUCK", board, secrets.route[-1].stop))
        return Cue(Priority.MR_X, "Your plan does not go on from here.", tuple(options))
    mode = board.mode_name(secrets.modes_left[0])
    return Cue(Priority.MR_X, f"Here comes the {mode}. Where do you get off?", tuple(options))


def _is_ticket_time(situation: Situation, secrets: Secrets, planned: int, detour: int) -> bool:
    """He saves it for an escape, but an unspent ticket wins nothing."""
    on_plan, off_plan = _safety(situation, planned), _safety(situation, detour)
    late = secrets.turn >= situation.view.options.turns - 1
    return on_plan <= DANGER < off_plan or (late and off_plan >= on_plan)


def _safety(situation: Situation, stop: int) -> int:
    view = situation.view
    return min(city_of(view.board).nearest(stop, detectives_in_play(view).values()), SAFE)


def _best_first(situation: Situation, choices: Iterable[T], worth: Callable[[T], float]) -> list[T]:
    return sorted(choices, key=lambda each: worth(each) + situation.random.random(), reverse=True)
