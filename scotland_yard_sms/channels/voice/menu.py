"""Builds the menus from the commands' keys. A key means the same whether or not it is read out."""

from collections.abc import Collection, Sequence

from msgspec import Struct

from scotland_yard_sms.channels.voice.state import Menu, Step, WhichDetective, WhichPartner
from scotland_yard_sms.language.wording.terms import listing
from scotland_yard_sms.rules import commands as cmd
from scotland_yard_sms.rules.commands.base import PARTNER_KEY, SHOWDOWN_KEY, Form, Who
from scotland_yard_sms.rules.legal import Kind, is_for, refusal_of
from scotland_yard_sms.rules.seen.tasks import Task
from scotland_yard_sms.rules.seen.views import View
from scotland_yard_sms.rules.state import Claim

BACK = "*"  # at the main menu, it reads out the rest of the keys

# What the main menu reads out at first: the status, unless the step is here. Every key works.
_FIRST_KEYS = {
    Task.RESUME: "8",
    Task.ROB: "1",
    Task.DECLARE: "25",
    Task.DIVERT: "25",
    Task.RIDE: "15",
    Task.RIDE_BLACK: "1",
    Task.GO_OFF_PLAN: "36",
    Task.WALK_ON: "6",
    Task.SHOW_HIMSELF: "6",
    Task.AWAIT_RELEASE: "235",
    Task.HUNT: "1234",
    Task.DISPATCH: "235",
}


class Choice(Struct, frozen=True):
    """What one key of a menu stands for."""

    kind: type[cmd.Command]
    form: Form

    @property
    def command(self) -> cmd.Command:
        """The command that it gives, if it needs no more keys."""
        return cmd.given_by(self.kind, self.form)


def choices(menu: Menu, view: View) -> dict[str, Choice]:
    """A menu's choices by key. A shared key goes to this seat's side, and then to what fits now."""
    lead = SHOWDOWN_KEY if menu.showdown else ""

    def fit(choice: Choice) -> tuple[bool, ...]:
        who = choice.kind.usage.who
        return is_for(view, who), who is not Who.ANYONE, choice.kind in view.actions

    keyed = sorted((Choice(kind, form) for kind, form in cmd.catalogue() if form.key), key=fit)
    return {each.form.key[-1]: each for each in keyed if each.form.key[:-1] == lead}


def labels(menu: Menu, view: View) -> dict[str, str]:
    """The keys worth pressing now: the likeliest first, or else in the keypad's order."""
    useful = {key: each for key, each in choices(menu, view).items() if _is_useful(each, view)}
    found = {key: f"To {choice.form.help}" for key, choice in useful.items()}
    if not menu.showdown:
        showdown = {each.kind for each in choices(Menu(showdown=True), view).values()}
        if open_now := showdown.intersection(view.actions):
            found[SHOWDOWN_KEY] = _showdown_label(open_now, view)
        partners = [name for name in view.partners if not view.seat(name).out]
        if partners and not view.me.out:
            found[PARTNER_KEY] = f"To call {listing(partners, 'or')}"
        if view.directions.plans:
            found["5"] = "To hear your plans"
        if cmd.Go in view.actions and view.me.name not in view.agents:
            found["2"] = f"To send {listing(view.agents, 'or')} to a stop"
    is_at_a_dead_end = view.next_step is Task.RIDE and not view.directions.rides
    step = Task.GO_OFF_PLAN if is_at_a_dead_end else view.next_step
    keys = "1234567890" if menu != Menu() else _FIRST_KEYS.get(step, "5")
    # Whoever has a showdown to settle should not have to listen through the rest.
    if (view.standoffs or cmd.Hq in view.actions) and not menu.showdown:
        keys = SHOWDOWN_KEY + keys
    elif menu == Menu() and view.me.name in view.destinations:
        keys = "15" + keys
    return {key: found[key] for key in keys if key in found}


def _is_useful(choice: Choice, view: View) -> bool:
    is_refused = choice.kind is cmd.Ask and refusal_of(view, choice.command)
    return choice.kind in view.actions and not is_refused


def _showdown_label(kinds: Collection[Kind], view: View) -> str:
    tags = (cmd.Tag, cmd.Caught)
    topics = {
        "a tag": any(kind in tags for kind in kinds)
        or any(standoff.claim is Claim.TAG for standoff in view.standoffs),
        "a shoot-out": any(kind not in (*tags, cmd.Hq) for kind in kinds),
        "HQ": cmd.Hq in kinds,
    }
    return f"For {listing([topic for topic, offered in topics.items() if offered], 'or')}"


def names_in(step: Step, view: View) -> Sequence[str]:
    """The names that a step asks the caller to choose among, in the order of their keys."""
    if isinstance(step, WhichDetective):
        return [seat.name for seat in view.detectives]
    return view.partners if isinstance(step, WhichPartner) else ()
