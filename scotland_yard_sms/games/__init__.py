"""One way for any input: find the game, judge, address the messages, commit."""
