"""How fair a board is, and which rules make it fair, by many simulated games."""
