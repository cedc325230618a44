"""Texts: reading one as an input, and getting each message from the outbox to its phone, once."""
