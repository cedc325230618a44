"""The bots. Each is a function from one seat's view, and what that seat can see, to commands."""
