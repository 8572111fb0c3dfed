"""The shortest chain between two things, wherever the edges are kept."""

from collections.abc import Callable, Hashable, Iterable
from typing import TypeVar

T = TypeVar("T", bound=Hashable)


def shortest_chain(
    top: T, bottom: T, lower: Callable[[T], Iterable[T]], higher: Callable[[T], Iterable[T]]
) -> list[T]:
    """The things on a shortest way down from `top` to `bottom`, or nothing.

    networkx needs the whole graph in memory. This search, from both ends at once, asks only for the
    neighbours that it visits, so one question on a large stored scale reads a few rows.
    """
    if top == bottom:
        return []
    came_from: tuple[dict[T, T | None], dict[T, T | None]] = ({top: None}, {bottom: None})
    fronts = [[top], [bottom]]
    while all(fronts):
        side = int(len(fronts[1]) < len(fronts[0]))
        seen, met, front, fronts[side] = came_from[side], came_from[1 - side], fronts[side], []
        for thing in front:
            for neighbour in (lower, higher)[side](thing):
                if neighbour not in seen:
                    seen[neighbour] = thing
                    if neighbour in met:
                        return (
                            _way_back(neighbour, came_from[0])[::-1] + _way_back(neighbour, came_from[1])[1:]
                        )
                    fronts[side].append(neighbour)
    return []


def _way_back(thing: T, came_from: dict[T, T | None]) -> list[T]:
    way = [thing]
    while (previous := came_from[way[-1]]) is not None:
        way.append(previous)
    return way
