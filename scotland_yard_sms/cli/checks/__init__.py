"""Pointing Twilio at a server, and checking that a set-up can hold a game."""
