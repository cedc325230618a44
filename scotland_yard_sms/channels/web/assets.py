"""The styles, scripts and icons, at addresses that change with them so that caches keep them."""

from base64 import b64encode
from hashlib import sha256
from importlib.resources import files

from flask import Blueprint, Response, abort

from scotland_yard_sms.channels.web.linking import linked

FOREVER = "max-age=31536000, immutable"
_TYPES = {"css": "text/css", "js": "text/javascript", "png": "image/png", "svg": "image/svg+xml"}


def _read(name: str) -> bytes:
    return (files(__package__) / "static" / name).read_bytes()


def _script(name: str) -> bytes:
    return linked(name, lambda module: _read(module).decode()).encode()


_FILES = {
    **{name: _read(name) for name in ("page.css", "icon.svg", "icon-192.png", "icon-512.png")},
    **{name: _script(name) for name in ("seat.js", "replay.js", "register.js", "worker.js")},
    **{
        name: b"".join(map(_read, ("page.css", "map.css", name)))
        for name in ("seat.css", "replay.css")
    },
}
VERSION = sha256(repr(_FILES).encode()).hexdigest()[:10]


def url(name: str) -> str:
    """The address of a style, script or icon in this release."""
    return f"/assets/{VERSION}/{name}"


def inlined(name: str) -> str:
    """A `data:` address that holds the file, for a page that is saved."""
    return f"data:{_type_of(name)};charset=utf-8;base64,{b64encode(_FILES[name]).decode()}"


def blueprint() -> Blueprint:
    routes = Blueprint("assets", __name__)

    @routes.get("/assets/<version>/<name>")
    def asset(version: str, name: str) -> Response:
        """Serves a file. It is not cached if asked for by another release's page, in an upgrade."""
        kept = f"public, {FOREVER}" if version == VERSION else "no-store"
        content = _FILES.get(name) or abort(404)
        return Response(content, headers={"Cache-Control": kept}, mimetype=_type_of(name))

    @routes.get("/worker.js")
    def service_worker() -> Response:
        """Loads the service worker, from the root so that it covers every page.

        Its text changes whenever any asset does, which makes browsers update it.
        """
        script = f'self.assets = "{url("")}";\nimportScripts("{url("worker.js")}");\n'
        return Response(script, headers={"Cache-Control": "no-cache"}, mimetype=_TYPES["js"])

    return routes


def _type_of(name: str) -> str:
    return _TYPES[name.rpartition(".")[2]]
