"""A phone call to the game, with Twilio's part played here: it fetches TwiML and follows it."""

from collections import deque
from collections.abc import Callable
from dataclasses import dataclass
from typing import Literal
from urllib.parse import urljoin
from uuid import uuid4
from xml.etree.ElementTree import Element, fromstring

# Signs a form, posts it to a URL and returns the body. It raises unless the answer is a success.
Webhook = Callable[[str, dict[str, str]], str]
DialStatus = Literal["completed", "busy", "no-answer", "failed", "canceled"]

MAX_SAY = 3000
MAX_HINTS = 500
MAX_HINT = 100
MAX_REDIRECTS = 10


class BadTwiml(Exception):
    """An answer for which Twilio would have told the caller of an application error."""


@dataclass(frozen=True)
class Utterance:
    """A line of a call's transcript."""

    speaker: Literal["game", "caller"]
    words: str


@dataclass(frozen=True)
class Dialled:
    """The phone that a call is being put through to."""

    phone: str
    shown: str  # the number that the other phone displays


class Call:
    """A call from `phone` to `number`, placed at once. Each action returns what is then heard."""

    def __init__(
        self, webhook: Webhook, url: str, phone: str, number: str, stir_verstat: str | None = None
    ) -> None:
        self.sid = f"CA{uuid4().hex}"
        self.transcript: list[Utterance] = []
        self.documents: list[str] = []
        self.requests: list[tuple[str, dict[str, str]]] = []
        self._webhook = webhook
        self._form = {"CallSid": self.sid, "From": phone, "To": number, "Direction": "inbound"}
        self._verbs: deque[Element] = deque()
        self._waiting: Element | None = None  # the Gather or Dial that the call is in
        self._ahead: deque[str] = deque()  # keys that have been pressed and not yet gathered
        self._digits = ""
        verdict = {"StirVerstat": stir_verstat} if stir_verstat else {}  # most carriers give none
        self._fetch(url, CallStatus="ringing", **verdict)
        self._follow()

    @property
    def over(self) -> bool:
        return self._waiting is None

    @property
    def heard(self) -> str:
        """All that the game has said since the caller last did anything."""
        turns = [at for at, line in enumerate(self.transcript, 1) if line.speaker == "caller"]
        return " ".join(line.words for line in self.transcript[max(turns, default=0) :])

    @property
    def takes_speech(self) -> bool:
        return (gather := self._inside("Gather")) is not None and "speech" in _inputs(gather)

    @property
    def ringing(self) -> Dialled | None:
        """The phone that the call is being put through to, until `finish_dial`."""
        if (dial := self._inside("Dial")) is None:
            return None
        return Dialled("".join(dial.itertext()).strip(), dial.get("callerId", self._form["From"]))

    def press(self, keys: str) -> str:
        """Press keys. They run on into the next Gather, but are lost during a Say outside one."""
        self.transcript.append(Utterance("caller", keys))
        self._ahead.extend(keys.replace(" ", ""))
        while self._ahead and (gather := self._inside("Gather")) is not None:
            if "dtmf" not in _inputs(gather):
                break
            key = self._ahead.popleft()
            finished = key == gather.get("finishOnKey", "#")
            self._digits += "" if finished else key
            if finished or str(len(self._digits)) == gather.get("numDigits"):
                self._submit(gather)
        self._ahead.clear()
        return self.heard

    def say(self, words: str, confidence: float | None = None) -> str:
        self.transcript.append(Utterance("caller", f'"{words}"'))
        if self._waiting is not None and self.takes_speech and not self._digits:
            rating = {} if confidence is None else {"Confidence": str(confidence)}
            self._submit(self._waiting, SpeechResult=words, **rating)
        return self.heard

    def wait(self) -> str:
        """Stay silent until the Gather times out."""
        self.transcript.append(Utterance("caller", "(silence)"))
        if (gather := self._inside("Gather")) is not None:
            self._submit(gather)
        return self.heard

    def finish_dial(self, status: DialStatus) -> str:
        self.transcript.append(Utterance("caller", f"({status})"))
        if (dial := self._inside("Dial")) is not None:
            if action := dial.get("action"):
                self._fetch(action, DialCallStatus=status)
            self._follow()
        return self.heard

    def hang_up(self) -> None:
        self._waiting = None

    def retry(self) -> str:
        """Send the last webhook again, as when its answer is lost, and return the TwiML."""
        return self._webhook(*self.requests[-1])

    def _inside(self, verb: str) -> Element | None:
        return self._waiting if self._waiting is not None and self._waiting.tag == verb else None

    def _submit(self, gather: Element, **speech: str) -> None:
        result = {"Digits": self._digits} if self._digits else speech
        self._digits = ""
        if result or gather.get("actionOnEmptyResult") == "true":
            self._fetch(gather.get("action", ""), **result)
        self._follow()

    def _fetch(self, url: str, **fields: str) -> None:
        self._waiting = None  # a webhook that fails ends the call
        base = self.requests[-1][0] if self.requests else ""
        request = urljoin(base, url), self._form | {"CallStatus": "in-progress"} | fields
        self.requests.append(request)
        self.documents.append(self._webhook(*request))
        self._verbs = deque(_verbs(self.documents[-1]))

    def _follow(self) -> None:
        """Run verbs until one waits for a person, or the call ends."""
        self._waiting = None
        fetched = len(self.requests)
        while self._verbs and self._waiting is None:
            verb = self._verbs.popleft()
            if verb.tag != "Gather" or not self._ahead:  # a key cuts a prompt short
                self.transcript += [Utterance("game", say.text or "") for say in verb.iter("Say")]
            match verb.tag:
                case "Gather" | "Dial":
                    self._waiting = verb
                case "Say" | "Pause":
                    self._ahead.clear()
                case "Redirect" if len(self.requests) - fetched < MAX_REDIRECTS:
                    self._fetch((verb.text or "").strip())
                case "Hangup" | "Reject":
                    self._verbs.clear()
                case _:
                    raise BadTwiml(f"cannot follow <{verb.tag}> here")


def _inputs(gather: Element) -> list[str]:
    return gather.get("input", "dtmf").split()


def _verbs(document: str) -> list[Element]:
    response = fromstring(document)
    if response.tag != "Response":
        raise BadTwiml("the root is not <Response>")
    if any(len(say.text or "") > MAX_SAY for say in response.iter("Say")):
        raise BadTwiml(f"a <Say> is over {MAX_SAY} characters")
    for gather in response.iter("Gather"):
        hints = gather.get("hints", "").split(",")
        if len(hints) > MAX_HINTS or max(map(len, hints)) > MAX_HINT:
            raise BadTwiml("too many hints, or too long a hint")
        if any(verb.tag not in ("Say", "Play", "Pause") for verb in gather):
            raise BadTwiml("only <Say>, <Play> and <Pause> nest in <Gather>")
    return list(response)
