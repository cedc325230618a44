"""A stand-in for Twilio on loopback: its REST API, its carriers and its signed webhooks.

Its JSON has only the fields that the game reads. Those and its list parameters were compared with
Twilio's OpenAPI description (twilio/twilio-oai) and the SDK's source. Error bodies and webhooks
follow Twilio's documentation. It has scripted or random `Faults`, and the carriers' keywords,
queues and status callbacks. Webhooks always go by POST, and only to loopback.

It does not model MMS, replies in TwiML, fallback URLs, expiry in the queue, sending through a
Messaging Service, carrier filtering, the loop guard or paging backwards.
"""
