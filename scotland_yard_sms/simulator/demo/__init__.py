"""The demo: eight players who text the real server, shown in a browser or a terminal."""
