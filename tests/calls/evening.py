"""A game on a small board, played through the real web app and Redis, with its texts collected."""

from uuid import uuid4

from scotland_yard_sms.board.model import Board, Line, Mode, Stop
from scotland_yard_sms.clerk import Clerk, House
from scotland_yard_sms.post import Text
from scotland_yard_sms.rules.state import Address
from scotland_yard_sms.simulator.calls import Call
from scotland_yard_sms.wiring import Services
from tests.post import Pigeonholes
from tests.settings import NUMBER, ORGANIZER, settings_for
from tests.webhooks.signing import signature
from webhooks.app import create_app

STOPS = {
    1: "Union",
    2: "St Andrew",
    3: "Osgoode",
    4: "St George",
    5: "TMU",
    7: "Fort York",
    12: "Queen & Spadina",
    47: "King & Spadina",
    48: "King & Bathurst",
    49: "Liberty St W",
}
BOARD = Board(
    name="Smalltown",
    timezone="America/Toronto",
    hq=1,
    stops=tuple(Stop(n, name, 43.6 + n / 1000, -79.4 + n % 5 / 200) for n, name in STOPS.items()),
    lines=(
        Line("1 University", Mode.SUBWAY, (1, 2, 3, 4, 5)),
        Line("504 King", Mode.STREETCAR, (2, 47, 48, 49)),
        Line("77 Spadina", Mode.BUS, (47, 12, 3)),
        Line("7 Bathurst", Mode.BUS, (48, 7, 1)),
    ),
)
# Xan is Mr. X, with Xia at the desk. Dee dispatches Ann, and Eve dispatches both Bob and Cal.
NAMES = ("Xan", "Xia", "Ann", "Dee", "Bob", "Cal", "Eve")
PHONES = {"Host": ORGANIZER} | {name: f"+1416555011{n}" for n, name in enumerate(NAMES)}
SEATING = ("MRX Xan", "PAIR Xan Xia", "PAIR Ann Dee", "PAIR Bob Eve", "PAIR Cal Eve")


class Evening:
    def __init__(self, redis, board=BOARD):
        self.redis = redis
        self.phones = dict(PHONES)
        settings = settings_for(None)
        house = House(board, settings.organizers, settings.twilio_numbers, settings.public_url)
        self.post = Pigeonholes(redis)
        self.clerk = Clerk(redis, self.post, house)
        self.url = settings.public_url
        self._app = create_app(Services(settings, redis, None, self.clerk))

    def gather(self):
        self.text("Host", "NEW GAME")
        for name in NAMES:
            self.text(name, f"JOIN {self.view('Host').code} {name}")
        self.text("Host", *SEATING)
        self.letters()
        return self

    def begin(self, *settings):
        self.text("Host", *settings, "BEGIN")
        self.letters()
        return self

    def rob(self):
        """From 47 King & Spadina, he can now ride to 2 St Andrew or 48 King & Bathurst."""
        self.text("Xan", "AT 47", "DECLARE streetcar streetcar bus")
        self.letters()
        return self

    def text(self, name, *bodies):
        for body in bodies:
            self.clerk.receive(Text(f"SM{uuid4().hex}", Address(self.phones[name], NUMBER), body))

    def sms(self, name, **fields):
        form = {"MessageSid": f"SM{uuid4().hex}", "From": self.phones[name], "To": NUMBER}
        self.webhook(f"{self.url}/sms", form | fields)

    def view(self, name):
        return self.clerk.view(self.phones[name])

    @property
    def route(self):
        return [step.stop for step in self.view("Xan").secrets.route]

    def letters(self):
        """The texts that each player has been sent since the last look."""
        names = {phone: name for name, phone in self.phones.items()}
        sent = {}
        for letter in self.post.take():
            sent.setdefault(names[letter.to.phone], []).append(letter.body)
        return sent

    def ring(self, who, stir_verstat=None):
        phone = self.phones.get(who, who)
        return Call(self.webhook, f"{self.url}/voice", phone, NUMBER, stir_verstat)

    def call(self, name, keys=""):
        """Ring, give the PIN, and press `keys`."""
        call = self.ring(name)
        call.press(self.view(name).pin + keys)
        return call

    def webhook(self, url, form):
        client = self._app.test_client()
        response = client.post(url.removeprefix(self.url), data=form, headers=signature(url, form))
        assert (response.status_code, response.mimetype) == (200, "text/xml")
        return response.text
