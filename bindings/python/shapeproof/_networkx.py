"""Shapes to and from networkx, by way of the library's lists of vertices and edges."""

from __future__ import annotations

import json
import operator
from collections.abc import Hashable, Iterable
from typing import TYPE_CHECKING, Any

from ._errors import InputError

if TYPE_CHECKING:
    import networkx


def to_networkx(lists: Any, is_ordered: bool) -> networkx.Graph[Any]:
    import networkx

    graph: networkx.MultiGraph[Any] = (
        networkx.MultiDiGraph if is_ordered else networkx.MultiGraph
    )()
    for vertex in lists["vertices"]:
        graph.add_node(vertex["name"], type=vertex["type"])
    for side in ("left", "right"):
        # An index is one tuple for each type and power, so places count within those.
        seen: list[tuple[str, int]] = []
        for name, power in lists[side]:
            group = graph.nodes[name]["type"], power
            graph.nodes[name].update({side: seen.count(group), f"{side}_power": power})
            seen.append(group)
    for number, edge in enumerate(lists["edges"]):
        ends = edge.pop("ends")
        if len(ends) == 2:
            graph.add_edge(ends[0], ends[1], **edge)
            continue
        graph.add_node(("edge", number), hyperedge=True, **edge)
        for place, end in enumerate(ends):
            graph.add_edges_from([(("edge", number), end, {"place": place} if is_ordered else {})])
    simple: networkx.Graph[Any] = (networkx.DiGraph if is_ordered else networkx.Graph)(graph)
    return simple if simple.size() == graph.size() else graph


def from_networkx(
    graph: networkx.Graph[Any], left: Iterable[Hashable] | None, right: Iterable[Hashable] | None
) -> str:
    """The JSON of the library's lists."""
    vertices = {node: data for node, data in graph.nodes(data=True) if not data.get("hyperedge")}
    are_named = all(isinstance(node, str) for node in vertices)
    names = {node: node if are_named else f"v{i}" for i, node in enumerate(vertices)}

    def name(node: Hashable) -> str:
        if node not in names:
            raise InputError(f"{node!r} is not a vertex of the graph")
        return names[node]

    def index(side: str, nodes: Iterable[Hashable] | None) -> list[tuple[str, int]]:
        if nodes is None:
            nodes = sorted(
                (v for v in vertices if side in vertices[v]), key=lambda v: vertices[v][side]
            )
        return [(name(node), vertices[node].get(f"{side}_power", 1)) for node in nodes]

    def edge(ends: Iterable[Hashable], data: dict[str, Any]) -> dict[str, object]:
        return {"ends": [*map(name, ends)], "kind": data.get("kind"), "label": data.get("label")}

    edges = [
        edge((a, b), data) for a, b, data in graph.edges(data=True) if a in names and b in names
    ]
    for node, data in graph.nodes(data=True):
        if node not in names:
            links = sorted(graph.edges(node, data=True), key=lambda link: link[2].get("place", 0))
            edges.append(edge((end for _, end, _ in links), data))
    lists = {
        "vertices": [{"name": names[v], "type": data.get("type")} for v, data in vertices.items()],
        "edges": edges,
        "left": index("left", left),
        "right": index("right", right),
    }
    return json.dumps(lists, default=operator.index)
