"""Arguments that have more in them than iteration shows: frames, labelled columns and graphs.

They are known by their attributes, so that neither pandas nor NetworkX is loaded.
"""

from collections.abc import Collection, Mapping, Set
from typing import Any


def labels_of(value: Any) -> Any:
    """The index of a pandas Series, and `None` for anything else."""
    return value.index if hasattr(value, "to_dict") and hasattr(value, "dtype") else None


def are_ascending(labels: Any) -> bool:
    """Whether they are ascending integers, which agree with the positions about the order."""
    is_integer = labels.inferred_type in ("integer", "empty")
    return bool(is_integer and labels.is_monotonic_increasing and labels.is_unique)


def refuse_frame(name: str, value: object, meant: str = "one column, such as frame['a']") -> None:
    """A data frame would give the labels of its columns."""
    if hasattr(type(value), "columns"):
        kind = type(value).__name__
        raise TypeError(f"{name} must be {meant}, not {kind}")


def refuse_labels(name: str, value: object) -> None:
    """Of one item for each player, labels in another order may mean other players."""
    if (labels := labels_of(value)) is not None and not are_ascending(labels):
        raise ValueError(
            f"{name} has labels that are neither ascending integers nor exactly the players' "
            f"names; give {name}.to_numpy() to read it by position"
        )


def refuse_unaligned(arguments: Mapping[str, object]) -> None:
    """pandas would pair up the items of these columns by label, and NumPy by position."""
    given = {name: it for name, value in arguments.items() if (it := labels_of(value)) is not None}
    first = next(iter(given), "")
    for name, labels in given.items():
        if not labels.equals(given[first]) and not all(map(are_ascending, (labels, given[first]))):
            raise ValueError(
                f"{first} and {name} have different labels; align them, "
                f"or give {name}.to_numpy() to pair them by position"
            )


def refuse_graph(route: Any) -> None:
    """A graph would give its players in a row, which is the plain circle."""
    is_table = isinstance(route, Mapping) and not isinstance(route, Set)
    neighbours = next(iter(route.values()), None) if is_table else None
    if hasattr(type(route), "adj") or isinstance(neighbours, Collection):
        kind = type(route).__name__
        raise TypeError(f"route must be a walk, such as graph_route(graph), not {kind}")
