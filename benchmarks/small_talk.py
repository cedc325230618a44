"""What texts that real people sent, about anything but this game, do to a chase.

python -m benchmarks.small_talk sms.tsv

The file has a label, a tab and a text on each line, and the rows labelled `ham` are used.
Exits 1 if a target of docs/reading.md is missed.
"""

import sys
from collections import Counter
from pathlib import Path

import click
from freezegun import freeze_time
from redis import Redis

from benchmarks.growth import bare_redis
from benchmarks.parties import DETECTIVES, MR_X, PAIRS, Kept, hand_in, seated, server_for

DETECTIVE = DETECTIVES[0]
SEATS = {
    "Mr. X": (MR_X, PAIRS[MR_X]),
    "His dispatcher": (PAIRS[MR_X], MR_X),
    "A detective": (DETECTIVE, PAIRS[DETECTIVE]),
    "A dispatcher": (PAIRS[DETECTIVE], DETECTIVE),
}
TARGETS = {  # the share of texts, at least and at most
    "changed the game": (0, 0),
    "recorded a position": (0, 0.0005),
    "reached the partner": (0.99, 1),
    "drew a reply": (0, 0.02),
}


class Chase:
    """One move into turn 2, with every report still new enough to be taken back."""

    def __init__(self, redis: Redis, claim: bool) -> None:
        [self.party] = seated(1, redis, played=1)
        self.redis, self.sent = redis, Kept()
        self.server = server_for([], redis, self.sent)
        hand_in(self.server, self.party.turn()[:5])
        if claim:
            self.server.inbox.receive(self.party.text(DETECTIVE, "TAG"))
        self.key = f"game:{self.view().game}"
        self.start, self.before = redis.get(self.key), self.state()

    def view(self):
        return self.server.queries.view(self.party.phones[MR_X])

    def state(self):
        """What must not change, and where everyone is."""
        view = self.view()
        his, seats = view.secrets, view.seats
        game = view.phase, view.paused, view.clues, view.standoffs, seats, view.closed, view.options
        secrets = his.plan, his.has_ticket, his.boarding_black, his.held.plan
        goals = self.server.queries.view(self.party.phones[DETECTIVE]).destinations
        return (game, secrets, goals), (his.route, his.held.stops, view.positions)

    def what_comes_of(self, body: str, sender: str, partner: str) -> dict[str, bool]:
        """The text and then "ok", in a game that has heard no other."""
        phones = self.party.phones
        self.redis.set(self.key, self.start)
        self.sent.clear()
        self.server.inbox.receive(self.party.text(sender, body))
        relayed = [each.body for each in self.sent if each.to.phone == phones[partner]]
        self.server.inbox.receive(self.party.text(sender, "ok"))
        game, places = self.state()
        return {
            "changed the game": game != self.before[0],
            "recorded a position": places != self.before[1],
            "reached the partner": any(each.startswith(f"{sender} says") for each in relayed),
            "drew a reply": any(each.to.phone == phones[sender] for each in self.sent),
        }


@click.command()
@click.argument("file", type=click.Path(exists=True, dir_okay=False, path_type=Path))
@click.option("--show", is_flag=True, help="Print each text that changed or recorded anything.")
def main(file: Path, show: bool) -> None:
    rows = (line.partition("\t") for line in file.read_text("utf-8-sig").split("\n"))
    texts = [text for label, _, text in rows if label == "ham"]
    if not texts:
        raise click.ClickException(f"No line of {file} starts with ham and a tab.")
    click.echo(f"{len(texts):,} texts\n\n| From | {' | '.join(TARGETS)} |\n|{'---|' * 5}")
    missed = False
    with bare_redis() as redis, freeze_time():
        for claim in (False, True):
            chase = Chase(redis, claim)
            for seat, pair in SEATS.items():
                tally = Counter()
                for text in texts:
                    came = chase.what_comes_of(text, *pair)
                    tally.update(came)
                    if show and (came["changed the game"] or came["recorded a position"]):
                        click.echo(f"{seat}: {text!r}", err=True)
                shares = {name: tally[name] / len(texts) for name in TARGETS}
                missed |= any(not low <= shares[n] <= high for n, (low, high) in TARGETS.items())
                cells = " | ".join(f"{share:.2%}" for share in shares.values())
                click.echo(f"| {seat}{', a claim open' if claim else ''} | {cells} |")
    sys.exit(missed)


if __name__ == "__main__":
    main()
