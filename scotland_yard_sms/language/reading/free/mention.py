"""A phrase of the grammar found in a text, and what it can be read as."""

from msgspec import Struct

from scotland_yard_sms.language.reading.grammar import Rule
from scotland_yard_sms.language.reading.stops.choosing import last_stop
from scotland_yard_sms.language.reading.stops.gazetteer import Likeness, NamedStops
from scotland_yard_sms.language.reading.terms.term import Term, Terms, is_filler, lead_of, spell
from scotland_yard_sms.rules.commands import Command
from scotland_yard_sms.rules.seen.views import View
from scotland_yard_sms.rules.state import AGENTS

_MOST_BESIDE = 8  # words


class Reading(Struct, frozen=True):
    """What an act makes of a mention. With no commands, the phrase was only talk after all."""

    commands: tuple[Command, ...] = ()
    sure: bool = True


class Mention(Struct, frozen=True):
    """Where one of a rule's phrases stands in a text's terms."""

    view: View
    text: Terms
    start: int
    end: int
    rule: Rule

    @property
    def span(self) -> range:
        return range(self.start, self.end)

    @property
    def before(self) -> Terms:
        return self.text[: self.start]

    @property
    def terms(self) -> Terms:
        return self.text[self.start : self.end]

    @property
    def after(self) -> Terms:
        return self.text[self.end :]

    @property
    def places(self) -> list[NamedStops]:
        return [term.place for term in self.terms if term.place]

    @property
    def is_alone(self) -> bool:
        return is_filler([*self.before, *self.after])

    @property
    def is_buried(self) -> bool:
        """Whether the phrase is everyday words or a small number in a long text, and so chance."""
        telling = any(
            place.stops and place.likeness is Likeness.EXACT and not place.may_be_an_hour
            for place in self.places
        )
        if telling or self.has("MODE", "black", "shootout", "tagged", "tag", "hq"):
            return False
        return sum(not is_filler([term]) for term in [*self.before, *self.after]) > _MOST_BESIDE

    @property
    def last_stop(self) -> int | None:
        return last_stop(self.view, self.detective)

    @property
    def at_a_desk(self) -> bool:
        return self.view.me.role not in AGENTS

    @property
    def subject(self) -> Term | None:
        """Whom on the sender's side the clause is about, if it says."""
        behalf = self.after[:2] if spell(self.after[:1]) == "for " else []
        clause = [*lead_of(self.before), *self.terms, *behalf]
        ours = [term for term in clause if term.symbol == "US"]
        return next((term for term in ours if term.name in self.view.agents), None) or next(
            reversed(ours), None
        )

    @property
    def speaks_for_the_agent(self) -> bool:
        """Whether the phrase is about the agent. With no subject, a dispatcher may be advising."""
        return not self.at_a_desk or self.subject is not None

    @property
    def detective(self) -> str | None:
        """The detective named nearest: an opponent on Mr. X's side, or a dispatcher's own."""
        for term in [*self.terms, *reversed(self.before), *self.after]:
            if self.view.me.on_x_side:
                if term.symbol == "THEM" and term.name:
                    return term.name
            elif self.at_a_desk and term.name in self.view.agents:
                return term.name
        return None

    def has(self, *symbols: str) -> bool:
        return any(term.symbol in symbols for term in self.terms)
