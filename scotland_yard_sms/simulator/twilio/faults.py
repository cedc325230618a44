"""The ways in which Twilio and the carriers let a sender down."""

from collections import Counter, deque
from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import Enum, auto
from random import Random


class Fault(Enum):
    TOO_MANY = auto()
    ERROR_BEFORE_STORING = auto()
    ERROR_AFTER_STORING = auto()
    DROP_BEFORE_STORING = auto()
    DROP_AFTER_STORING = auto()
    DOUBLED_WEBHOOK = auto()
    LOST_WEBHOOK = auto()


AFTER_STORING = (Fault.ERROR_AFTER_STORING, Fault.DROP_AFTER_STORING)
ON_READ = (Fault.TOO_MANY, Fault.ERROR_BEFORE_STORING, Fault.DROP_BEFORE_STORING)
ON_SEND = ON_READ + AFTER_STORING
ON_TEXT = (Fault.DOUBLED_WEBHOOK, Fault.LOST_WEBHOOK)
ON_CALLBACK = (Fault.DOUBLED_WEBHOOK,)


@dataclass
class Faults:
    """The faults to come. `rates` are shares of the requests that each fault can strike."""

    rates: Mapping[Fault, float] = field(default_factory=dict)
    seed: int = 0
    undeliverable: dict[str, int] = field(default_factory=dict)  # phone: its callback's code
    refused: dict[str, int] = field(default_factory=dict)  # phone: the API's code
    slow: dict[str, float] = field(default_factory=dict)  # phone: more seconds for a send to it
    list_lag: float = 0  # seconds before a message shows in the list
    list_is_down: bool = False
    struck: Counter[Fault] = field(default_factory=Counter, init=False)

    def __post_init__(self) -> None:
        self._random = Random(self.seed)
        self._script: deque[Fault] = deque()

    def script(self, *faults: Fault) -> None:
        """Have these strike next, in order, each at the first request that it can."""
        self._script.extend(faults)

    def draw(self, possible: tuple[Fault, ...]) -> Fault | None:
        """The fault that strikes a request, if any, among those that could."""
        scripted = self._script and self._script[0] in possible
        fault = self._script.popleft() if scripted else self._by_chance(possible)
        if fault:
            self.struck[fault] += 1
        return fault

    def _by_chance(self, possible: tuple[Fault, ...]) -> Fault | None:
        roll = self._random.random()
        for fault in possible:
            roll -= self.rates.get(fault, 0)
            if roll < 0:
                return fault
        return None
