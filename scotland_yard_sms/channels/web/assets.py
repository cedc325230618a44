"""The styles, scripts and icons, at addresses that change with them so that caches keep them."""

import re
from base64 import b64encode
from functools import cache
from hashlib import sha256
from importlib.resources import files

from flask import Blueprint, Response, abort

FOREVER = "max-age=31536000, immutable"
_TYPES = {"css": "text/css", "js": "text/javascript", "png": "image/png", "svg": "image/svg+xml"}
_IMPORT = re.compile(r'(?m)(?:(?<= from ")|(?<=^import "))\./([\w.]+)(?=";$)')

_FILES = {each.name: each.read_bytes() for each in (files(__package__) / "static").iterdir()}
VERSION = sha256(repr(sorted(_FILES.items())).encode()).hexdigest()[:10]


def url(name: str) -> str:
    return f"/assets/{VERSION}/{name}"


@cache
def imports_of(script: str) -> tuple[str, ...]:
    """Every module that it needs, so that a page can ask for them all at once."""
    direct = _IMPORT.findall(_FILES[script].decode())
    return tuple(dict.fromkeys(name for each in direct for name in (each, *imports_of(each))))


def inlined(name: str) -> str:
    """A `data:` address that holds the file and all that it imports, for a page that is saved."""
    content = _FILES[name]
    if name.endswith(".js"):
        content = _IMPORT.sub(lambda found: inlined(found[1]), content.decode()).encode()
    return f"data:{_type_of(name)};charset=utf-8;base64,{b64encode(content).decode()}"


def blueprint() -> Blueprint:
    routes = Blueprint("assets", __name__)

    @routes.get("/assets/<version>/<name>")
    def asset(version: str, name: str) -> Response:
        """During an upgrade, a page from one release may ask a process of another."""
        kept = f"public, {FOREVER}" if version == VERSION else "no-store"
        content = _FILES.get(name) or abort(404)
        return Response(content, headers={"Cache-Control": kept}, mimetype=_type_of(name))

    @routes.get("/worker.js")
    def service_worker() -> Response:
        """It must be at the root to serve every page."""
        headers = {"Cache-Control": "no-cache"}
        return Response(f'import "{url("worker.js")}";\n', headers=headers, mimetype=_TYPES["js"])

    return routes


def _type_of(name: str) -> str:
    return _TYPES[name.rpartition(".")[2]]
