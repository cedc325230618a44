"""A city as a plane, whose points are complex numbers."""

import math

KM_PER_DEGREE = 111.2


def km_from(origin: tuple[float, float], lat: float, lon: float) -> complex:
    """Kilometres east (real) and north (imaginary) of `origin`."""
    east = ((lon - origin[1] + 180) % 360 - 180) * math.cos(math.radians(origin[0]))
    return complex(east, lat - origin[0]) * KM_PER_DEGREE


def cross(a: complex, b: complex, c: complex, d: complex) -> bool:
    """Whether the segments from a to b and from c to d cross. To touch is not to cross."""
    one, other = (b - a).conjugate(), (d - c).conjugate()
    return ((c - a) * one).imag * ((d - a) * one).imag < 0 and ((a - c) * other).imag * (
        (b - c) * other
    ).imag < 0
