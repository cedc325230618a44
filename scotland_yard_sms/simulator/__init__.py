"""Simulated play, for practice, the demo and the rating.

`chase.py` is the one loop that they share. It runs the `agents` on the `street`, and asks the
`bots` or a person what each does. Its game is a `local_game` in memory, or in the `demo` the real
server, which `stack.py` runs behind the stand-in for Twilio.
"""
