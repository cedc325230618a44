"""Distances on the ground, on a city's scale."""

import math

KM_PER_DEGREE = 111.2


def km_from(origin: tuple[float, float], lat: float, lon: float) -> complex:
    """Kilometres east (real) and north (imaginary) of `origin`."""
    east = ((lon - origin[1] + 180) % 360 - 180) * math.cos(math.radians(origin[0]))
    return complex(east, lat - origin[0]) * KM_PER_DEGREE
