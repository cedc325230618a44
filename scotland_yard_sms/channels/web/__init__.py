"""The browser's channel. Every page is drawn from a View or a Replay, and from nothing else."""
