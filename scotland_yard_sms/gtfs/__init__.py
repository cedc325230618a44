"""Makes a board from a transit agency's GTFS feed.

A pole is one row of stops.txt, and a pattern is the poles that a trip calls at. Poles are merged
into places, which makes each pattern a one-way path. Two opposite paths make a line, and the places
that are kept become the board's stops. A hop is two places in a row on a path or a line.
"""
