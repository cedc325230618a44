"""Incoming texts. Replies leave by the outbox, so the answer to Twilio is always empty."""

from flask import Blueprint, Response, abort, request
from msgspec.structs import replace

from scotland_yard_sms.inbound import text_from
from scotland_yard_sms.wiring import Services

LONGEST_SID = 64


def blueprint(services: Services) -> Blueprint:
    routes = Blueprint("sms", __name__)

    @routes.post("/sms")
    def receive() -> Response:
        form = request.form
        sid = form.get("MessageSid", "")
        if not 0 < len(sid) <= LONGEST_SID:
            abort(400, "A text needs its MessageSid.")
        # Twilio has already acted on a keyword, which the account may have set in any language.
        keyword = form.get("OptOutType", "").upper()
        text = text_from(
            sid,
            form.get("From", ""),
            form.get("To", ""),
            form.get("Body", ""),
            has_media=form.get("NumMedia", "0") not in ("", "0"),
            ours=services.settings.twilio_numbers,
        )
        if text and keyword in ("", "STOP", "START"):
            services.clerk.receive(replace(text, keyword=keyword))
        return Response("<Response/>", mimetype="text/xml")

    return routes
