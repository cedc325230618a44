"""The HQ screen and the replay, drawn from a View or a Replay and from nothing else."""
