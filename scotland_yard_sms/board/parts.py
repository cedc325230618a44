"""Splits a network into its connected parts. networkx would add 12 MB to a server for this."""

from collections import defaultdict
from collections.abc import Iterable
from typing import TypeVar

Node = TypeVar("Node")


def connected_parts(links: Iterable[tuple[Node, Node]]) -> list[set[Node]]:
    """The sets of joined nodes, in order of first appearance. A node may link to itself."""
    neighbours: defaultdict[Node, list[Node]] = defaultdict(list)
    for one, other in links:
        neighbours[one].append(other)
        neighbours[other].append(one)
    parts = []
    while neighbours:
        reached = [next(iter(neighbours))]
        for node in reached:
            reached += neighbours.pop(node, ())
        parts.append(set(reached))
    return parts
