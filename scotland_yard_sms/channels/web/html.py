"""Renders the templates, the map and the replay, and gives each page's content policy."""

from functools import lru_cache
from hashlib import sha256
from html import escape
from typing import NamedTuple

import msgspec
from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup

from scotland_yard_sms.board.model import Board
from scotland_yard_sms.channels.web import assets, words
from scotland_yard_sms.channels.web.page import controls
from scotland_yard_sms.channels.web.story import story_of
from scotland_yard_sms.drawing.svg import map_svg
from scotland_yard_sms.language.wording import terms
from scotland_yard_sms.rules import limits
from scotland_yard_sms.rules.chase.clues import Declaration
from scotland_yard_sms.rules.seen.replay import Replay
from scotland_yard_sms.rules.state import Role


def _policy(source: str, forms: str) -> str:
    return (
        f"default-src 'none'; script-src {source}; style-src {source}; img-src {source}; "
        f"connect-src 'self'; manifest-src 'self'; base-uri 'none'; form-action {forms}"
    )


CONTENT_POLICY = _policy("'self'", forms="'none'")  # with nothing that acts, a page may be framed
ACTING_POLICY = _policy("'self'", forms="'self'")
_SAVED_POLICY = _policy("data:", forms="'none'")


class Map(NamedTuple):
    svg: Markup
    version: str  # a hash of the drawing


@lru_cache(maxsize=32)
def map_of(board: Board, hq: int) -> Map:
    """The board's drawing, with what the scripts need to know of each stop as its metadata."""
    stops = [
        {
            "id": stop.id,
            "name": stop.name,
            "aliases": stop.aliases,
            "latitude": stop.lat,
            "longitude": stop.lon,
            "moves": {mode: sorted(board.moves(stop.id, mode)) for mode in board.modes},
        }
        for stop in board.stops
    ]
    metadata = escape(msgspec.json.encode(stops).decode(), quote=False)
    svg = f"{map_svg(board, hq).removesuffix('</svg>')}<metadata>{metadata}</metadata></svg>"
    return Map(Markup(svg), sha256(svg.encode()).hexdigest()[:20])


def _as_attribute(value: object) -> Markup:
    """JSON that is safe inside a single-quoted attribute. Its double quotes stay short."""
    text = msgspec.json.encode(value).decode()
    for special in "&<>'":
        text = text.replace(special, f"\\u{ord(special):04x}")
    return Markup(text)


_templates = Environment(
    loader=PackageLoader("scotland_yard_sms.channels.web"),
    autoescape=True,
    undefined=StrictUndefined,
    auto_reload=False,
    trim_blocks=True,
    lstrip_blocks=True,
)
_templates.globals.update(words=words, terms=terms, limits=limits, asset=assets.url)
_templates.filters["json"] = _as_attribute
for _kind in (Declaration, controls.Button, controls.Menu, controls.Link):
    _templates.tests[_kind.__name__.lower()] = _kind.__instancecheck__


def render(template: str, **context: object) -> str:
    return _templates.get_template(template).render(context)


def replay_page(replay: Replay, *, saved: bool, back: str = "") -> str:
    """The replay. If it is to be `saved`, it has its scripts and styles inside it."""
    cast = {role: [name for name, its in replay.roles.items() if its is role] for role in Role}
    # Whoever left early has no role, but is still in the log.
    detectives = dict.fromkeys(cast[Role.DETECTIVE] + [entry.detective for entry in replay.log])
    whole = {"asset": assets.inlined, "policy": _SAVED_POLICY}
    return render(
        "replay.html",
        replay=replay,
        map=map_of(replay.board, replay.options.hq).svg,
        story=story_of(replay),
        mr_x=next(iter(cast[Role.MR_X]), "Mr. X"),
        detectives=list(detectives),
        saved=saved,
        back=back,
        **whole if saved else {},
    )
