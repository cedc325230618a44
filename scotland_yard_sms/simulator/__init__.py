"""Simulated play: the street and its bots, a stand-in for Twilio, and the demo."""
