"""The least that a webhook can do: Flask checks the signature and answers, on our HTTP server."""

import socket

from flask import Flask, Response, abort, request

from config.settings import load_settings
from webhooks.guards import is_signed
from webhooks.server import serve

settings = load_settings()
app = Flask(__name__)


@app.post("/sms")
def receive():
    if not is_signed(request, settings.public_url, settings.twilio_auth_token):
        abort(403)
    return Response("<Response/>", mimetype="text/xml")


if __name__ == "__main__":
    serve(app, socket.create_server((settings.host, settings.port)))
