"""The organizer's commands."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING, Any, Self

from msgspec.structs import asdict, replace

from scotland_yard_sms.rules import limits
from scotland_yard_sms.rules.chase.transit import (
    EVERYTHING,
    NOTHING_CLOSED,
    Closable,
    closed_after,
    is_on_a_line,
)
from scotland_yard_sms.rules.commands.base import (
    Arg,
    Base,
    Form,
    Usage,
    When,
    Who,
    final_in_play,
    need,
    need_listening,
    need_sayable,
)
from scotland_yard_sms.rules.refusals import Caution, Why
from scotland_yard_sms.rules.state import AGENTS, Options, Phase, Role

if TYPE_CHECKING:
    from scotland_yard_sms.rules.seen.views import Seat, View

_NAME, _WHAT = {"name": Arg.NAME}, {"what": Arg.TYPED}


class CastMrX(Base, frozen=True):
    """Chooses Mr. X. After BEGIN and until the first clue, the new and the old trade seats."""

    usage = Usage(Who.ORGANIZER, When.LIVE, Form("MRX <name>", "choose Mr. X", args=_NAME))
    name: str
    anyway: bool = False

    @classmethod
    def check_kind(cls, view: View) -> None:
        need(view.phase is not Phase.CHASE, Why.ALREADY_BEGUN)

    def check(self, view: View) -> None:
        is_him = _player(view, self.name).role is Role.MR_X
        need(view.phase is Phase.LOBBY or not is_him, Why.ALREADY_BEGUN)

    def caution(self, view: View) -> Caution | None:
        return final_in_play(view, anyway=self.anyway)


class Rename(Base, frozen=True):
    """Mends a player's name. The new one is judged as a JOIN's is."""

    usage = Usage(
        Who.ORGANIZER,
        When.LIVE,
        Form(
            "RENAME <name> <new name>",
            "mend a name",
            args={"new_name": Arg.TYPED, "name": Arg.NAME},
        ),
    )
    name: str
    new_name: str

    def check(self, view: View) -> None:
        _player(view, self.name)


class Pair(Base, frozen=True):
    usage = Usage(
        Who.ORGANIZER,
        When.LIVE,
        Form(
            "PAIR <agent> <dispatcher>",
            "choose a pair",
            args={"agent": Arg.NAME, "dispatcher": Arg.NAME},
        ),
    )
    agent: str
    dispatcher: str

    @classmethod
    def check_kind(cls, view: View) -> None:
        need(view.options.desks, Why.NO_DESKS)

    def check(self, view: View) -> None:
        agent, dispatcher = _player(view, self.agent), _player(view, self.dispatcher)
        need(agent != dispatcher, Why.OWN_PARTNER)
        if view.phase is not Phase.LOBBY:
            need_free_for_desk(view, agent, dispatcher)
        others = [s for s in view.seats if s.dispatcher == dispatcher.name and s != agent]
        is_full = len(others) >= limits.DETECTIVES_A_DESK or any(s.on_x_side for s in others)
        need(agent.role is Role.MR_X or not is_full, Why.DESK_FULL, dispatcher.name)

    def is_repeat(self, view: View) -> bool:
        return any((s.name, s.dispatcher) == (self.agent, self.dispatcher) for s in view.seats)


class Set(Base, frozen=True):
    """Changes whichever options are given."""

    usage = Usage(
        Who.ORGANIZER,
        When.LOBBY,
        Form("SET TURNS <number>", "set the game's length", args={"turns": Arg.TYPED}),
        Form("SET BLACK <number>", "set his black tickets", args={"black_tickets": Arg.TYPED}),
        Form(
            "SET REVEAL <number>",
            "reveal him every so many turns",
            args={"reveal_every": Arg.TYPED},
        ),
        Form("SET GRACE <seconds>", "set the time for a late tag", args={"grace": Arg.TYPED}),
        Form("SET HQ <stop>", "move headquarters", args={"hq": Arg.STOP}),
        Form("SET MEET <text>", "say when and where to meet", args={"meet": Arg.TYPED}),
        Form("SET DESKS OFF", "have everyone ride", given={"desks": False}),
        Form("SET DESKS ON", "play with dispatchers", given={"desks": True}),
        Form("SET ROBBERY HIDDEN", "reveal nothing in turn 1", given={"robbery_hidden": True}),
        Form("SET ROBBERY SHOWN", "reveal the robbery", given={"robbery_hidden": False}),
        Form("SET HEADSTART <minutes>", "hold the detectives at HQ", args={"headstart": Arg.TYPED}),
        Form("SET ABOARD ON", "let him ride on in a turn", given={"stay_aboard": True}),
        Form("SET ABOARD OFF", "have him always step off", given={"stay_aboard": False}),
    )
    turns: int | None = None
    grace: int | None = None
    hq: int | None = None
    robbery_hidden: bool | None = None
    desks: bool | None = None
    meet: str | None = None
    headstart: int | None = None
    stay_aboard: bool | None = None
    black_tickets: int | None = None
    reveal_every: int | None = None

    @property
    def changes(self) -> dict[str, Any]:
        return {option: value for option, value in asdict(self).items() if value is not None}

    def applied_to(self, options: Options) -> Options:
        options = replace(options, **self.changes)
        meet = "".join(each if each.isprintable() else " " for each in options.meet)
        return replace(options, meet=" ".join(meet.split()))  # or a new line could forge a clue

    def check(self, view: View) -> None:
        options = self.applied_to(view.options)
        need(1 <= options.turns <= limits.MAX_TURNS, Why.BAD_TURNS)
        need(0 <= options.black_tickets <= limits.MAX_BLACK_TICKETS, Why.BAD_TICKETS)
        need(1 <= options.reveal_every <= limits.MAX_REVEAL_EVERY, Why.BAD_REVEAL)
        need(0 <= options.grace <= limits.MAX_GRACE, Why.BAD_GRACE)
        need(0 <= options.headstart <= limits.MAX_HEADSTART, Why.BAD_HEADSTART)
        need(len(options.meet) <= limits.MAX_MEET, Why.LONG_MEET)

    def is_repeat(self, view: View) -> bool:
        return self.applied_to(view.options) == view.options


class Hints(Base, frozen=True):
    usage = Usage(
        Who.ORGANIZER,
        When.LIVE,
        Form("SET HINTS ON", "show where he could be", given={"on": True}),
        Form("SET HINTS OFF", "leave that to the desks", given={"on": False}),
    )
    on: bool

    def is_repeat(self, view: View) -> bool:
        return self.on == view.options.hints


class Begin(Base, frozen=True):
    usage = Usage(
        Who.ORGANIZER,
        When.LOBBY,
        Form("BEGIN", "begin the game", note=f"add ANYWAY with fewer than {limits.USUAL_PLAYERS}"),
    )
    anyway: bool = False

    def check(self, view: View) -> None:
        need(view.joined >= (limits.MIN_PLAYERS if self.anyway else view.quorum), Why.TOO_FEW)
        need(view.detectives_to_be, Why.NO_DETECTIVE)

    @classmethod
    def worth_trying(cls, view: View) -> Iterator[Self]:
        yield cls(anyway=view.joined < view.quorum)


class Announce(Base, frozen=True):
    usage = Usage(
        Who.ORGANIZER, When.ALWAYS, Form("ALL <text>", "tell everyone", args={"text": Arg.TYPED})
    )
    text: str

    def check(self, view: View) -> None:
        need_sayable(self.text)


class Tell(Base, frozen=True):
    usage = Usage(
        Who.ORGANIZER,
        When.ALWAYS,
        Form("TELL <name> <text>", "tell one player", args={"text": Arg.TYPED, "name": Arg.NAME}),
    )
    name: str
    text: str

    def check(self, view: View) -> None:
        need_listening(view, _player(view, self.name).name)
        need_sayable(self.text)


class _Closure(Base, frozen=True):
    what: Closable

    @property
    def stops_named(self) -> tuple[int, ...]:
        return self.what if isinstance(self.what, tuple) else ()

    def check(self, view: View) -> None:
        what, closing = self.what, isinstance(self, Close)
        why = Why.NO_SUCH_LINE if isinstance(what, str) else Why.NO_SUCH_STRETCH
        need(isinstance(what, tuple) or is_on_a_line(view.board, what), why)
        after = closed_after(view.board, view.closed, what, closing=closing)
        need(after != view.closed, Why.ALREADY_CLOSED if closing else Why.NOT_CLOSED)


class Close(_Closure, frozen=True):
    usage = Usage(
        Who.ORGANIZER,
        When.LIVE,
        Form("CLOSE <stops or line>", "close that", args=_WHAT),
    )


class Open(_Closure, frozen=True):
    usage = Usage(
        Who.ORGANIZER,
        When.LIVE,
        Form("OPEN <stops or line>", "open that again", args=_WHAT),
        Form("OPEN ALL", "open everything again", given={"what": EVERYTHING}),
    )

    @classmethod
    def check_kind(cls, view: View) -> None:
        need(view.closed != NOTHING_CLOSED, Why.NOT_CLOSED)


class Remove(Base, frozen=True):
    usage = Usage(
        Who.ORGANIZER,
        When.ALWAYS,
        Form("REMOVE <name>", "take a player out", args=_NAME),
        final=True,
    )
    name: str
    anyway: bool = False

    def check(self, view: View) -> None:
        _player(view, self.name)

    def caution(self, view: View) -> Caution | None:
        """Ask again before Mr. X or the last detective goes, since that ends the chase."""
        is_vital = any([seat.name for seat in view.cast(role)] == [self.name] for role in AGENTS)
        return final_in_play(view, anyway=self.anyway) if is_vital else None


class Host(Base, frozen=True):
    usage = Usage(
        Who.ORGANIZER,
        When.ALWAYS,
        Form("HOST <name>", "hand the game over", args=_NAME),
        final=True,
    )
    name: str

    def check(self, view: View) -> None:
        need(not _player(view, self.name).opted_out, Why.HOST_AWAY, self.name)


class Finish(Base, frozen=True):
    usage = Usage(
        Who.ORGANIZER, When.LIVE, Form("FINISH", "end the game with no winner"), final=True
    )
    anyway: bool = False

    def caution(self, view: View) -> Caution | None:
        return final_in_play(view, anyway=self.anyway)


class Adjudicate(Base, frozen=True):
    usage = Usage(
        Who.ORGANIZER,
        When.RELEASED,
        Form("RULING TAG", "end the game on a claim", given={"upheld": True}),
        Form("RULING VOID", "throw a claim out", given={"upheld": False}),
        final=True,
    )
    upheld: bool
    claimant: str | None = None

    @classmethod
    def check_kind(cls, view: View) -> None:
        need(view.claimants, Why.NOTHING_TO_RULE_ON)

    def check(self, view: View) -> None:
        need(self.claimant in (None, *view.claimants), Why.NOTHING_TO_RULE_ON)
        need(self.claimant or len(view.claimants) == 1, Why.WHICH_CLAIM)

    @classmethod
    def worth_trying(cls, view: View) -> Iterator[Self]:
        return (cls(upheld, name) for name in view.claimants for upheld in (True, False))


class Settle(Base, frozen=True):
    """Stop waiting for texts or pages that may be missing. The rules take no part in the wait."""

    usage = Usage(Who.ORGANIZER, When.BEGUN, Form("SETTLE", "stop waiting for held-up texts"))


class Overturn(Base, frozen=True):
    usage = Usage(
        Who.ORGANIZER, When.OVER, Form("RULING REOPEN", "play on, with Mr. X revealed"), final=True
    )

    @classmethod
    def check_kind(cls, view: View) -> None:
        is_dealt = view.cast(Role.MR_X) and view.cast(Role.DETECTIVE)
        need(is_dealt and not view.has_lost_players, Why.PLAYERS_GONE)


class Rematch(Base, frozen=True):
    usage = Usage(Who.ORGANIZER, When.OVER, Form("REMATCH", "play again, in new seats"))


def need_free_for_desk(view: View, agent: Seat, dispatcher: Seat) -> None:
    """Refuses a pair that cannot be made during play."""
    is_his = agent.role is Role.MR_X
    for seat in (dispatcher,) if is_his else (agent, dispatcher):
        need(not seat.on_x_side, Why.KNOWS_TOO_MUCH, seat.name)
    need(not (is_his and agent.dispatcher), Why.HAS_DISPATCHER, agent.dispatcher or "")
    is_busy = dispatcher.name in view.claimants or view.standoff_with(dispatcher.name)
    need(not dispatcher.out and not is_busy, Why.UNSETTLED, dispatcher.name)
    need(not is_his or view.cast(Role.DETECTIVE) != [dispatcher], Why.NO_DETECTIVE)


def _player(view: View, name: str) -> Seat:
    need(any(seat.name == name and seat.playing for seat in view.seats), Why.NO_SUCH_PLAYER, name)
    return view.seat(name)
