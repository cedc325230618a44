"""The commands of a tag or a shoot-out."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING, ClassVar, Self

from msgspec.structs import asdict, replace

from scotland_yard_sms.rules.commands.base import Action, Arg, Base, Form, Usage, When, Who, need
from scotland_yard_sms.rules.refusals import Caution, Refusal, Why
from scotland_yard_sms.rules.state import Hand, Out

if TYPE_CHECKING:
    from scotland_yard_sms.rules.seen.views import Seat, View


class AboutDetective(Base, frozen=True):
    """A command with a field `detective`, which is needed only if several could be meant."""

    his_covers_all: ClassVar[bool] = False  # from Mr. X's side, it can do without a name

    @classmethod
    def suits(cls, view: View, detective: Seat) -> bool:
        """Whether it is worth offering for this detective. Raises `Refusal` if it is illegal."""
        return True

    @classmethod
    def is_likely(cls, view: View, detective: Seat) -> bool:
        """Whether this detective is meant before others, when none is named."""
        return False

    @property
    def named(self) -> str | None:
        name: str | None = asdict(self)["detective"]
        return name

    @classmethod
    def check_kind(cls, view: View) -> None:
        cls._able(view, view.detectives)

    def checked(self, view: View) -> Self:
        """The command with its detective named, if only one can be meant."""
        meant = [seat for seat in view.detectives if self.named in (None, seat.name)]
        need(
            meant or not view.me.on_x_side or not self.named, Why.NOT_A_DETECTIVE, self.named or ""
        )
        first, *others = self._able(view, [s for s in meant if self.is_likely(view, s)] or meant)
        need(not others or (view.me.on_x_side and self.his_covers_all), Why.WHICH_DETECTIVE)
        return replace(self, detective=None if others else first.name)

    @classmethod
    def action(cls, view: View) -> Action | None:
        able = cls._able(view, view.detectives)
        names = tuple(seat.name for seat in able if cls.suits(view, seat))
        return Action(names) if names else None

    @classmethod
    def worth_trying(cls, view: View) -> Iterator[Self]:
        for form in (each for each in cls.usage.forms if each.is_listable):
            for name in view.actions[cls].detectives if cls in view.actions else ():
                yield cls(**form.given, detective=view.name_if_needed(name))

    @classmethod
    def _able(cls, view: View, detectives: list[Seat]) -> list[Seat]:
        """The detectives whom it may be about. With none, it raises the first one's refusal."""
        able, refusals = [], []
        for seat in detectives:
            try:
                cls.suits(view, seat)
                able.append(seat)
            except Refusal as refusal:
                refusals.append(refusal)
        if not able:
            raise next(iter(refusals), Refusal(Why.NOT_YOUR_DETECTIVE))
        return able


class _InShootout(AboutDetective, frozen=True):
    @classmethod
    def is_likely(cls, view: View, detective: Seat) -> bool:
        return view.standoff_with(detective.name) is not None


class Tag(AboutDetective, frozen=True):
    usage = Usage(Who.HUNTERS, When.RUNNING, Form("TAG", "claim a tag", "41", "he was touched"))
    detective: str | None = None

    @classmethod
    def suits(cls, view: View, detective: Seat) -> bool:
        _need_meeting(view, detective, by_word=True)
        return not view.standoff_with(detective.name)


class Withdraw(AboutDetective, frozen=True):
    usage = Usage(
        Who.HUNTERS,
        When.BEGUN,
        Form("WITHDRAW", "withdraw the claim", "43"),
        final=True,
        sequel=True,
    )
    detective: str | None = None

    @classmethod
    def suits(cls, view: View, detective: Seat) -> bool:
        standoff = view.standoff_with(detective.name)
        need(standoff and standoff.claim, Why.NO_CLAIM)
        return True


class Caught(Base, frozen=True):
    usage = Usage(Who.X_SIDE, When.RELEASED, Form("CAUGHT", "admit a capture", "41"), final=True)
    anyway: bool = False

    def caution(self, view: View) -> Caution | None:
        is_claimed = any(each.claim for each in view.standoffs)
        return None if self.anyway or is_claimed else Caution.NO_CLAIM


class Dispute(AboutDetective, frozen=True):
    usage = Usage(Who.PLAYERS, When.BEGUN, Form("DISPUTE", "dispute", "42", "a claim or a win"))
    his_covers_all = True
    detective: str | None = None

    @classmethod
    def suits(cls, view: View, detective: Seat) -> bool:
        standoff = view.standoff_with(detective.name)
        is_claimed, is_his_word = standoff and standoff.unanswered, detective.out is Out.BY_HIS_WORD
        need(is_claimed if view.me.on_x_side else is_his_word, Why.NOTHING_TO_DISPUTE)
        need(standoff or detective.name in view.just_shot or not view.time_is_up, Why.TIME_IS_UP)
        return True


class Appeal(_InShootout, frozen=True):
    """Asks the organizer to rule. Throws take two, so whoever would rather wait need not throw."""

    usage = Usage(
        Who.PLAYERS, When.BEGUN, Form("APPEAL", "ask for a ruling", "40", "instead of throws")
    )
    his_covers_all = True
    detective: str | None = None

    @classmethod
    def suits(cls, view: View, detective: Seat) -> bool:
        standoff = view.standoff_with(detective.name)
        need(standoff and (standoff.claim or standoff.sealed), Why.NOTHING_TO_APPEAL)
        need(not view.seat(view.organizer).opted_out, Why.NOBODY_TO_RULE)
        return not (standoff and standoff.appealed)


class Shootout(_InShootout, frozen=True):
    usage = Usage(
        Who.X_SIDE,
        When.RUNNING,
        Form("SHOOTOUT <name>", "call a shoot-out", "43", args={"detective": Arg.NAME}),
    )
    detective: str | None = None

    @classmethod
    def suits(cls, view: View, detective: Seat) -> bool:
        _need_meeting(view, detective, by_word=False)
        standoff = view.standoff_with(detective.name)
        return not (standoff and standoff.throwing)


class Won(_InShootout, frozen=True):
    """The sender's side won a shoot-out, face to face."""

    usage = Usage(
        Who.PLAYERS, When.RUNNING, Form("SHOOTOUT WON", "say you won a shoot-out", "44"), final=True
    )
    detective: str | None = None

    @classmethod
    def suits(cls, view: View, detective: Seat) -> bool:
        _need_meeting(view, detective, by_word=True)
        standoff = view.standoff_with(detective.name)
        return not (standoff and standoff.unanswered)

    def checked(self, view: View) -> Self:
        """Never takes the last detective in play for the one meant: it may be a second report."""
        command = super().checked(view)
        is_plain = self.named or len(view.detectives) == 1
        need(is_plain or view.standoff_with(command.named or ""), Why.WHICH_DETECTIVE)
        return command


class Lost(_InShootout, frozen=True):
    usage = Usage(
        Who.PLAYERS,
        When.RELEASED,
        Form("SHOOTOUT LOST", "say you lost a shoot-out", "45"),
        final=True,
    )
    his_covers_all = True
    detective: str | None = None

    @classmethod
    def suits(cls, view: View, detective: Seat) -> bool:
        return not detective.out


class Hq(AboutDetective, frozen=True):
    usage = Usage(Who.HUNTERS, When.BEGUN, Form("HQ", "report at HQ", "46", "back in play"))
    detective: str | None = None

    @classmethod
    def suits(cls, view: View, detective: Seat) -> bool:
        return bool(detective.out)

    is_likely = suits


class Throw(_InShootout, frozen=True):
    usage = Usage(
        Who.PLAYERS,
        When.RUNNING,
        *(
            Form(hand.name, f"throw {hand}", key, "the first throw binds", {"hand": hand})
            for hand, key in zip(Hand, ("47", "48", "49"), strict=True)
        ),
    )
    his_covers_all = True
    hand: Hand
    detective: str | None = None

    @classmethod
    def suits(cls, view: View, detective: Seat) -> bool:
        standoff = view.standoff_with(detective.name)
        need(not (standoff and standoff.thrown), Why.ALREADY_THROWN)
        need(standoff and standoff.throwing, Why.NO_SHOOTOUT)
        return True


def _need_meeting(view: View, detective: Seat, *, by_word: bool) -> None:
    """Refuses a new turn of events between Mr. X and a detective, if something comes first."""
    for each in view.standoffs if view.me.on_x_side else ():
        need(not each.unanswered, Why.CLAIM_OPEN, each.detective)
    need(not detective.out, Why.IS_OUT, detective.name)
    standoff = view.standoff_with(detective.name)
    need(standoff or not view.time_is_up, Why.TIME_IS_UP)
    is_past_words = standoff and (standoff.sealed or (standoff.appealed and standoff.throwing))
    need(not (by_word and is_past_words), Why.THROWS_ONLY)
