"""Practice games: one person among bots, apart from every real game. See docs/practice.md."""
