"""Where the scenes and the ways between them go on the map: in layers, from the first scene down."""

from collections import Counter, defaultdict
from collections.abc import Collection, Sequence
from itertools import pairwise
from statistics import fmean
from typing import NamedTuple

Link = tuple[str, str]
Point = tuple[float, float]
NODE_HEIGHT = 44
_NARROWEST, _WIDEST, _LANE, _GAP = 104, 200, 8, 8
_STEP_DOWN, _FORK_DOWN, _MOST_STRETCH = 16, 40, 5
_MOST_OWN_LANES = 2  # to one scene; more ways than that share a lane


class Box(NamedTuple):
    left: float
    top: float
    width: float

    @property
    def middle(self) -> float:
        return self.left + self.width / 2


class MapLayout(NamedTuple):
    boxes: dict[str, Box]
    layers: list[list[str]]
    routes: dict[Link, list[Point]]  # from top to bottom, also for one that leads back up
    width: float
    height: float


def _depths(scenes: Sequence[str], links: Collection[Link], strays: Collection[str]) -> dict[str, int]:
    depths, starts = dict[str, int](), defaultdict[str, list[str]](list)
    for start, end in links:
        starts[end].append(start)
    for scene in scenes:
        above = [depths[start] for start in starts[scene] if start in depths]
        depths[scene] = 1 + max(depths.values() if scene in strays else above, default=-1)
    return depths


def lay_out(
    scenes: Sequence[str], links: Sequence[Link], strays: Collection[str], width: float, height: float
) -> MapLayout:
    """Each of `scenes` comes after those that lead to it, loops aside. Nothing reaches the `strays`."""
    depths = _depths(scenes, links, strays)
    layers = defaultdict[int, list[str]](list)
    for scene in scenes:
        layers[depths[scene]].append(scene)
    # A way that passes a layer by has a lane in it.
    passing = Counter(end for start, end in links if abs(depths[end] - depths[start]) > 1)
    chains: dict[Link, list[str]] = {}
    parents = defaultdict[str, set[str]](set)
    for link in links:
        upper, lower = sorted(link, key=depths.__getitem__)
        if depths[upper] == depths[lower]:
            continue
        name = link if passing[link[1]] <= _MOST_OWN_LANES else (link[1], upper == link[1])
        lanes = {depth: f"{name} {depth}" for depth in range(depths[upper] + 1, depths[lower])}
        for depth, lane in lanes.items():
            layers[depth] += [] if lane in parents else [lane]
        chains[link] = chain = [upper, *lanes.values(), lower]
        for above, below in pairwise(chain):
            parents[below].add(above)

    def least_width(layer: list[str]) -> int:
        return sum((_NARROWEST if each in depths else _LANE) + _GAP for each in layer) - _GAP

    width = max([width, *map(least_width, layers.values())])
    forks = {depths[start] for start, count in Counter(start for start, _end in links).items() if count > 1}
    gaps = [_FORK_DOWN if depth in forks else _STEP_DOWN for depth in sorted(layers)]
    stretch = max(1, min(_MOST_STRETCH, (height - 4 - NODE_HEIGHT * len(gaps)) / max(1, sum(gaps))))
    boxes, top = dict[str, Box](), 2.0
    for depth in sorted(layers):
        layer = layers[depth]
        layer.sort(key=lambda each: fmean([boxes[above].middle for above in parents[each]] or [width / 2]))
        nodes = sum(each in depths for each in layer)
        each_node = min(_WIDEST, _NARROWEST + (width - least_width(layer)) / nodes)
        left = (width - least_width(layer) - nodes * (each_node - _NARROWEST)) / 2
        for each in layer:
            boxes[each] = Box(left, top, each_node if each in depths else _LANE)
            left += boxes[each].width + _GAP
        top += NODE_HEIGHT + gaps[depth] * stretch
    meeting = defaultdict[tuple[str, int], set[tuple[float, str]]](set)
    for chain in chains.values():
        for end, beyond in ((0, 1), (-1, -2)):
            meeting[chain[end], end].add((boxes[chain[beyond]].middle, chain[beyond]))
    routes = {link: _route(chain, boxes, meeting) for link, chain in chains.items()}
    rows = [[each for each in layers[depth] if each in depths] for depth in sorted(layers)]
    return MapLayout({each: boxes[each] for each in scenes}, rows, routes, width, top)


def _route(
    chain: list[str], boxes: dict[str, Box], meeting: dict[tuple[str, int], set[tuple[float, str]]]
) -> list[Point]:
    """`meeting` has, for a scene and an end of the chains, what lies just beyond it on each."""

    def port(end: int, beyond: int) -> float:
        """Those that meet a scene on one side are spread along it, in the order of where they go."""
        box = boxes[chain[end]]
        beside = sorted(meeting[chain[end], end])
        place = beside.index((boxes[chain[beyond]].middle, chain[beyond]))
        return box.left + box.width * (place + 1) / (len(beside) + 1)

    points = [(port(0, 1), boxes[chain[0]].top + NODE_HEIGHT)]
    for lane in map(boxes.__getitem__, chain[1:-1]):
        points += [(lane.middle, lane.top), (lane.middle, lane.top + NODE_HEIGHT)]
    return [*points, (port(-1, -2), boxes[chain[-1]].top)]
