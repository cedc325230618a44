"""The commands that belong to no side: getting in and out, asking, talking and pausing."""

from __future__ import annotations

from collections.abc import Iterator
from enum import StrEnum, auto
from typing import TYPE_CHECKING, Self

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
from scotland_yard_sms.rules.commands.organizer import need_free_for_desk
from scotland_yard_sms.rules.refusals import Caution, Refusal, Why
from scotland_yard_sms.rules.state import Phase, Post, same_name

if TYPE_CHECKING:
    from scotland_yard_sms.rules.seen.views import Asker, View


class Topic(StrEnum):
    STATUS = auto()
    WHERE = auto()
    PLAYERS = auto()
    COMMANDS = auto()
    RULES = auto()
    MAP = auto()
    WEB = auto()
    KIT = auto()
    ROUTE = auto()
    MEETING = auto()
    TIME_LEFT = auto()


class NewGame(Base, frozen=True):
    usage = Usage(Who.ANYONE, When.ALWAYS, Form("NEW GAME", "get an invitation to forward"))
    board: str = ""  # as typed, where the server has several


class Join(Base, frozen=True):
    """Takes a new seat. `name` is as typed, and the rules decide whether it will do."""

    usage = Usage(Who.ANYONE, When.LIVE, Form("JOIN <code> <name>", "take a seat"))
    code: str
    name: str


class Rejoin(Base, frozen=True):
    usage = Usage(Who.ANYONE, When.LIVE, Form("REJOIN <code> <name> <PIN>", "change phones"))
    code: str
    name: str
    pin: str | None = None
    by_organizers_link: bool = False  # which needs no PIN, and cannot be typed


class Prefer(Base, frozen=True):
    usage = Usage(
        Who.PLAYERS,
        When.LOBBY,
        Form("FIELD", "ask to ride", given={"post": Post.FIELD}),
        Form("DESK", "ask to dispatch", given={"post": Post.DESK}),
    )
    post: Post

    def check(self, view: View) -> None:
        need(self.post is Post.FIELD or view.options.desks, Why.NO_DESKS)

    @classmethod
    def worth_trying(cls, view: View) -> Iterator[Self]:
        return (cls(post) for post in Post if post is not view.me.wish)


class Ask(Base, frozen=True):
    usage = Usage(
        Who.ANYONE,
        When.ALWAYS,
        Form("STATUS", "get the status", "5", given={"topic": Topic.STATUS}),
        Form("WHERE", "learn where he could be", "3", given={"topic": Topic.WHERE}),
        Form("MAP", "get a live map", given={"topic": Topic.MAP}),
        Form("WEB", "play from a browser", given={"topic": Topic.WEB}),
        Form("PLAYERS", "see who is playing", given={"topic": Topic.PLAYERS}),
        Form("RULES", "read the rules", given={"topic": Topic.RULES}),
        Form("KIT", "get the maps and cards to print", given={"topic": Topic.KIT}),
        Form("ROUTE", "see his route, after the game", given={"topic": Topic.ROUTE}),
        Form("COMMANDS", "list the commands", given={"topic": Topic.COMMANDS}),
    )
    topic: Topic

    def check(self, view: View) -> None:
        need(self.topic is not Topic.WHERE or view.sees_clues, Why.NO_CLUES_HERE)


class Say(Base, frozen=True):
    """Chat for the partner. If it `resembles` a command, the sender is told that it was not one."""

    text: str
    resembles: bool = False
    urgent: bool = False
    to: str | None = None  # the one that it is for, from someone who talks to several

    def check(self, view: View) -> None:
        need_sayable(self.text)
        self.hearers(view)

    def hearers(self, view: View) -> tuple[str, ...]:
        """Whom it would reach. A call for help carries even to and from a detective who is out."""
        names = (self.to,) if self.to and self.to in view.addressable else view.listeners
        need(names or not view.organizing, Why.TELL_WHOM)
        is_off = any(seat.out for seat in (view.me, *map(view.seat, names)))
        return names if self.urgent and is_off else hearers_among(view, names)


class Team(Base, frozen=True):
    usage = Usage(
        Who.PLAYERS,
        When.ALWAYS,
        Form("TEAM <text>", "tell your whole side", args={"text": Arg.TYPED}),
    )
    text: str

    @classmethod
    def check_kind(cls, view: View) -> None:
        cls.hearers(view)

    def check(self, view: View) -> None:
        need_sayable(self.text)

    @classmethod
    def hearers(cls, view: View) -> tuple[str, ...]:
        others = (seat for seat in view.seats if seat.playing and seat != view.me)
        in_lobby = view.phase is Phase.LOBBY
        side = (seat.name for seat in others if in_lobby or seat.on_x_side == view.me.on_x_side)
        return hearers_among(view, tuple(side))


class ToOrganizer(Base, frozen=True):
    """Words for the organizer alone, which carry across sides and from a detective who is out."""

    usage = Usage(
        Who.ANYONE,
        When.ALWAYS,
        Form("ORGANIZER <text>", "tell the organizer alone", args={"text": Arg.TYPED}),
    )
    text: str

    @classmethod
    def check_kind(cls, view: View) -> None:
        need_listening(view, view.organizer)

    def check(self, view: View) -> None:
        need_sayable(self.text)


class Pause(Base, frozen=True):
    usage = Usage(Who.ANYONE, When.BEGUN, Form("PAUSE", "pause", "8", "for everyone"))

    @classmethod
    def check_kind(cls, view: View) -> None:
        need(not view.paused, Why.PAUSED)


class Resume(Base, frozen=True):
    usage = Usage(Who.ANYONE, When.BEGUN, Form("RESUME", "resume", "8"), sequel=True)

    @classmethod
    def check_kind(cls, view: View) -> None:
        need(view.paused, Why.NOT_PAUSED)


class Sos(Base, frozen=True):
    usage = Usage(
        Who.ANYONE, When.ALWAYS, Form("SOS", "send an SOS", "9", "in an emergency"), final=True
    )
    text: str = ""


class _Answer(Base, frozen=True):
    """An answer to a phone that asks to be let in, or to whoever would dispatch for Mr. X."""

    name: str
    digits: str | None = None  # how the phone's number ends, where two have asked

    def asker(self, view: View) -> Asker | None:
        """The phone that is meant. Even one whose time has run out may be the one in mind."""
        alike = [each for each in view.askers if same_name(each.name, self.name)]
        meant = [each for each in alike if self.digits in (None, each.digits)]
        need(len(meant) < 2, Why.TWO_REQUESTS, self.name)
        is_pardon = self.name in view.removed
        return next((each for each in meant if not (each.barred and is_pardon)), None)

    @classmethod
    def worth_trying(cls, view: View) -> Iterator[Self]:
        for asker in view.askers:
            is_alone = sum(same_name(each.name, asker.name) for each in view.askers) == 1
            yield cls(asker.name, None if is_alone else asker.digits)
        yield from map(cls, filter(None, (view.nominee, *view.removed)))


class Approve(_Answer, frozen=True):
    """Lets in a new phone, takes a dispatcher for Mr. X, or pardons someone who was removed."""

    usage = Usage(
        Who.ANYONE,
        When.LIVE,
        Form("APPROVE <name>", "let a new phone in", args={"name": Arg.NAME}),
        final=True,
    )

    def check(self, view: View) -> None:
        if self.name == view.nominee:
            need_free_for_desk(view, view.me, view.seat(self.name))
        elif asker := self.asker(view):
            if asker.barred:
                raise Refusal(asker.barred, name=self.name)
        elif self.name not in view.removed:
            is_seated = any(seat.name == self.name for seat in view.seats)
            could = self.name in view.vouches_for if is_seated else view.organizing
            raise Refusal(Why.NO_REQUEST if could else Why.CANNOT_APPROVE, name=self.name)


class Decline(_Answer, frozen=True):
    usage = Usage(
        Who.ANYONE, When.LIVE, Form("DECLINE <name>", "turn them away", args={"name": Arg.NAME})
    )

    def check(self, view: View) -> None:
        need(self.name == view.nominee or self.asker(view), Why.NO_REQUEST, self.name)


class Unlock(Base, frozen=True):
    usage = Usage(Who.ANYONE, When.ALWAYS, Form("UNLOCK", "use your PIN after wrong tries"))


class Leave(Base, frozen=True):
    usage = Usage(Who.ANYONE, When.ALWAYS, Form("LEAVE", "give up your seat"), final=True)
    anyway: bool = False

    def caution(self, view: View) -> Caution | None:
        return final_in_play(view, anyway=self.anyway)


def within_earshot(view: View, names: tuple[str, ...]) -> tuple[str, ...]:
    """Those of `names` whom this seat may talk to. A detective who is out is off the phone."""
    need(not view.me.out, Why.IS_OUT, view.me.name)
    seats = [seat for seat in view.seats if seat.name in names]
    need(seats, Why.NO_PARTNER)
    need(not all(seat.out for seat in seats), Why.IS_OUT, seats[0].name)
    return tuple(seat.name for seat in seats if not seat.out)


def hearers_among(view: View, names: tuple[str, ...]) -> tuple[str, ...]:
    """Those of `names` whom a text from this seat would reach."""
    near = within_earshot(view, names)
    need(
        reached := [name for name in near if not view.seat(name).opted_out],
        Why.PARTNER_AWAY,
        near[0],
    )
    return tuple(reached)
