"""The web application: its routes, and which of them only Twilio may call."""

import logging
from typing import Any
from wsgiref.types import StartResponse, WSGIEnvironment

from flask import Flask, Response, abort, request
from redis import RedisError

from scotland_yard_sms.channels.jobs import recent_failure, worker_is_alive
from scotland_yard_sms.channels.web import assets
from scotland_yard_sms.wiring import Services
from webhooks import pages, play, practice, self_check, sms, voice
from webhooks.guards import RedisOutage, is_signed
from webhooks.links import tidied

# Twilio's largest is a text of 1,600 emoji: under 20 KB once it is percent-encoded.
LARGEST_REQUEST = 64 * 1024

log = logging.getLogger(__name__)


class Application(Flask):
    def wsgi_app(self, environ: WSGIEnvironment, start_response: StartResponse) -> Any:
        environ["PATH_INFO"] = tidied(environ["PATH_INFO"])
        return super().wsgi_app(environ, start_response)

    def log_exception(self, exc_info: Any) -> None:
        """Logs a failure by its route's name. Flask would log the path, which holds a key."""
        log.error("Failed to answer %s", request.endpoint, exc_info=exc_info)


def create_app(services: Services) -> Flask:
    app = Application(__name__, static_folder=None)
    app.config["MAX_CONTENT_LENGTH"] = LARGEST_REQUEST
    settings = services.settings
    outage = RedisOutage()

    def require_signature() -> None:
        if not is_signed(request, settings.public_url, settings.twilio_auth_token):
            log.warning("Refused a request to %s: bad signature", request.endpoint)
            abort(403)

    @app.get("/healthz")
    def health() -> Response:
        redis = services.redis
        fault = recent_failure(redis) if worker_is_alive(redis) else "No worker is running."
        words, status = (f"{fault}\n", 503) if fault else ("OK\n", 200)
        return Response(words, status, {"Cache-Control": "no-store"}, mimetype="text/plain")

    @app.get(self_check.PATH)
    def ping() -> Response:
        return Response(status=204, headers={"Cache-Control": "no-store"})

    for module in (sms, voice) if settings.has_twilio else ():
        routes = module.blueprint(services)
        # Ahead of the blueprint's own hooks, so that none of them sees a forged request.
        app.before_request_funcs[routes.name] += [require_signature, outage.turn_away]
        app.register_blueprint(routes)
    app.register_blueprint(assets.blueprint())
    app.register_blueprint(pages.blueprint(services))
    acting = play.blueprint(services)
    acting.register_blueprint(practice.blueprint(services))  # under the same cookie and guards
    app.register_blueprint(acting)
    app.register_error_handler(404, pages.dead_link)
    app.register_error_handler(RedisError, outage.notice)
    app.after_request(pages.compressed)
    return app
